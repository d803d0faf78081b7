import { join } from "node:path";
import { ROOT } from "../../tools/project.ts";

/** `deno task room` on the loopback address, once it has printed its links. `results` is its file. */
export async function startRoom(results: string, ...args: string[]) {
  args.push("--results", results);
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--unstable-no-legacy-abort", join(ROOT, "tools", "room.ts"), ...args],
    stdin: "null",
    stdout: "piped",
  }).spawn();
  let printed = "";
  const output = child.stdout.pipeThrough(new TextDecoderStream());
  for await (const text of output) if ((printed += text).includes("Ctrl-C")) break;
  const [learners, instructor] = ["Learners", "Instructor"]
    .map((who) => printed.match(new RegExp(`^${who}: (\\S+)$`, "m"))?.[1]);
  if (!learners || !instructor) throw new Error(`The room did not start:\n${printed}`);
  const stop = () => child[Symbol.asyncDispose]();
  const crash = () => (child.kill("SIGKILL"), child.status);
  return { learners, instructor, port: new URL(learners).port, crash, [Symbol.asyncDispose]: stop };
}
