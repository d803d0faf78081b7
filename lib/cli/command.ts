// The commands `demo`, `report` and `compare`: their arguments, their help and their exit codes.
import { Argument, Command, CommanderError } from "commander";
import { InputError, OptionError } from "../data/findings.ts";
import { FigureError, RequirementError } from "../report/gates.ts";
import { printable } from "../text/format.ts";
import { multiclassDemo } from "./demo/multiclass.ts";
import type { PeopleOptions } from "./demo/people.ts";
import { addFlags, parseWholeNumber, watchRepeats, withFlags } from "./flags.ts";
import { writeReport } from "./report.ts";
import { userPath } from "./user_path.ts";

// As in deno.json, which `deno pack` leaves out of the tarball.
const VERSION = "0.2.0";

const DEMOS = ["binary", "multiclass", "politics"];
const FILE = 'CSV, TSV, text, Parquet, JSON, JSON Lines or xlsx; "-" for standard input';
const COLUMNS =
  "\nGive a column by its name, or by its number from 1. The true and the predicted " +
  "classes\nare found by their usual names.";

const EXAMPLES: Record<string, string[]> = {
  confusion: ["demo", "report predictions.csv", "compare old.csv new.csv --id id"],
  demo: ["demo politics", "demo binary --seed 2", "demo binary --train a.txt --test b.txt"],
  report: [
    "report predictions.csv",
    "report scores.csv --score p_spam --by region --output report.html",
    "report log.jsonl --letter-case merge --abstain-unknown --mistakes 9",
    'report log.jsonl --require "macro.f1>=0.8"',
  ],
  compare: [
    "compare both.csv --predicted old --against new",
    "compare old.csv new.csv --id id --metric macro.f1 --fail-if-worse",
    "compare v1.jsonl v2.jsonl v3.jsonl --id id --by language --mistakes 10 --output comment.md",
  ],
};

/** Runs the command and gives its exit code: 1 for bad input, 2 for bad usage, 3 for a failed gate. */
export async function runCommand(args: string[]): Promise<number> {
  let passes = true;
  const confusion = new Command("confusion")
    .description(
      "Learn and teach classification metrics, and evaluate your own model's predictions.",
    )
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help to see the flags and some examples.")
    .addHelpText("afterAll", ({ command }) => examplesOf(command));
  confusion.command("demo")
    .description("run a demo: binary, multiclass or politics")
    .addArgument(new Argument("[which]", "the first two if left out").choices(DEMOS))
    .option("--train <file>", "a People file to train on; needs --test", userPath)
    .option("--test <file>", "a People file to test on; needs --train", userPath)
    .option("--seed <n>", "instead of 7 for multiclass and 1 for the others", parseWholeNumber)
    .action(runDemo);
  addFlags(confusion.command("report"))
    .description("evaluate a file of predictions")
    .argument("<file>", FILE)
    .addHelpText("after", COLUMNS)
    .action(async (file, flags) => {
      passes = await writeReport([file], flags);
    });
  addFlags(confusion.command("compare"))
    .description("test whether a new model really beats an old one on the same samples")
    .argument("<file>", FILE)
    .argument("[new...]", "each new model's file, if the first has only the old one's")
    .addHelpText("after", COLUMNS)
    .action(async (file, newer, flags, command: Command) => {
      if (newer.length === 0 && flags.against === undefined) {
        command.error("error: name the second model's column with --against, or give two files.");
      }
      if (/^(linear|quadratic)Kappa$/.test(flags.metric)) flags.ordered = true;
      passes = await writeReport([file, ...newer], flags);
    });
  confusion.commands.forEach(watchRepeats);
  try {
    await confusion.parseAsync(args, { from: "user" });
    return passes ? 0 : 3;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const messages = error instanceof InputError ? error.findings.map(withFlags) : [
      error instanceof OptionError ? withFlags(error.finding) : (error as Error)?.message ?? error,
    ];
    if (messages.length > 1) console.error(`There are ${messages.length} problems to fix.`);
    for (const message of messages) console.error("%s", `error: ${printable(String(message))}`);
    if (error instanceof RequirementError) console.error("In a shell, keep the quotes around it.");
    return error instanceof OptionError || error instanceof FigureError ? 2 : 1;
  }
}

function examplesOf(command: Command): string {
  const examples = EXAMPLES[command.name()].map((line) => `  confusion ${line}`).join("\n");
  const inClone = 'In the project\'s folder, write "deno task" instead of "confusion".';
  return `\nExamples:\n${examples}\n\n${inClone}`;
}

async function runDemo(
  which: string | undefined,
  flags: PeopleOptions,
  command: Command,
): Promise<void> {
  if ((flags.train === undefined) !== (flags.test === undefined)) {
    command.error("error: --train and --test go together. Give both, or neither.");
  }
  if (which === "multiclass" && flags.train !== undefined) {
    command.error("error: multiclass reads no files. Leave out --train and --test.");
  }
  if (which !== "multiclass") {
    // Imported only now, so that the other commands load no TensorFlow.js.
    const { binaryDemo, politicsDemo } = await import("./demo/people.ts");
    await (which === "politics" ? politicsDemo : binaryDemo)(flags);
  }
  if (which === undefined) console.log("\n");
  if (which === undefined || which === "multiclass") multiclassDemo(flags.seed);
}
