// Rows that may be no samples. One that is surely none is skipped, with a note. Where the file
// leaves a doubt, the user is asked, and answers with `skip` or `keep`.
import { counted } from "../../text/format.ts";
import { note, refusal, type Remedies, remedy } from "../findings.ts";
import { GLANCED_ROWS } from "../limits.ts";
import type { OddRowKind } from "../options.ts";
import { quote } from "../wording.ts";
import { isComment, isDecoration, isNumber, tidy } from "./cells.ts";
import { type Batch, cellText, type Grid, type Request } from "./grid.ts";
import { HEAD_ROWS, type Layout, type Row } from "./layout.ts";
import { SPACES } from "./split.ts";
import { AVERAGE, isAmongWords, NAME_COLUMNS, TOTAL, totalsColumn } from "./totals.ts";

type Doubt = Exclude<OddRowKind, "quotes">;

/** For each kind of doubt: what the row may be, and what `skip` and `keep` then do. */
const DOUBTS: Record<Doubt, [what: string, skip: string, keep: string]> = {
  "comments": ["a comment or a row of data", "skip such lines", "read such lines as data"],
  "rules": ["a ruled line or a row of data", "skip such lines", "read such lines as data"],
  "header": ["the header or a row of data", "read it as the header", "read it as data"],
  "units": ["a row of units", "skip it", "read it as data"],
  "totals": ["a row of totals", "skip rows of totals", "read it as data"],
  "footer": ["a footer under the table", "skip it", "read it as data"],
  "hidden-rows": ["data, but is hidden or filtered out", "skip the hidden rows", "read them too"],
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
  "hidden-rows": "read a hidden or filtered row",
  "skipped-hidden-rows": "skipped a hidden or filtered row",
};

/** What the clients of databases print under a table. */
const ROW_COUNT =
  /^(\(\d+ rows?(\(s\))? affected\)|\d+ rows? (selected|in set|returned)\b.*|Completion time: .*)$/;

/** How many rows of totals and footers a table may have under it. */
export const MOST_LAST_ROWS = 12;

const withoutHash = (cell: string): string => tidy(cell).replace(/^#+ */, "");
const isEmpty = ({ cells }: Row): boolean => !cells.some(tidy);
const isRowCount = ({ cells }: Row): boolean =>
  ROW_COUNT.test(cells.slice(0, 8).map(tidy).join(" ").trim());

/** Sorts the rows of a table into samples and others. */
export class RowJudge {
  /** For each quoted field that may have swallowed rows, those rows. */
  readonly swallowed: Row[][] = [];
  readonly #remarks = new Map<keyof typeof REMARKS, { at: number; count: number }>();
  /** Comments and rules that have the fields of a row. They are judged when the classes are known. */
  readonly #doubts: Row[] = [];
  /** Rows that look like totals, wherever they stand. */
  readonly #totals: Row[] = [];
  /** Rows that would be totals, footers or leftovers if no ordinary row came after them. */
  readonly #held: Row[] = [];
  #heldFooters = 0;
  readonly #countsEmptyRows: boolean;
  readonly #columns: string[][] = [];

  /** `isRow` says whether the `wanted` cells, which start with the labels, hold known classes. */
  constructor(
    private readonly layout: Layout & { separator?: string },
    private readonly request: Request,
    private readonly wanted: readonly number[],
    private readonly isRow?: (cells: string[]) => boolean,
  ) {
    if (layout.units) this.#keeps("units", layout.units);
    // Where every sample has an id or a text, an empty row is none.
    const isAlwaysFilled = (_: string, i: number): boolean =>
      !this.#holdsLabels(i) && this.#column(i).length === layout.sample.length;
    this.#countsEmptyRows = this.#says("keep", "empty-rows") ||
      (!!request.multilabel && !layout.columns.some(isAlwaysFilled));
  }

  /** Whether it must see the next row, however plain that is. */
  get isHolding(): boolean {
    return this.#held.length > 0;
  }

  /** Whether it must see a row at this place that has a word for totals. */
  seeksTotals(place: number): boolean {
    return place <= GLANCED_ROWS || this.#says("skip", "totals");
  }

  /** Takes the next row, and gives those that are now known to be samples. */
  add(row: Row, mayBeLast: boolean): Row[] {
    const { cells, place, line = "" } = row, { header } = this.layout;
    const isCopy = header?.every((name, i) => tidy(cells[i]) === name) &&
      !cells.slice(header.length).some(tidy);
    if (isCopy) return this.remark("repeated-header", place);
    if (isEmpty(row) && !this.#countsEmptyRows) return this.remark("empty-rows", place);
    if (row.isHidden && !this.#keeps("hidden-rows", row)) {
      return this.remark("skipped-hidden-rows", place);
    }
    if (row.isHidden) this.remark("hidden-rows", place);
    if (/^\s*#(?!N\/A|[A-Z/0]+[!?])/.test(line) && !this.#isHashData(row)) return [];
    if (isEmpty(row)) return this.#hold(row, this.#held);
    if (line && isDecoration(line)) return this.#hold(row, this.#doubts);
    if ((mayBeLast || this.seeksTotals(place)) && this.skipsAsTotals(row)) return [];
    if (!mayBeLast && !row.fault && !this.isHolding) return [row];
    if (isRowCount(row)) return this.remark("footer", place);

    const endsTable = row.isTotals || totalsColumn(cells) >= 0 ||
      totalsColumn(cells, AVERAGE) >= 0 || this.#lacksName(row) || this.#mayBeFooter(row);
    if (endsTable && ++this.#heldFooters <= MOST_LAST_ROWS) return this.#hold(row, this.#held);
    this.#heldFooters = 0;
    return [...this.#held.splice(0), row].map((one) => this.#fitting(one));
  }

  /** Whether the user has said to skip this row as totals. If not, `finish` may ask about it. */
  skipsAsTotals(row: Row): boolean {
    const column = totalsColumn(row.cells), word = tidy(row.cells[column]);
    if (!row.isTotals && (column < 0 || this.request.labels?.includes(word))) return false;
    const isSkipped = this.#says("skip", "totals");
    if (isSkipped) this.remark("totals-row", row.place);
    else this.#totals.push(row);
    return isSkipped;
  }

  /** Call after the last row. Gives the doubtful rows that are samples, and writes the notes. */
  finish(): Row[] {
    this.#checkHeader();
    this.#checkQuotes();
    const rows = [...this.#doubts.filter((row) => this.#isData(row)), ...this.#lastRows()];
    const subtotals = this.#totals.find((row) => !this.#held.includes(row) && !this.#isValue(row));
    if (subtotals) this.#keeps("totals", subtotals);
    for (const [code, { at, count }] of this.#remarks) {
      const reason = `${REMARKS[code]} (${counted(count, this.layout.unit)} in all).`;
      note({ ...this.layout, at }, code, reason);
    }
    return rows.map((row) => this.#fitting(row));
  }

  /** Counts a row for a note, and gives no sample. */
  remark(code: keyof typeof REMARKS, place: number): never[] {
    const { at = place, count = 0 } = this.#remarks.get(code) ?? {};
    this.#remarks.set(code, { at: Math.min(at, place), count: count + 1 });
    return [];
  }

  /** Puts a row aside, and gives no sample. */
  #hold(row: Row, among: Row[]): never[] {
    among.push(row);
    return [];
  }

  /** Whether to keep a doubtful row. It is refused until the options say. */
  #keeps(kind: Doubt, { cells, place, line = cells.filter(Boolean).join(", ") }: Row): boolean {
    if (this.#says("keep", kind) || this.#says("skip", kind)) return this.#says("keep", kind);
    const [what, toSkip, toKeep] = DOUBTS[kind];
    const reason = `${line.trim() ? quote(line) : "this"} may be ${what}.`;
    const remedies = [remedy(toSkip, "skip", [kind]), remedy(toKeep, "keep", [kind])];
    throw refusal({ ...this.layout, at: place }, "stray-row", reason, ...remedies);
  }

  /** Whether a line that starts with "#" is plainly data, as "#red,#blue" is. */
  #isHashData(row: Row): boolean {
    const { cells, line = "", place } = row, { columns, header } = this.layout;
    const isCopy = header?.every((name, i) => withoutHash(cells[i]) === name) &&
      line.includes(header[0]);
    const isBare = cells.length > 1 && isComment(line) && !cells.slice(1).some(tidy);
    const extra = cells.length - columns.length;
    const isMisfit = extra < 0 || (extra > 0 && this.#isProse(row));
    if (isMisfit || isBare || isCopy || this.#says("skip", "comments")) {
      if (!isMisfit || !isComment(line)) this.remark("comment-rows", place);
      return false;
    }
    const isData = this.#says("keep", "comments") ||
      (extra === 0 && !isComment(line) && !this.#isStruckOut(row));
    if (isData) this.remark("hash-rows", place);
    else this.#doubts.push(row);
    return isData;
  }

  /** Settles a line that starts with "#", or is ruled. */
  #isData(row: Row): boolean {
    const { cells, line = "", place } = row, isKnown = this.#holdsClasses(row);
    if (isDecoration(line)) {
      // Grades such as "---" and "+++" look like a rule.
      const areGrades = cells.some((cell) => /^\+{2,}$/.test(tidy(cell)));
      const isData = isKnown ||
        (areGrades ? this.#keeps("rules", row) : this.#says("keep", "rules"));
      if (!isData) this.remark("ruled-rows", place);
      return isData;
    }
    const isStruck = this.#isStruckOut(row);
    const isSurelyNone = isStruck
      ? isComment(line) && this.#column(0).includes(withoutHash(cells[0]))
      : this.#isProse(row);
    const isData = (isKnown && !isStruck) || (!isSurelyNone && this.#keeps("comments", row));
    this.remark(isData ? "hash-rows" : "comment-rows", place);
    return isData;
  }

  /** Whether a "#" stands before what would be an ordinary first value: a class, or an id. */
  #isStruckOut({ cells }: Row): boolean {
    const first = withoutHash(cells[0]), others = this.#column(0).filter((cell) => cell[0] !== "#");
    const isId = (cell: string): boolean => /^\S*\d\S*$/.test(cell);
    return others.includes(first) || (others.length > 0 && isId(first) && others.every(isId));
  }

  /** Whether a line's separators are only the spaces and commas of a sentence. */
  #isProse({ cells, line = "" }: Row): boolean {
    const isSpaced = (text = ""): boolean => /[,;] /.test(text) && !/[,;]\S/.test(text);
    return this.layout.separator === SPACES || cells.length === 1 ||
      (isSpaced(line) && !/[\t|]/.test(line) && !isSpaced(this.layout.sample[0]?.line));
  }

  #mayBeFooter(row: Row): boolean {
    const { cells, line = "" } = row, first = tidy(cells[0]);
    if (row.fault) return true;
    // A sentence in the first cell, or one that its commas have cut up.
    const isLone = cells.length > 1 && !cells.slice(1).some(tidy) && !this.request.multilabel;
    const isSentence = /\p{L}: /u.test(first) ||
      (isLone && /\p{L} /u.test(first) && this.#isNumeric(0));
    return isSentence &&
      (isLone ? !this.request.dropMissing : /, /.test(line) && this.#isProse(row)) &&
      this.#column(0).filter((cell) => /: /.test(cell)).length < 3;
  }

  /** Sums need no word before them, but then leave a gap where other rows have a name. */
  #lacksName({ cells }: Row): boolean {
    return !!this.isRow && tidy(cells[0]) === "" && !this.#holdsLabels(0) &&
      this.#column(0).length >= this.layout.sample.length - 1 &&
      cells.map(tidy).filter(Boolean).every(isNumber);
  }

  /** Settles the rows that were held to the end. */
  #lastRows(): Row[] {
    const end = this.#held.findLastIndex((row) => !isEmpty(row)), { numbers } = this.request;
    const kindOf = (row: Row, i: number): "empty-rows" | "totals" | "footer" | undefined => {
      if (isEmpty(row)) return i > end ? "empty-rows" : undefined;
      if (this.#isLastTotals(row)) return "totals";
      return this.#mayBeFooter(row) && !this.#holdsClasses(row) ? "footer" : undefined;
    };
    return this.#held.filter((row, i) => {
      const kind = kindOf(row, i);
      if (kind === "footer" && !this.#says("skip", kind)) {
        this.#fitting(row, !numbers && remedy("skip it as a footer", "skip", [kind]));
      }
      if (!kind || numbers || this.#keeps(kind, row)) return true;
      this.remark(kind === "totals" ? "totals-row" : kind, row.place);
    });
  }

  #isLastTotals(row: Row): boolean {
    if (row.isTotals) return true;
    const total = totalsColumn(row.cells);
    const column = Math.max(total, totalsColumn(row.cells, AVERAGE));
    if (column < 0) return this.#lacksName(row) && !this.#holdsClasses(row);
    const word = tidy(row.cells[column]), { labels = [], missing = [] } = this.request;
    if ([...labels, ...missing].includes(word)) return false;
    const recurs = [...this.layout.sample, ...this.#held]
      .some(({ cells, place }) => place !== row.place && tidy(cells[column]) === word);
    const mayBeClass = this.isRow !== undefined && this.#holdsLabels(column);
    return total < 0 ? !mayBeClass && !recurs : !(mayBeClass && (recurs || this.#isClass(word)));
  }

  /** Whether a "total" among the rows is a class, or a word of a text, and so no subtotal. */
  #isValue(row: Row): boolean {
    const cells = row.cells.map(tidy), column = totalsColumn(cells), word = cells[column];
    const { isWanted, missing, numbers } = this.request, { sample } = this.layout;
    if (numbers || missing?.includes(word)) return true;
    if (row.isTotals) return false;
    const hasWord = (other: Row): boolean =>
      other.place !== row.place && other.cells.map(tidy).includes(word);
    // One subtotal does not come directly under another of the same name.
    const isInARun = (): boolean =>
      this.#totals.some((one, i, all) =>
        all[i + 1]?.place === one.place + 1 &&
        [one, all[i + 1]].every(({ cells }) => tidy(cells[column]) === word)
      );
    if (!isWanted) return isInARun();

    const labels = this.isRow ? this.wanted.slice(0, 2) : this.wanted;
    if (labels.includes(column)) {
      const fits = labels.every((i) => cells[i] && isNumber(cells[i]) === this.#isNumeric(i));
      const mayHoldSum = labels.some((i) => isNumber(cells[i]));
      return fits && (!mayHoldSum || sample.some(hasWord) || this.#totals.some(hasWord));
    }
    // A sum of classes is seldom a class.
    const hasUsualTruth = sample.some(({ cells: other }) =>
      other[labels[0]] === cells[labels[0]] && totalsColumn(other) < 0
    );
    if (/^(?!.*sub)[a-z ]+$/.test(word)) return hasUsualTruth || !this.isRow;
    return hasUsualTruth && (isAmongWords(word, this.#column(column)) || isInARun());
  }

  /** Where columns go by number, a "name" that turns out to be a class was the first sample. */
  #checkHeader(): void {
    const { header, headerPlace, sample } = this.layout;
    if (!header || header.some((name) => this.request.isWanted?.(name)) || !sample[0]) return;
    // A column of scores may be named for its class.
    const isClass = (i: number): boolean =>
      (isNumber(header[i] ?? "") || !this.#isNumeric(i)) && this.#isClass(header[i] ?? "");
    if (this.wanted.some(isClass)) this.#keeps("header", { cells: header, place: headerPlace! });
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
      const reason = `a quoted field continues over line ${second.place}, which looks like a row ` +
        "of its own. Remove the stray double quotes, or double them and quote their fields.";
      const asOne = remedy("read it as one field", "keep", ["quotes"]);
      throw refusal({ ...this.layout, at: first.place }, "open-quote", reason, asOne);
    }
  }

  /** The row, unless it has the wrong count of fields. */
  #fitting(row: Row, ...remedies: Remedies): Row {
    if (!row.fault) return row;
    throw refusal({ ...this.layout, at: row.place }, "wrong-width", row.fault, ...remedies);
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

  #says(option: "skip" | "keep", kind: OddRowKind): boolean {
    return !!this.request[option]?.includes(kind);
  }

  /** A column's values in the first rows. */
  #column(i: number): string[] {
    return this.#columns[i] ??= this.layout.sample.map(({ cells }) => cells[i]).filter(Boolean);
  }

  #isNumeric(column: number): boolean {
    const cells = this.#column(column);
    return cells.filter(isNumber).length > cells.length * 0.6;
  }
}

/** JSON and Parquet have no comments or footers, but a table may be saved with its totals. */
export function withoutTotals(grid: Grid, request: Request): Grid {
  const batches: Grid["batches"] = async function* (wanted, isRow) {
    const sample: Row[] = [], judge = new RowJudge({ ...grid, sample }, request, wanted, isRow);
    const named = [...grid.columns.keys()].slice(0, NAME_COLUMNS);
    const isWord = (cell: unknown): boolean => typeof cell === "string" && TOTAL.test(cell.trim());

    async function judged(batch: Batch): Promise<Batch> {
      const all = await Promise.all(named.map(batch.peek!)), places = Array.from(batch.places);
      wanted.forEach((column, i) => all[column] = batch.columns[i].values);
      const rowAt = (row: number): Row => (
        { place: places[row], cells: Array.from(all, (values) => tidy(cellText(values?.[row]))) }
      );
      const isKept = places.map((_, row) => {
        if (sample.length < HEAD_ROWS) sample.push(rowAt(row));
        return !(named.some((i) => isWord(all[i][row])) && judge.skipsAsTotals(rowAt(row)));
      });
      if (!isKept.includes(false)) return batch;
      const kept = <T>(values: readonly T[]): T[] => values.filter((_, row) => isKept[row]);
      const columns = batch.columns.map(({ values }) => ({ values: kept(values) }));
      return { places: kept(places), columns };
    }

    let unjudged: Batch | undefined;
    for await (const batch of grid.batches(wanted)) {
      unjudged = judge.seeksTotals(batch.places[0]) ? undefined : batch;
      yield unjudged ?? await judged(batch);
    }
    // The last rows of a long table can only raise a question, so they may be given first.
    if (unjudged) await judged(unjudged);
    judge.finish();
  };
  return grid.typed ? { ...grid, batches } : grid;
}
