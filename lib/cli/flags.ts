// The table of options as flags: how each is declared, how its value is read, and how a message
// spells it.
import { type Command, InvalidArgumentError, Option as Flag } from "commander";
import { type Finding, inWords } from "../data/findings.ts";
import { type Option, OPTION_GROUPS, OPTIONS } from "../data/options.ts";
import { FORMATS } from "../display/document.ts";
import { describe } from "../text/format.ts";

// deno-lint-ignore no-explicit-any
type Parse = (text: string, earlier: any) => unknown;

/** What stands for each kind of value in the help, and how it is read if it is not plain text. */
const VALUES: Record<Option["kind"], [placeholder?: string, parse?: Parse]> = {
  column: ["column"],
  columns: ["a,b", parseList],
  class: ["label"],
  classes: ["a,b", parseList],
  choice: ["how"],
  list: ["a,b", parseList],
  pairs: ["from=to", parsePair],
  text: ["name"],
  number: ["number", parseNumber],
  numbers: ["a,b", (text) => parseList(text).map(parseNumber)],
  count: ["n", parseWholeNumber],
  tick: [],
  file: ["file"],
};

/** The option `dropMissing` is the flag --drop-missing. */
function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Gives `report` or `compare` its flags. */
export function addFlags(command: Command): Command {
  for (const [heading, options] of Object.entries(OPTION_GROUPS)) {
    command.optionsGroup(`${heading}:`);
    for (const [name, { kind, help, choices, only, isRepeated }] of Object.entries(options)) {
      if (only && only !== command.name()) continue;
      const [value, parse]: typeof VALUES.tick = isRepeated
        ? [kind === "columns" ? "column" : "text", collect]
        : VALUES[kind];
      const again = isRepeated || kind === "pairs" ? " May be repeated." : "";
      const flag = new Flag(flagOf(name) + (value ? ` <${value}>` : ""), help + again);
      if (kind === "choice") flag.choices(Object.keys(choices!));
      command.addOption(parse ? flag.argParser(parse) : flag);
    }
  }
  const help = "By default text, or as the extension of --output says. The format figures lists " +
    "the names that --require takes.";
  return command.optionsGroup("Output:")
    .addOption(new Flag("--format <format>", help).choices(FORMATS))
    .option("--output <file>", "Writes to this file, not to standard output.", parseOutput);
}

/** The last of a repeated flag wins, as scripts that append flags expect, but not in silence. */
export function watchRepeats(command: Command): void {
  for (const option of command.options) {
    const adds = [parseList, collect, parsePair].some((parse) => parse === option.parseArg);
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

function parseOutput(path: string): string {
  if (path !== "" && !/\.(xlsx?|parquet|pdf|docx?|png)$/i.test(path)) return path;
  throw new InvalidArgumentError("Name a .txt, .json, .md, .csv or .html file.");
}

export function parseWholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a whole number, 0 or more.");
}

function parseNumber(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a number with a decimal point, such as 0.3.");
}

/** Items between commas; "\," is a comma within one. Giving the flag again adds more. */
function parseList(text: string, earlier: string[] = []): string[] {
  const items = text.split(/(?<!\\),/).map((item) => item.replaceAll("\\,", ",").trim());
  if (!items.includes("")) return [...earlier, ...items];
  throw new InvalidArgumentError("It must be a list such as a,b,c, with nothing empty.");
}

/** One item, commas and all. Giving the flag again adds another. */
function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function parsePair(text: string, earlier: object = {}): Record<string, string> {
  const [, from, to] = /^(.+)=(.+)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (!from || !to) throw new InvalidArgumentError("It must be FROM=TO, as in refund=billing.");
  const before = new Map(Object.entries(earlier));
  if ((before.get(from) ?? to) === to) return Object.fromEntries(before.set(from, to));
  throw new InvalidArgumentError("That label has another alias already. Give it one.");
}

/** A finding in the command's words, which name flags. */
export function withFlags(finding: Finding): string {
  return inWords(finding, (option, value) => {
    const flag = flagOf(option), { kind } = OPTIONS[option];
    if (value === undefined || kind === "tick") return kind === "pairs" ? `${flag} FROM=TO` : flag;
    if (kind === "pairs") {
      return Object.entries(value!).map((pair) => `${flag} ${forShell(pair.join("="))}`).join(" ");
    }
    const text = Array.isArray(value)
      ? value.map((item) => String(item).replaceAll(",", "\\,")).join(",")
      : String(value);
    return `${flag} ${forShell(text)}`;
  });
}

/** A value that can be pasted. In double quotes, a shell would run a model's `answer` or $(answer). */
function forShell(text: string): string {
  if (/^[\w.,=-]+$/.test(text)) return text;
  return /[`$!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : JSON.stringify(text);
}
