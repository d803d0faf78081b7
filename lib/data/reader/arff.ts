// ARFF, the format of Weka and OpenML. Its header declares each column, so nothing is guessed.
import { counted } from "../../text/format.ts";
import { refusal } from "../findings.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { quote } from "../wording.ts";
import { prepend } from "./bytes.ts";
import { DECIMAL, tidy } from "./cells.ts";
import { type Grid, type Request, rowsInBatches, typedSource } from "./grid.ts";

/** A comment, a quoted text, a brace, a comma or a bare word. */
const TOKEN = /%.*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{},]|[^\s{},%]+/g;

/** Whether the first line that is no comment starts an ARFF header. */
export function looksLikeArff(start: string): boolean {
  return /^\s*@relation\s/i.test(/^[ \t]*[^\s%].*/m.exec(start)?.[0] ?? "");
}

/** Opens ARFF that is given as runs of whole lines. */
export async function openArff(texts: AsyncGenerator<string>, request: Request): Promise<Grid> {
  const source = typedSource(request, "line"), columns: string[] = [], areNumeric: boolean[] = [];
  /** What a sparse row has where it names no value: 0, or the first of the declared classes. */
  const zeros: string[] = [];
  let at = 0, rest: string | undefined;
  const fault = (code: string, reason: string): Error => refusal({ ...source, at }, code, reason);

  /** The lines that have any words. */
  function* linesOf(text: string): Generator<string[]> {
    for (const line of text.split("\n").slice(0, -1)) {
      at++;
      const tokens = (line.match(TOKEN) ?? []).filter((token) => token[0] !== "%");
      if (tokens.length > 0) yield tokens.filter((token) => token !== ",");
    }
  }

  while (rest === undefined) {
    const { done, value } = await texts.next();
    if (done) throw fault("damaged", 'the ARFF file has no line "@data". Save it again.');
    const data = /^[ \t]*@data\b.*\n/im.exec(value);
    const end = data ? data.index + data[0].length : value.length;
    if (data) rest = value.slice(end);
    for (const [word = "", name = "", type = "", first = ""] of linesOf(value.slice(0, end))) {
      if (word.toLowerCase() !== "@attribute") continue;
      if (/^relational$/i.test(type) || columns.length === MAX_COLUMNS) {
        const reason = "is relational, or one too many. Save a plain table.";
        throw fault("not-a-table", `the attribute ${quote(name)} ${reason}`);
      }
      const isNumeric = /^(numeric|real|integer)$/i.test(type), zero = isNumeric ? "0" : "?";
      columns.push(tidy(unquoted(name)));
      areNumeric.push(isNumeric);
      zeros.push(type === "{" ? first : zero);
    }
  }

  function rowOf(words: string[]): { place: number; cells: string[] } {
    if (words.lastIndexOf("{") > 0) {
      const reason = "this row has a weight in braces. Give the weights an attribute of their own.";
      throw fault("wrong-width", reason);
    }
    const cells = words[0] === "{" ? [...zeros] : words;
    for (let i = 1; words[0] === "{" && i < words.length - 1; i += 2) {
      if (!Object.hasOwn(columns, words[i]) || words[i + 1] === "}") return rowOf([]);
      cells[Number(words[i])] = words[i + 1];
    }
    if (cells.length === columns.length) return { place: at, cells };
    const reason = `this row does not fit the ${counted(columns.length, "attribute")}. ` +
      'Put quotes around a value with a space or a comma, and write "?" for a missing one.';
    throw fault("wrong-width", reason);
  }

  function valueOf(token: string, column: number): unknown {
    if (token === "?") return null;
    const isNumber = areNumeric[column] && DECIMAL.test(token) && !/^-?\d{16,}$/.test(token);
    return isNumber ? Number(token) : unquoted(token);
  }

  const batches: Grid["batches"] = async function* (wanted) {
    for await (const text of prepend(rest, texts)) {
      yield* rowsInBatches(Array.from(linesOf(text), rowOf), wanted, valueOf);
    }
  };
  return { ...source, columns, batches };
}

function unquoted(token: string): string {
  if (!/^(['"]).*\1$/.test(token)) return token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, one) => "\n\r\t"["nrt".indexOf(one)] ?? one);
}
