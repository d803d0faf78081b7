// Rows that may be no samples. One that is surely none is skipped, with a
// note. Where the file leaves a doubt, the user is asked, and answers with `skip` or `keep`.
import type { Remedy } from "../findings.ts";
import type { OddRowKind } from "../options.ts";
import { quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { isComment, isDecoration, isNumber, tidy } from "./cells.ts";
import type { HeadRow as Row, Layout } from "./dialect.ts";
import { type Batch, cellText, type Grid, note, refusal, type Request } from "./grid.ts";
import { SPACES } from "./split.ts";

type Doubt = Exclude<OddRowKind, "quotes">;

/** For each kind of doubt: what the row may be, and what `skip` and `keep` then do. */
const DOUBTS: Record<Doubt, [what: string, skip: string, keep: string]> = {
  "comments": ["a comment or a row of data", "skip such lines", "read such lines as data"],
  "rules": ["a ruled line or a row of data", "skip such lines", "read such lines as data"],
  "header": ["the header or a row of data", "read it as the header", "read it as data"],
  "units": ["a row of units", "skip it", "read it as data"],
  "totals": ["a row of totals", "skip rows of totals", "read it as data"],
  "footer": ["a footer under the table", "skip it", "read it as data"],
  "empty-rows": [
    "a sample with no tags, or an empty row that a spreadsheet left at the end",
    "skip the empty rows at the end",
    "count them as samples",
  ],
};

/** What was done, by the code of its note. */
const REMARKS = {
  "empty-rows": "skipped a row with no value at all",
  "repeated-header": "skipped a copy of the header",
  "ruled-rows": "skipped a ruled line",
  "comment-rows": 'skipped a comment that starts with "#"',
  "hash-rows": 'read a row that starts with "#" as data',
  "stray-quotes": "read a lone double quote as text",
  "totals-row": "skipped a row of totals",
  "footer": "skipped a footer",
};

const TOTAL =
  /^((\S+ ){0,2}(sub-?)?totals?|sum|summe|gesamt(ergebnis)?|totale|totaal|[合总][计計]):?$/i;
/** These start a summary too, but are as likely to be classes. */
const AVERAGE = /^(average|avg|mean|overall|all):?$/i;
/** What the clients of databases print under a table. */
const ROW_COUNT =
  /^(\(\d+ rows?(\(s\))? affected\)|\d+ rows? (selected|in set|returned)\b.*|Completion time: .*)$/;

/** How many of the first columns may hold a word such as "Total". */
const NAME_COLUMNS = 4;
/** How many rows of totals and footers a table may have under it. */
export const MOST_LAST_ROWS = 12;

/** Whether to keep a doubtful row. It is refused until the options say. */
function keeps(kind: Doubt, row: Row, grid: Grid, request: Request): boolean {
  if (request.keep?.includes(kind)) return true;
  if (request.skip?.includes(kind)) return false;
  const [what, ...purposes] = DOUBTS[kind], text = row.line ?? row.cells.filter(Boolean).join(", ");
  const remedies = ["skip", "keep"].map((option, i) => ({
    purpose: purposes[i],
    option,
    values: [[kind]],
  }));
  const reason = `${text.trim() ? quote(text) : "this"} may be ${what}.`;
  throw refusal(grid, { code: "stray-row", at: row.place, reason, remedies });
}

/** The column in which a row has a word such as "Total", if all its other values are numbers. */
function totalsColumn(cells: string[], pattern = TOTAL): number {
  const column = cells.slice(0, NAME_COLUMNS).findIndex((cell) => pattern.test(tidy(cell)));
  const isFigure = (cell: string, i: number): boolean =>
    i === column || isNumber(cell) || /^-?$/.test(cell) || pattern.test(cell);
  return column >= 0 && cells.map(tidy).every(isFigure) ? column : -1;
}

/** JSON and Parquet have no comments or footers, but a table may be saved with its totals. */
export function withoutTotals(grid: Grid, request: Request): Grid {
  if (!grid.typed) return grid;
  const batches: Grid["batches"] = async function* (wanted, isRow) {
    let last: Batch | undefined;
    for await (const batch of grid.batches(wanted)) {
      if (batch.places.length === 0) continue;
      if (last) yield last;
      last = batch;
    }
    if (!last) return;
    const { places, columns, lastCell } = last, end = places.length - 1, place = places[end];
    const part = (from: number, to?: number): Batch => ({
      places: Uint32Array.from(places).slice(from, to),
      columns: columns.map(({ values }) => ({ values: values.slice(from, to) })),
    });
    if (end > 0) yield part(0, end);
    const own = columns.map(({ values }) => cellText(values[end]));
    if (!isRow?.(own) && own.every((cell) => totalsColumn(["Total", cell]) === 0)) {
      const cells = await Promise.all(
        grid.columns.slice(0, NAME_COLUMNS).map(async (_, i) =>
          own[wanted.indexOf(i)] || cellText(await lastCell?.(i))
        ),
      );
      const column = totalsColumn(cells), word = cells[column];
      const isValue = request.labels?.includes(word) ||
        columns[wanted.indexOf(column)]?.values.indexOf(word) < end;
      if (column >= 0 && !isValue && !keeps("totals", { cells, place }, grid, request)) {
        return note(grid, { code: "totals-row", at: place, reason: `${REMARKS["totals-row"]}.` });
      }
    }
    yield part(end);
  };
  return { ...grid, batches };
}

/** Sorts the rows of a text file or a sheet into samples and others. */
export class RowJudge {
  readonly #remarks = new Map<keyof typeof REMARKS, { at: number; count: number }>();
  /** Comments and rules that have the fields of a row. They are judged when the classes are known. */
  readonly #doubts: Row[] = [];
  /** For each quoted field that may have swallowed rows, those rows. */
  readonly swallowed: Row[][] = [];
  /** Rows that would be totals, footers or leftovers if no ordinary row came after them. */
  #held: Row[] = [];
  #heldFooters = 0;
  readonly #countsEmptyRows: boolean;
  readonly #columns: string[][] = [];
  #firsts?: string[];

  /** `isRow` says whether the `wanted` cells, which start with the labels, hold known classes. */
  constructor(
    private readonly layout: Layout & { separator?: string },
    private readonly grid: Grid,
    private readonly request: Request,
    private readonly wanted: readonly number[],
    private readonly isRow?: (cells: string[]) => boolean,
  ) {
    if (layout.units) keeps("units", layout.units, grid, request);
    // Where every sample has an id or a text, an empty row is none.
    const isAlwaysFilled = (_: string, i: number): boolean =>
      !this.#holdsLabels(i) && layout.sample.every(({ cells }) => cells[i]);
    this.#countsEmptyRows = this.#says("keep", "empty-rows") ||
      (!!request.multilabel && !layout.columns.some(isAlwaysFilled));
  }

  /** Whether it must see the next row, however plain that is. */
  get isWatching(): boolean {
    return this.#held.length > 0 || this.#says("skip", "totals");
  }

  /** Takes the next row, and gives those that are now known to be samples. */
  add(row: Row, mayBeLast: boolean): Row[] {
    const { cells, place } = row, { header } = this.layout;
    const isEmpty = cells.every((cell) => tidy(cell) === "");
    if (isEmpty && !this.#countsEmptyRows) {
      return this.remark("empty-rows", place);
    }
    if (
      !isEmpty && header?.every((name, i) => tidy(cells[i] ?? "") === name) &&
      !cells.slice(header.length).some(tidy)
    ) {
      return this.remark("repeated-header", place);
    }
    if (/^\s*#(?!N\/A|[A-Z/0]+[!?])/.test(row.line ?? "") && !this.#isHashData(row)) return [];
    if (!isEmpty && row.line && isDecoration(row.line)) {
      this.#doubts.push(row);
      return [];
    }
    if (!isEmpty && !mayBeLast && !row.fault && !this.isWatching) return [row];
    const isFooter = !isEmpty && this.#mayBeFooter(row);
    if (isFooter && ROW_COUNT.test(textOf(row))) return this.remark("footer", place);
    const isTotals = row.isTotals || totalsColumn(cells) >= 0;
    if (isTotals && this.#says("skip", "totals")) return this.remark("totals-row", place);

    const isLast = isEmpty || isTotals || totalsColumn(cells, AVERAGE) >= 0 || this.#lacksName(row);
    this.#held.push(row);
    if ((isLast || isFooter) && (isEmpty || ++this.#heldFooters <= MOST_LAST_ROWS)) return [];
    this.#heldFooters = 0;
    return this.#held.splice(0).map((one) => this.#fitting(one));
  }

  /** Call after the last row. Gives the doubtful rows that are samples, and writes the notes. */
  finish(): Row[] {
    this.#checkHeader();
    this.#checkQuotes();
    const rows = [...this.#doubts.filter((row) => this.#isData(row)), ...this.#lastRows()];
    for (const [code, { at, count }] of this.#remarks) {
      const reason = `${REMARKS[code]} (${counted(count, this.grid.unit)} in all).`;
      note(this.grid, { code, at, reason });
    }
    return rows.map((row) => this.#fitting(row));
  }

  /** Counts a row for a note, and gives no sample. */
  remark(code: keyof typeof REMARKS, place: number): never[] {
    const { at = place, count = 0 } = this.#remarks.get(code) ?? {};
    this.#remarks.set(code, { at: Math.min(at, place), count: count + 1 });
    return [];
  }

  /** Whether a line that starts with "#" is plainly data, as "#red,#blue" is. */
  #isHashData(row: Row): boolean {
    const { cells, line, place } = row, { columns, header } = this.layout;
    const isCopy = line!.includes(header?.[0] ?? "") &&
      header?.every((name, i) => withoutHash(cells[i] ?? "") === name);
    const isBare = cells.length > 1 && isComment(line!) && !cells.slice(1).some(tidy);
    const isMisfit = cells.length < columns.length ||
      (cells.length > columns.length && this.#isProse(row));
    if (isMisfit || isBare || isCopy || this.#says("skip", "comments")) {
      if (!isMisfit || !isComment(line!)) this.remark("comment-rows", place);
      return false;
    }
    const isData = this.#says("keep", "comments") ||
      (cells.length === columns.length && !isComment(line!) && !this.#isStruckOut(row));
    if (isData) this.remark("hash-rows", place);
    else this.#doubts.push(row);
    return isData;
  }

  /** Settles a line that starts with "#", or is ruled. */
  #isData(row: Row): boolean {
    const { cells, line, place } = row, isKnown = this.#holdsClasses(row);
    if (isDecoration(line!)) {
      // Grades such as "---" and "+++" look like a rule.
      const isRule = !cells.some((cell) => /^\+{2,}$/.test(tidy(cell))) &&
        !this.#says("keep", "rules");
      const isData = isKnown || (!isRule && this.#keeps("rules", row));
      if (!isData) this.remark("ruled-rows", place);
      return isData;
    }
    const isStruck = this.#isStruckOut(row);
    const isSurelyNone = isStruck
      ? isComment(line!) && this.#column(0).includes(withoutHash(cells[0]))
      : this.#isProse(row);
    const isData = (isKnown && !isStruck) || (!isSurelyNone && this.#keeps("comments", row));
    this.remark(isData ? "hash-rows" : "comment-rows", place);
    return isData;
  }

  /** Whether a "#" stands before what would be an ordinary first value: a class, or an id. */
  #isStruckOut({ cells }: Row): boolean {
    const others = this.#firsts ??= this.#column(0).filter((cell) => cell[0] !== "#");
    if (others.length === 0) return false;
    const first = withoutHash(cells[0]), isId = (cell: string): boolean => /^\S*\d\S*$/.test(cell);
    return others.includes(first) || (isId(first) && others.every(isId));
  }

  /** Whether a line's separators are only the spaces and commas of a sentence. */
  #isProse({ cells, line }: Row): boolean {
    const isSpaced = (text = ""): boolean => /[,;] /.test(text) && !/[,;]\S/.test(text);
    return this.layout.separator === SPACES || cells.length === 1 ||
      (isSpaced(line) && !/[\t|]/.test(line!) && !isSpaced(this.layout.sample[0]?.line));
  }

  #mayBeFooter(row: Row): boolean {
    const { cells } = row, first = tidy(cells[0] ?? "");
    if (row.fault || ROW_COUNT.test(textOf(row))) return true;
    // A sentence in the first cell, or one that its commas have cut up.
    const isLone = cells.length > 1 && !cells.slice(1).some(tidy) && !this.request.multilabel;
    const isSentence = /\p{L}: /u.test(first) ||
      (isLone && /\p{L} /u.test(first) && this.#isNumeric(0));
    return isSentence &&
      (isLone ? !this.request.dropMissing : /, /.test(row.line ?? "") && this.#isProse(row)) &&
      this.#column(0).filter((cell) => /: /.test(cell)).length < 3;
  }

  /** Sums need no word before them, but then leave a gap where other rows have a name. */
  #lacksName({ cells }: Row): boolean {
    return !!this.isRow && tidy(cells[0] ?? "") === "" && !this.#holdsLabels(0) &&
      this.#column(0).length >= this.layout.sample.length - 1 &&
      cells.every((cell) => tidy(cell) === "" || isNumber(tidy(cell)));
  }

  /** Settles the rows that were held to the end. */
  #lastRows(): Row[] {
    const held = this.#held, end = held.findLastIndex(({ cells }) => cells.some(tidy));
    const kindOf = (row: Row, i: number): Doubt | undefined => {
      if (!row.cells.some(tidy)) return i > end ? "empty-rows" : undefined;
      if (this.#isTotals(row)) return "totals";
      return this.#mayBeFooter(row) && !this.#holdsClasses(row) ? "footer" : undefined;
    };
    return held.filter((row, i) => {
      const kind = kindOf(row, i);
      if (kind === "footer" && row.fault && !this.#says("skip", kind)) {
        const remedy = { purpose: "skip it as a footer", option: "skip", values: [[kind]] };
        this.#fitting(row, this.request.numbers ? [] : [remedy]);
      }
      if (!kind || this.request.numbers || this.#keeps(kind, row)) return true;
      this.remark(kind === "totals" ? "totals-row" : kind as "footer" | "empty-rows", row.place);
    });
  }

  #isTotals(row: Row): boolean {
    if (row.isTotals) return true;
    const total = totalsColumn(row.cells),
      column = Math.max(total, totalsColumn(row.cells, AVERAGE));
    if (column < 0) return this.#lacksName(row) && !this.#holdsClasses(row);
    const word = tidy(row.cells[column]), { labels = [], missing = [] } = this.request;
    const recurs = [...this.layout.sample, ...this.#held]
      .some(({ cells, place }) => place !== row.place && tidy(cells[column] ?? "") === word);
    const mayBeClass = this.isRow !== undefined && this.#holdsLabels(column);
    if ([...labels, ...missing].includes(word)) return false;
    return total < 0 ? !mayBeClass && !recurs : !(mayBeClass && (recurs || this.#isClass(word)));
  }

  /** Where columns go by number, a "name" that turns out to be a class was the first sample. */
  #checkHeader(): void {
    const { layout: { header, headerPlace, sample }, request, wanted } = this;
    if (!header || header.some((name) => request.isWanted?.(name)) || sample.length === 0) return;
    // A column of scores may be named for its class.
    const isClass = (i: number): boolean =>
      (isNumber(header[i] ?? "") || !this.#isNumeric(i)) && this.#isClass(header[i] ?? "");
    if (wanted.some(isClass)) this.#keeps("header", { cells: header, place: headerPlace! });
  }

  #checkQuotes(): void {
    // Without classes to go by, a line is a row if it has numbers wherever the other rows have.
    const numeric = this.wanted.filter((column) => this.#isNumeric(column));
    const fits = (row: Row): boolean =>
      this.isRow
        ? this.#holdsClasses(row)
        : numeric.length > 0 && numeric.every((column) => isNumber(tidy(row.cells[column])));
    for (const rows of this.#says("keep", "quotes") ? [] : this.swallowed) {
      const [first, second] = rows.filter(fits);
      if (!second) continue;
      const reason =
        `a quoted field continues over line ${second.place}, which looks like a row of ` +
        "its own. Remove the stray double quotes, or double them and quote their fields.";
      const remedies = [{ purpose: "read it as one field", option: "keep", values: [["quotes"]] }];
      throw refusal(this.grid, { code: "open-quote", at: first.place, reason, remedies });
    }
  }

  /** The row, unless it has the wrong count of fields. */
  #fitting(row: Row, remedies: Remedy[] = []): Row {
    if (!row.fault) return row;
    throw refusal(this.grid, { code: "wrong-width", at: row.place, reason: row.fault, remedies });
  }

  #holdsClasses({ cells, fault }: Row): boolean {
    return !fault && !!this.isRow?.(this.wanted.map((column) => cells[column] ?? ""));
  }

  #isClass(text: string): boolean {
    return !!this.isRow?.(this.wanted.map(() => text));
  }

  #holdsLabels(column: number): boolean {
    return this.wanted.slice(0, 2).includes(column);
  }

  #keeps(kind: Doubt, row: Row): boolean {
    return keeps(kind, row, this.grid, this.request);
  }

  #says(option: "skip" | "keep", kind: OddRowKind): boolean {
    return !!this.request[option]?.includes(kind);
  }

  /** A column's values in the first rows. */
  #column(column: number): string[] {
    return this.#columns[column] ??= this.layout.sample.map(({ cells }) => cells[column]).filter(
      Boolean,
    );
  }

  #isNumeric(column: number): boolean {
    const cells = this.#column(column);
    return cells.filter(isNumber).length > cells.length * 0.6;
  }
}

const withoutHash = (cell: string): string => tidy(cell).replace(/^#+ */, "");
const textOf = ({ cells }: Row): string => cells.slice(0, 8).map(tidy).join(" ").trim();
