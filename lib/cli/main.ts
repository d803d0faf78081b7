/**
 * The `confusion` command: `demo`, `report` and `compare`. See docs/commands.md.
 *
 * @module
 */
import process from "node:process";
import { runCommand } from "./command.ts";

/** Runs the command with the process's arguments, and ends the process. */
export async function run(): Promise<void> {
  const code = await runCommand(process.argv.slice(2));
  // Only once a pipe has taken all that was printed.
  process.stdout.write("", () => process.exit(code));
}

if (import.meta.main) await run();
