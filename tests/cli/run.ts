import { existsSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const FIXTURES = `${ROOT}tests/fixtures/cli`;

interface Options {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
}

/** Runs Deno itself. */
export async function deno(args: string[], { input = "", cwd = FIXTURES, env }: Options = {}) {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  // The test's own task must not pass for the user's.
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => name !== "INIT_CWD");
  const all = { ...Object.fromEntries(inherited), ...env };
  const child = new Deno.Command(Deno.execPath(), { args, cwd, env: all, clearEnv: true, ...pipes })
    .spawn();
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

/** Runs the command as it is installed, in a process of its own. Spaces separate its arguments. */
export function installed(line: string, options?: Options) {
  return deno(["run", "-A", "-q", `${ROOT}lib/cli/main.ts`, ...line.split(" ")], options);
}

/** The arguments of a line that starts with `confusion`, as a shell would split them. */
export function argumentsOf(line: string) {
  return line.match(/"[^"]*"|\S+/g)!.slice(1).map((arg) => arg.replaceAll('"', ""));
}

let last: Promise<unknown> = Promise.resolve();

/**
 * Runs the command in this process, which is far quicker. Calls take turns, as they share the
 * streams. An argument that names a file in `cwd`, or follows --output, is a path from there.
 */
export function confusion(line: string | string[], options: Omit<Options, "env"> = {}) {
  const result = last.then(() =>
    captured(typeof line === "string" ? line.split(" ") : line, options)
  );
  last = result.catch(() => {});
  return result;
}

async function captured(args: string[], { input = "", cwd = FIXTURES }: Options) {
  const { runCommand } = await import("../../lib/cli/command.ts");
  const isPath = (arg: string, i: number) =>
    arg !== "-" && (args[i - 1] === "--output" || existsSync(resolve(cwd, arg)));
  const written = { out: "", err: "" };
  const writer = (to: "out" | "err") => (chunk: string | Uint8Array, done?: () => void) => {
    written[to] += typeof chunk === "string" ? chunk : new TextDecoder().decode(chunk);
    done?.();
  };
  const logger = (to: "out" | "err") => (...parts: string[]) => writer(to)(`${parts.at(-1)}\n`);
  const stubs = [
    [process.stdout, "write", writer("out")],
    [process.stdout, "on", () => {}],
    [process.stderr, "write", writer("err")],
    [console, "log", logger("out")],
    [console, "warn", logger("err")],
    [console, "error", logger("err")],
    [Deno.stdin, "readable", new Blob([input]).stream()],
  ] as const;
  const undo = stubs.map(([owner, name, value]) => {
    const before = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, { value, configurable: true });
    return () =>
      before ? Object.defineProperty(owner, name, before) : Reflect.deleteProperty(owner, name);
  });
  try {
    const code = await runCommand(args.map((arg, i) => isPath(arg, i) ? resolve(cwd, arg) : arg));
    return {
      code,
      out: written.out,
      err: written.err.replaceAll(resolve(cwd, "_").slice(0, -1), ""),
    };
  } finally {
    for (const restore of undo) restore();
  }
}
