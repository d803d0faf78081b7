// The flags and their help. Each action imports its own code, so that `report` loads no
// TensorFlow.js, and `--help` nothing at all.
import { Argument, Command, Option } from "commander";
import { describe } from "../metrics/mod.ts";
import { FORMATS } from "./_output.ts";
import { userPath } from "./_user_path.ts";
import {
  collect,
  parseAlias,
  parseList,
  parseNumber,
  parseOutput,
  parseWholeNumber,
} from "./_values.ts";

// As in deno.json, which `deno pack` leaves out of the tarball.
const VERSION = "0.2.0";

const FILE = 'CSV, TSV, text, Parquet, JSON, JSON Lines or xlsx; "-" for standard input';

/** The parser of the whole command line. It calls `onFailedGate` if a figure falls short. */
export function program(onFailedGate = (): void => {}): Command {
  const confusion = new Command("confusion")
    .description("Learn and teach classification metrics, and judge your own model's predictions.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help to see the flags and some examples.")
    .addHelpText(
      "after",
      examples("demo", "report predictions.csv", "compare old.csv new.csv --id id"),
    );
  defineDemo(confusion.command("demo"));
  async function judge(files: string[], flags: object): Promise<void> {
    if (!await (await import("./judge.ts")).judge(files, flags)) onFailedGate();
  }
  defineReport(confusion.command("report")).action((file, flags) => judge([file], flags));
  defineCompare(confusion.command("compare")).action((file, newer, flags, command) => {
    if (newer === undefined && flags.against === undefined) {
      command.error("error: name the second model's column with --against, or give two files.");
    }
    if (newer === undefined && flags.score !== undefined) {
      command.error(
        "error: --score compares two files. If one file has both models' scores, give it twice: " +
          "compare both.csv both.csv --id id --score old --against new",
      );
    }
    if (/^(linear|quadratic)Kappa$/.test(flags.metric)) flags.ordered = true;
    return judge(newer === undefined ? [file] : [file, newer], flags);
  });
  confusion.commands.forEach(watchRepeats);
  return confusion;
}

/** The last of a repeated flag wins, as scripts that append flags expect, but not in silence. */
function watchRepeats(command: Command): void {
  for (const option of command.options) {
    const adds = [parseList, collect, parseAlias].some((parse) => parse === option.parseArg);
    if (!option.required || adds) continue;
    let earlier: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      if (earlier !== undefined && earlier !== value) {
        const both = `${option.long} is given as ${describe(earlier)} and as ${describe(value)}`;
        console.error("%s", `note: ${both}. The last one counts.`);
      }
      earlier = value;
    });
  }
}

function defineDemo(command: Command): void {
  command
    .description("run a demo: binary, multiclass or politics")
    .addArgument(
      new Argument("[which]", "the first two if left out").choices([
        "binary",
        "multiclass",
        "politics",
      ]),
    )
    .option("--train <file>", "a People file to train on; needs --test", userPath)
    .option("--test <file>", "a People file to test on; needs --train", userPath)
    .option("--seed <n>", "in place of 7 for multiclass and 1 for the others", parseWholeNumber)
    .addHelpText(
      "after",
      examples("demo politics", "demo binary --seed 2", "demo binary --train a.txt --test b.txt"),
    )
    .action(async (which, flags) => {
      if ((flags.train === undefined) !== (flags.test === undefined)) {
        command.error("error: --train and --test go together. Give both, or neither.");
      }
      await (await import("./demo.ts")).runDemo({ which, ...flags });
    });
}

function defineReport(command: Command): Command {
  command
    .description("evaluate a file of predictions")
    .argument("<file>", FILE)
    .optionsGroup("Columns, by name or by number from 1:")
    .option("--actual <column>", "the true classes, if not under a usual name")
    .option("--predicted <column>", "the model's classes; likewise")
    .option("--score <column>", "the model's score for the positive class")
    .option("--scores <a,b,c>", "a column of scores for each class", parseList)
    .option("--confidence <column>", "how sure the model is of its own answer")
    .option("--weight <column>", "how much each sample matters")
    .option("--count <column>", "how many samples each row stands for")
    .option("--by <column>", "compare folds or groups; again to cross two", collect)
    .optionsGroup("Classes:")
    .option("--positive <label>", "the class for --score and for the rates of --by")
    .option("--threshold <t>", "the lowest positive score (default: 0.5)", parseNumber)
    .option("--multilabel", "each cell is a list of tags");
  return withSharedFlags(command, "macro.f1")
    .option("--mistakes <n>", "list the n surest mistakes", parseWholeNumber)
    .option("--show <a,b>", "the columns to list with each", parseList)
    .addHelpText(
      "after",
      examples(
        "report predictions.csv",
        "report scores.csv --score p_spam --by region --output report.html",
        "report log.jsonl --letter-case merge --abstain-unknown --mistakes 9",
        'report log.jsonl --require "macro.f1>=0.8"',
      ),
    );
}

function defineCompare(command: Command): Command {
  command
    .description("test whether a new model really beats an old one on the same samples")
    .argument("<file>", FILE)
    .argument("[new]", "the new model's file, if the first has only the old one's")
    .optionsGroup("Columns, by name or by number from 1:")
    .option("--id <column>", "what joins the rows of two files")
    .option("--actual <column>", "the true classes, if not under a usual name")
    .option("--predicted <column>", "the old model's classes; likewise")
    .option("--against <column>", "the new model's, in one file or under another name")
    .option("--score <column>", "in two files, the score for the positive class")
    .option("--count <column>", "how many samples each row stands for")
    .optionsGroup("Classes:")
    .option("--positive <label>", "the class that --score is for")
    .option("--threshold <t>", "the lowest positive score (default: 0.5)", parseNumber);
  return withSharedFlags(command, "macroF1.b")
    .option("--metric <figure>", "compare by macro.f1, mcc, classes.cat.recall, ...")
    .option("--fail-if-worse", "exit with 3 if the new one is worse beyond chance")
    .addHelpText(
      "after",
      examples(
        "compare both.csv --predicted old --against new",
        "compare old.csv new.csv --id id --metric macro.f1 --fail-if-worse",
      ),
    );
}

function withSharedFlags(command: Command, figure: string): Command {
  return command
    .option("--labels <a,b>", "all the classes, in order", parseList)
    .option("--ordered", "the classes are grades, for weighted kappa")
    .optionsGroup("Messy answers:")
    .addOption(new Option("--letter-case <how>", "of cat and Cat").choices(["merge", "keep"]))
    .option("--alias <from=to>", "read one label as another; may be repeated", parseAlias)
    .option("--abstain <a,b>", 'answers that mean "no answer", and count as misses', parseList)
    .option("--abstain-unknown", "so does any answer that is no class, or is empty")
    .optionsGroup("Reading:")
    .option("--drop-missing", "leave out rows with a missing value")
    .option("--missing <a,b>", 'further texts for "no value", such as ? or -999', parseList)
    .option("--not-missing <a,b>", "texts such as NA that here are classes", parseList)
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--encoding <name>", "if not UTF-8, UTF-16 or Windows-1252")
    .optionsGroup("Output:")
    .addOption(
      new Option("--format <format>", "text, or as --output's extension says").choices(FORMATS),
    )
    .option("--output <file>", "write to this file, not to standard output", parseOutput)
    .option(
      "--require <test>",
      `exit with 3 unless, say, "${figure}>=0.8" holds; --format figures lists the names`,
      collect,
    );
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  confusion ${line}`).join("\n")}\n\n` +
    'In the project\'s folder, "deno task" stands for "confusion".';
}
