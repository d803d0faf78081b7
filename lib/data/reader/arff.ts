// ARFF, the format of Weka and OpenML. Its header declares each column, so nothing is guessed.
import { MAX_COLUMNS } from "../limits.ts";
import { quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { prepend } from "./bytes.ts";
import { DECIMAL, tidy } from "./cells.ts";
import { type Batch, type Grid, inBatches, refusal, type Request } from "./grid.ts";

/** A comment, a quoted text, a brace, a comma or a bare word. */
const TOKEN = /%.*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{},]|[^\s{},%]+/g;

interface Attribute {
  name: string;
  isNumeric: boolean;
  /** What a sparse row has where it names no value: 0, or the first of the declared classes. */
  zero: string;
}

/** Whether the first line that is no comment starts an ARFF header. */
export function looksLikeArff(start: string): boolean {
  return /^\s*@relation\s/i.test(/^[ \t]*[^\s%].*/m.exec(start)?.[0] ?? "");
}

/** Opens ARFF that is given as runs of whole lines. */
export async function openArff(
  texts: AsyncIterableIterator<string>,
  { name }: Request,
): Promise<Grid> {
  const attributes: Attribute[] = [];
  let place = 0, rest: string | undefined;
  function refuse(code: string, reason: string): never {
    throw refusal({ name, unit: "line" }, { code, at: place, reason });
  }
  while (rest === undefined) {
    const { done, value } = await texts.next();
    if (done) refuse("damaged", 'the ARFF file has no line "@data". Save it again.');
    const data = /^[ \t]*@data\b.*\n/im.exec(value);
    if (data) rest = value.slice(data.index + data[0].length);
    for (
      const [word = "", name = "", type = "", first = ""] of linesOf(
        value.slice(0, value.length - (rest?.length ?? 0)),
      )
    ) {
      place++;
      if (word.toLowerCase() !== "@attribute") continue;
      if (/^relational$/i.test(type) || attributes.length === MAX_COLUMNS) {
        refuse(
          "not-a-table",
          `the attribute ${quote(name)} is relational, or one too many. Save a plain table.`,
        );
      }
      const isNumeric = /^(numeric|real|integer)$/i.test(type);
      attributes.push({
        name: tidy(unquoted(name)),
        isNumeric,
        zero: type === "{" ? first : isNumeric ? "0" : "?",
      });
    }
  }

  function rowOf(tokens: string[]): string[] {
    const words = tokens.filter((token) => token !== ",");
    if (words.lastIndexOf("{") > 0) {
      refuse(
        "wrong-width",
        "this row has a weight in braces. Give the weights an attribute of their own.",
      );
    }
    const row = words[0] === "{" ? attributes.map(({ zero }) => zero) : words;
    for (let i = 1; words[0] === "{" && i < words.length - 1; i += 2) {
      if (!Object.hasOwn(attributes, words[i]) || words[i + 1] === "}") return rowOf([]);
      row[Number(words[i])] = words[i + 1];
    }
    if (row.length === attributes.length) return row;
    refuse(
      "wrong-width",
      `this row does not fit the ${counted(attributes.length, "attribute")}. ` +
        'Put quotes around a value with a space or a comma, and write "?" for a missing one.',
    );
  }

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    for await (const text of prepend(rest!, texts)) {
      const rows = linesOf(text).flatMap((
        tokens,
      ) => (place++, tokens.length > 0 ? { place, cells: rowOf(tokens) } : []));
      const read = (column: number, start: number, end: number): unknown[] =>
        rows.slice(start, end).map(({ cells }) => valueOf(cells[column], attributes[column]));
      yield* inBatches(rows.length, wanted, read, (row) => rows[row].place);
    }
  }
  const columns = attributes.map(({ name }) => name);
  return { name, unit: "line", columns, typed: true, decimalComma: false, notes: [], batches };
}

function linesOf(text: string): string[][] {
  return text.split("\n").slice(0, -1)
    .map((line) => (line.match(TOKEN) ?? []).filter((token) => token[0] !== "%"));
}

function valueOf(token: string, { isNumeric }: Attribute): unknown {
  if (token === "?") return null;
  return isNumeric && DECIMAL.test(token) && !/^-?\d{16,}$/.test(token)
    ? Number(token)
    : unquoted(token);
}

function unquoted(token: string): string {
  if (!/^(['"]).*\1$/.test(token)) return token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, one) => "\n\r\t"["nrt".indexOf(one)] ?? one);
}
