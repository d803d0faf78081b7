// Decides which column plays which part.
import { Objections, refusal, remedy } from "../findings.ts";
import { OPTIONS, type PredictionColumns, type PredictionOptions } from "../options.ts";
import { foldName, isNumber, tidy } from "../reader/cells.ts";
import { columnName, type Expectation, type Grid, nameOrNumber } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Spelling } from "./spelling.ts";
import type { Reading } from "./types.ts";

/** The roles whose columns can be found by their names. */
const SIDES = ["actual", "predicted"] as const;
export type Side = typeof SIDES[number];

// Folded names. The second list counts only where no column has a name from the first.
const USUAL = {
  actual: [
    /^(actual|truth|ytrue|obs|observed|target|label|ytest|groundtruth|(true|actual)(label|class))$/,
    /^(y|true|class|gold|goldlabel|reference|expected|gt|actuals|targets|labels)$/,
  ],
  predicted: [
    /^(predicted|pred|ypred|prediction|yhat|(pred|predicted|prediction)(label|class))$/,
    /^(preds|predictions|predict|estimate|ypredicted)$/,
  ],
};

// Failing those, a longer name may start or end with one of these words: "Actual Churn".
const TELLING = {
  actual: /^(?:actual|true|observed|gold) (.+)|(.+) (?:actual|true|truth|observed|gold)$/,
  predicted: /^(?:predicted|pred) (.+)|(.+) (?:predicted|pred|prediction)$/,
};
const NO_CLASS = /\b(prob\w*|scores?|logits?|conf\w*|time|date|at|id|is|\d+)\b/;

/** The index of each column that is used. */
export interface Roles {
  actual: number;
  /** The classes of each model, unless scores decide them. */
  predicted: number[];
  /** The score of each model; or with the option `scores`, one model's score for each class. */
  scores: number[];
  isComparison?: boolean;
  /** The file's own predictions where scores take their place. They are only checked against. */
  witness?: number;
  confidence?: number;
  weight?: number;
  count?: number;
  id?: number;
  /** Only if an option names it. */
  cluster?: number;
  /** Several are crossed. */
  by: number[];
  shown: number[];
  /** How many columns, from the first, may play a part that no option gives them. */
  width: number;
}

/** A table, and the roles of its columns. */
export interface Layout {
  readonly grid: Grid;
  readonly roles: Readonly<Roles>;
}

/** What every step is told, and where it reports. No step hands anything to another through it. */
export interface Job extends Layout, Spelling {
  readonly options: Readonly<PredictionOptions>;
  readonly objections: Objections;
}

/** The columns of numbers. */
export function numberColumns({ scores, confidence, weight, count }: Roles): number[] {
  return present(...scores, confidence, weight, count);
}

/** Those of some items that there are, each once. */
export function present<T>(...items: (T | undefined)[]): T[] {
  return [...new Set(items)].filter((item) => item !== undefined);
}

type Naming = keyof PredictionColumns | "show" | "secondId";

/** The columns that an option names. A choice such as "none" is no name. */
function namesIn(options: PredictionOptions, option: Naming): string[] {
  const choices = Object.keys(OPTIONS[option].choices ?? {});
  return [options[option] ?? []].flat().filter((name) => !choices.includes(name));
}

/** The names that may stand in the header. */
export function wantedNames(options: PredictionOptions): Expectation {
  const naming = Object.keys(OPTIONS).filter((name) => OPTIONS[name].kind.startsWith("column"));
  const named = [...naming, "secondId"].flatMap((option) => namesIn(options, option as Naming))
    .filter((name) => !isNumber(name));
  const names = new Set(named.map(foldName).filter(Boolean));
  const usual = SIDES.filter((side) => options[side] === undefined).flatMap((side) => USUAL[side]);
  const isKnown = (folded: string): boolean =>
    names.has(folded) || usual.some((pattern) => pattern.test(folded));
  return { named, isWanted: (name) => isKnown(foldName(name)) };
}

/**
 * Finds the columns that the options name, and the label columns that they leave out. A joined table
 * gives the columns of the further files, and the `width` of the first.
 */
export function chooseColumns(
  grid: Grid,
  options: PredictionOptions,
  given: { actual?: number; against?: number[]; width?: number } = {},
): Roles {
  const objections = new Objections();
  const findColumn = columnFinder(grid);
  const taken = new Map<number, string>();
  function take(option: Naming): number[] {
    return namesIn(options, option).map((name) => {
      const column = objections.attempt(() => findColumn(option, name)) ?? -1;
      // Grouping by a label column, or showing one, is a fair wish; any other double use is a slip.
      if (column < 0 || OPTIONS[option].isShared) return column;
      if (taken.has(column)) {
        const fault = "is given twice, but each role needs its own column.";
        const both = present(taken.get(column), option).map((one) => remedy("choose another", one));
        objections.add(grid, "column-used-twice", `${columnName(grid, column)} ${fault}`, ...both);
      }
      taken.set(column, option);
      return column;
    });
  }
  const named = { actual: given.actual ?? take("actual")[0], predicted: take("predicted")[0] };
  const against = given.against?.length ? given.against : take("against");
  const roles = {
    weight: take("weight")[0],
    count: take("count")[0],
    confidence: take("confidence")[0],
    id: take("id")[0],
    scores: [...take("score"), ...take("scores")],
    by: present(...take("by")),
    shown: present(...take("show")),
    cluster: take("cluster")[0],
    width: given.width ?? grid.columns.length,
    isComparison: against.length > 0,
  };

  const free = [...Array(roles.width).keys()].filter((column) => !taken.has(column));
  const found = candidates(grid, free, named);
  const choose = (side: Side): number =>
    objections.attempt(() => onlyOne(grid, side, found[side]))!;
  const isScored = roles.scores.length > 0 && named.predicted === undefined;
  const actual = choose("actual");
  const predicted = isScored ? [] : [choose("predicted"), ...against];
  objections.raise();
  if (!isScored) return { ...roles, actual, predicted };
  // Beside one model's score, the further models' columns hold scores too.
  const [witness] = found.predicted.length === 1 && !roles.isComparison ? found.predicted : [];
  return { ...roles, actual, predicted, scores: [...roles.scores, ...against], witness };
}

type Finder = (option: string, name: string) => number;

/** A search for the column of a name or number. If there is none, it offers the `likely` names. */
export function columnFinder(grid: Grid, likely: string[] = []): Finder {
  const { columns } = grid;
  const byFoldedName = Map.groupBy(columns.keys(), (column) => foldName(columns[column]));
  return (option, name) => {
    const alike = byFoldedName.get(foldName(name)) ?? [];
    const exact = alike.filter((column) => columns[column] === tidy(name));
    const found = (exact.length > 0 ? exact : alike).filter((column) => columns[column] !== "");
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const reason = `there are ${found.length} columns named ${quote(name)}.`;
      const byNumber = remedy("choose by number", option, ...numbersOf(found));
      throw refusal(grid, "unclear-column", reason, byNumber);
    }
    if (/^[1-9]\d*$/.test(name) && Number(name) <= columns.length) return Number(name) - 1;
    const reason = `there is no column ${quote(name)}. ${listing(grid)}`;
    throw refusal(grid, "no-such-column", reason, remedy("choose one of them", option, ...likely));
  };
}

/** The columns that may hold the truth, and those that may hold the model's classes. */
export function candidates(
  grid: Grid,
  free: number[] = [...grid.columns.keys()],
  named: Partial<Record<Side, number>> = {},
): Record<Side, number[]> {
  const [actual, predicted] = SIDES.map((side) =>
    named[side] === undefined ? suggestedAs(side, grid.columns, free)[0] ?? [] : [named[side]]
  );
  if (actual.length > 0 || predicted.length !== 1) return { actual, predicted };
  // "Churn" beside "Predicted Churn".
  const stem = stemOf(grid.columns[predicted[0]] ?? "", "predicted");
  return { actual: free.filter((column) => wordsOf(grid.columns[column]) === stem), predicted };
}

/** The columns whose names suggest a side, in ranks: the most usual names first. No rank is empty. */
export function suggestedAs(side: Side, names: string[], among = [...names.keys()]): number[][] {
  return [
    ...USUAL[side].map((usual) => among.filter((column) => usual.test(foldName(names[column])))),
    among.filter((column) => stemOf(names[column], side) !== undefined),
  ].filter((rank) => rank.length > 0);
}

/** What is left of a name without the word that tells its side. */
function stemOf(name: string, side: Side): string | undefined {
  const stem = TELLING[side].exec(wordsOf(name.slice(0, 100)))?.slice(1).join("");
  return stem === undefined || NO_CLASS.test(stem) ? undefined : stem;
}

const wordsOf = (name: string): string =>
  name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase().split(/[\s_.()-]+/).join(" ").trim();

const numbersOf = (columns: number[]): string[] => columns.map((column) => `${column + 1}`);

/** One column of a further file, by its name or else by a usual one. */
export function columnOf(grid: Grid, side: Side, name?: string): number {
  const option = side === "actual" ? side : "against";
  if (name !== undefined) return columnFinder(grid)(option, name);
  return onlyOne(grid, side, candidates(grid)[side], option);
}

/** The column that was found for a side. If there is not just one, it asks for `option`. */
function onlyOne(grid: Grid, side: Side, found: number[], option: string = side): number {
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const names = found.map((column) => grid.columns[column]);
    const values = new Set(names).size === names.length ? names : numbersOf(found);
    const reason = `each of the columns ${quoteSome(names)} could hold the ${side} classes.`;
    throw refusal(grid, "unclear-column", reason, remedy("choose", option, ...values));
  }
  throw refusal(
    grid,
    "unclear-column",
    `cannot tell which column holds the ${side} classes. ${listing(grid)}`,
    grid.columns.some(Boolean)
      ? remedy("name it", option)
      : remedy("name it by number", option, side === "actual" ? "1" : "2"),
    option === "predicted" && remedy("use scores instead", "score"),
    option === "actual" && remedy("take them from another file", "truth"),
  );
}

function listing({ columns }: Grid): string {
  const names = columns.filter((name) => name !== "");
  return names.length > 0
    ? `The columns are ${quoteSome(names, 20)}.`
    : `There is no header, so the columns are named by their numbers, 1 to ${columns.length}.`;
}

/** The columns of classes that were found by their usual names. */
export function guessedColumns({ roles, options }: Job): { side: Side; column: number }[] {
  return SIDES.map((side) => ({ side, column: [roles[side]].flat()[0] }))
    .filter(({ side, column }) => options[side] === undefined && column >= 0 && roles.width > 0);
}

/** The names of the columns that are used. */
export function namesOf({ grid, roles, options }: Job, cluster?: number): Reading["columns"] {
  const name = (column: number): string => nameOrNumber(grid, column);
  const { predicted, scores, weight, count, confidence, id, by } = roles;
  const against = roles.isComparison ? predicted[1] ?? scores[1] : undefined;
  const single = { predicted: predicted[0], against, weight, count, confidence, id, cluster };
  const used = Object.entries(single).filter(([, column]) => column !== undefined);
  return {
    actual: name(roles.actual),
    ...Object.fromEntries(used.map(([role, column]) => [role, name(column!)])),
    ...by.length > 0 && { by: crossed(by.map(name)) },
    ...options.score !== undefined && { score: name(scores[0]) },
    ...options.scores && { scores: scores.map(name) },
  };
}

/** Several as one: "north, 2025". In quotes, a comma within one cannot make two groups look alike. */
export function crossed(texts: string[]): string {
  if (texts.length === 1) return texts[0];
  return texts.map((text) => /[,"]/.test(text) ? JSON.stringify(text) : text).join(", ");
}
