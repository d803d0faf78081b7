// Where the room listens, and the links to it.
import { renderUnicodeCompact } from "uqr";
import { ToolError } from "../project.ts";
import type { App } from "./app.ts";

export const BOARD_PATH = "/room/board";

export interface Links {
  /** The likeliest first. */
  learners: string[];
  /** Without the key. */
  board: string;
  /** Why no other device can open these links, and what to do. */
  caveat?: string;
}

type Server = Deno.HttpServer<Deno.NetAddr>;
type Interfaces = Record<string, { address: string; family: string }[] | undefined>;

/** Containers, virtual machines and VPNs, which a tablet in the room cannot reach. */
const VIRTUAL =
  /^(docker|br-|bridge|veth|virbr|vbox|virtualbox|vmnet|vmware|u?tun|tap|wg|tailscale|zt)/i;

const isLoopback = (address: string): boolean => /^(127\.|::1$|localhost$)/.test(address);

/** A server whose requests wait until the app is ready. */
export function listen(host: string, port: number, app: Promise<App>): Server {
  try {
    return Deno.serve(
      { hostname: host, port, onListen(): void {} },
      async (request, from) => (await app).fetch(request, { address: from.remoteAddr.hostname }),
    );
  } catch (error) {
    const { name, message } = error as Error;
    const reasons: Record<string, string> = {
      AddrInUse: `Port ${port} is in use, perhaps by a room in another terminal. Stop that one, ` +
        "or choose another port with --port.",
      PermissionDenied: `You may not listen on port ${port}. Choose one above 1023 with --port.`,
    };
    const otherwise = `Cannot listen on ${host}: ${message}. --host takes an address of this ` +
      "computer, without a port, or 0.0.0.0 for all of them.";
    throw new ToolError(reasons[name] ?? otherwise);
  }
}

/** The links to a server that listens on this address. */
export function linksTo(hostname: string, port: number, interfaces: () => Interfaces): Links {
  const origin = (host: string): string =>
    `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
  const isEverywhere = hostname === "0.0.0.0" || hostname === "::";
  // On the loopback address, the key does not cross the network.
  const own = !isEverywhere ? hostname : hostname === "::" ? "::1" : "127.0.0.1";
  const reachable = (isEverywhere ? addressesIn(interfaces()) : [hostname])
    .filter((address) => !isLoopback(address));
  const board = origin(own) + BOARD_PATH;
  if (reachable.length > 0) return { learners: reachable.map((one) => `${origin(one)}/`), board };
  const caveat = isEverywhere
    ? "This computer is on no network. Connect it, and start the room again."
    : "Only this computer can open this link. To open the room to the local network, start it " +
      "with --host 0.0.0.0";
  return { learners: [`${origin(own)}/`], board, caveat };
}

function addressesIn(interfaces: Interfaces): string[] {
  return Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL.test(a)) - Number(VIRTUAL.test(b)))
    .flatMap(([, addresses]) => addresses ?? [])
    // A computer gives itself a 169.254 address when no network has answered.
    .filter(({ family, address }) => family === "IPv4" && !address.startsWith("169.254."))
    .map(({ address }) => address);
}

/** What the terminal shows. The key follows a #, so that no request or Referer holds it. */
export function announcement({ learners, board, caveat }: Links, key: string): string {
  const [first, ...others] = learners;
  const joining = `import { joinRoom } from "@confusion/lab/workshop"; await joinRoom("${first}");`;
  const code = renderUnicodeCompact(first, { border: 2 });
  return [
    // Its blocks are the light squares, so a light terminal would show the negative.
    Deno.noColor || !Deno.stdout.isTerminal() ? code : code.replace(/.+/g, "\x1b[97;40m$&\x1b[0m"),
    "",
    `Learners: ${first}`,
    ...others.map((link) => `  or, on another of this computer's networks: ${link}`),
    `  ${caveat ?? `In Jupyter: ${joining}`}`,
    "",
    `Instructor: ${board}#${key}`,
    "  This link holds your key, so project the board and not this terminal. The board hides the",
    "  key, and shows the learners' link.",
    "",
    "Ctrl-C stops the room. Learners keep their work, and you keep the results.",
  ].join("\n");
}
