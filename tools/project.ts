// What every tool needs: where things are, and how to read a command line, run a program and fail.
import { dirname, join, resolve } from "node:path";
import { parseArgs, type ParseArgsConfig } from "node:util";
import { userPath } from "../lib/cli/user_path.ts";
import { printable } from "../lib/text/format.ts";

/** The checkout. */
export const ROOT: string = dirname(import.meta.dirname!);

/** The lessons. */
export const NOTEBOOKS: string = join(ROOT, "notebooks");

/** All that the launcher writes. Git ignores it, and deleting it loses nothing. */
export const LAB_HOME: string = join(ROOT, ".lab");

/** The full path of one that the user typed. The tool's task must set CONFUSION_TASK. */
export function typedPath(typed: string): string {
  return resolve(userPath(typed));
}

/** Prints a line that may hold a user's text. */
export function say(line: string): void {
  console.log("%s", printable(line));
}

/** An empty folder, which is deleted at the end of its `using`. */
export function scratchFolder(): { path: string } & Disposable {
  const path = Deno.makeTempDirSync();
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** A failure that the user can fix, so it is printed without a stack trace. */
export class ToolError extends Error {
  constructor(message: string, readonly exitCode: number = 1) {
    super(message);
  }
}

/** The error for a project that lies where the user may not write. */
export function cannotWrite(folder: string, { message }: Error): ToolError {
  return new ToolError(
    `Cannot write to ${folder}: ${message}\nCopy the project to a folder of your own.`,
  );
}

type RunOptions = Deno.CommandOptions & { input?: string };

/** Runs a program to its end, with `input` on its standard input. "deno" is the running Deno. */
export async function runProgram(
  [program, ...args]: string[],
  { input, ...options }: RunOptions = {},
): Promise<{ success: boolean; code: number; stdout: string; stderr: string }> {
  const child = new Deno.Command(program === "deno" ? Deno.execPath() : program, {
    args,
    stdin: input === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
    ...options,
  }).spawn();
  // A program that fails early closes its input, and its own message is the one to show.
  if (input !== undefined) new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { success, code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  return { success, code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** What a program prints. It must succeed. */
export async function outputOf(argv: string[], options?: RunOptions): Promise<string> {
  const { success, stdout, stderr } = await runProgram(argv, options);
  if (success) return stdout;
  throw new ToolError(`\`${argv.join(" ")}\` failed:\n${stderr.trim()}`);
}

type Flags = NonNullable<ParseArgsConfig["options"]>;
type Values<F extends Flags> = ReturnType<typeof parseArgs<{ options: F }>>["values"];

/**
 * Runs a tool that takes these flags and any other words, and exits with the code that it returns.
 * `--help` prints `usage` instead. Without a list of flags, each flag is passed on as a word.
 */
export async function runCommand<const F extends Flags>(
  usage: string,
  flags: F | undefined,
  main: (values: Values<F>, words: string[]) => Promise<number | void>,
): Promise<never> {
  // `deno task` hands on the "--" that people type out of npm habit.
  const args = Deno.args[0] === "--" ? Deno.args.slice(1) : Deno.args;
  const options: Flags = { ...flags, help: { type: "boolean", short: "h" } };
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true, strict: Boolean(flags) });
    const words = flags ? parsed.positionals : args;
    if (parsed.values.help) console.log(usage);
    else Deno.exitCode = await main(parsed.values as Values<F>, words) ?? 0;
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    const badUsage = String(code).startsWith("ERR_PARSE_ARGS");
    if (!badUsage && !(error instanceof ToolError)) throw error;
    console.error(`error: ${badUsage ? `${message.split(". ")[0]}. See --help.` : message}`);
    Deno.exitCode = error instanceof ToolError ? error.exitCode : 2;
  }
  Deno.exit();
}
