import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { ToolError } from "../../tools/project.ts";
import { announcement, linksTo, listen } from "../../tools/room/addresses.ts";
import { keptKey } from "../../tools/room/storage.ts";
import { hasPermissions } from "../support/environment.ts";

const v4 = (address: string) => [{ address, family: "IPv4" }];

/** Stand-ins. Nothing listens on them, and nothing is sent to them. */
const LAPTOP = {
  lo: v4("127.0.0.1"),
  docker0: v4("172.17.0.1"),
  eth0: v4("169.254.3.4"),
  wlan0: [{ address: "fe80::1", family: "IPv6" }, ...v4("192.168.1.20")],
};

const printed = (hostname: string, interfaces = {}) =>
  announcement(linksTo(hostname, 8400, () => interfaces), "KEY");

Deno.test("room: on the loopback address, it says how to open it to others", () => {
  const text = printed("127.0.0.1", LAPTOP);
  assertStringIncludes(text, "\nLearners: http://127.0.0.1:8400/\n");
  assertStringIncludes(text, "\nInstructor: http://127.0.0.1:8400/room/board#KEY\n");
  assertStringIncludes(text, "--host 0.0.0.0");
  assertMatch(text, /█{5}/);
  assertStringIncludes(printed("::1"), "Learners: http://[::1]:8400/\n");
});

Deno.test("room: open to all, it prints the address that a tablet can reach", () => {
  const text = printed("0.0.0.0", LAPTOP);
  assertStringIncludes(text, "\nLearners: http://192.168.1.20:8400/\n");
  assertStringIncludes(text, "networks: http://172.17.0.1:8400/\n");
  assertStringIncludes(text, "\nInstructor: http://127.0.0.1:8400/room/board#KEY\n");
  assert(!/0\.0\.0\.0|169\.254|fe80/.test(text));
  assertStringIncludes(printed("0.0.0.0", { lo: LAPTOP.lo }), "is on no network");
  assertStringIncludes(printed("192.168.1.20"), "Instructor: http://192.168.1.20:8400/");
});

Deno.test("room: a port in use is refused in words", { ignore: !hasPermissions }, async () => {
  const never = new Promise<never>(() => {});
  await using first = listen("127.0.0.1", 0, never);
  const { port } = first.addr;
  assertThrows(() => listen("127.0.0.1", port, never), ToolError, `Port ${port} is in use`);
});

Deno.test("room: the key is kept, for its owner alone", { ignore: !hasPermissions }, () => {
  const folder = Deno.makeTempDirSync();
  try {
    const path = join(folder, ".room", "key");
    const key = keptKey(path);
    assertMatch(key, /^[0-9a-f]{32}$/);
    if (Deno.build.os !== "windows") {
      assertEquals(Deno.statSync(path).mode! & 0o777, 0o600);
      Deno.chmodSync(path, 0o644);
      keptKey(path);
      assertEquals(Deno.statSync(path).mode! & 0o777, 0o600);
    }
    assertEquals(keptKey(path), key);
    Deno.writeTextFileSync(path, "");
    assertMatch(keptKey(path), new RegExp(`^(?!${key})[0-9a-f]{32}$`));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});
