// Decides which column plays which part.
import { quote, quoteSome } from "../wording.ts";
import { foldName, isNumber, tidy } from "../reader/cells.ts";
import {
  columnName,
  type Expectation,
  type Grid,
  nameOrNumber,
  Objections,
  refusal,
} from "../reader/grid.ts";
import type { Remedy } from "../findings.ts";
import type { PredictionOptions, Predictions } from "./types.ts";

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

/** The options that each name one column, for the role of the same name. */
const SINGLE = ["actual", "predicted", "against", "weight", "count", "confidence", "id"] as const;

/** The index of each column that is used. */
export interface Roles {
  actual: number;
  predicted?: number;
  against?: number;
  confidence?: number;
  /** Of two files that are compared by their scores, the second's. */
  rival?: number;
  id?: number;
  weight?: number;
  count?: number;
  /** One for `score`, several for `scores`, else none. */
  scores: number[];
  /** Several are crossed. */
  by: number[];
  shown: number[];
  /** The file's own predictions where scores take their place. They are only checked against. */
  witness?: number;
}

/** What every step is told, and where it reports. No step hands anything to another through it. */
export interface Job {
  readonly grid: Grid;
  readonly roles: Readonly<Roles>;
  readonly options: Readonly<PredictionOptions>;
  readonly objections: Objections;
}

/** The columns of classes, the truth first. */
export function classColumns({ actual, predicted, against }: Roles): number[] {
  return present(actual, predicted, against);
}

/** The columns of numbers. */
export function numberColumns({ scores, rival, confidence, weight, count }: Roles): number[] {
  return present(...scores, rival, confidence, weight, count);
}

/** Those of some columns that are used, each once. */
export function present(...columns: (number | undefined)[]): number[] {
  return [...new Set(columns)].filter((column) => column !== undefined);
}

/** The names that may stand in the header. */
export function wantedNames(options: PredictionOptions): Expectation {
  const { actual, predicted } = options;
  const named = ([...SINGLE, "score", "scores", "by", "show"] as const).flatMap((one) =>
    options[one]
  )
    .flatMap((name) => name === undefined || isNumber(name) ? [] : [name]);
  const names = new Set(named.map(foldName).filter(Boolean));
  const usual = [
    ...actual === undefined ? USUAL.actual : [],
    ...predicted === undefined ? USUAL.predicted : [],
  ];
  function isWanted(name: string): boolean {
    const folded = foldName(name);
    return names.has(folded) || usual.some((pattern) => pattern.test(folded));
  }
  return { named, isWanted };
}

/**
 * Finds the columns that the options name, and the label columns that they leave out. If the truth
 * `isOptional` and is not there, `actual` is -1.
 */
export function chooseColumns(grid: Grid, options: PredictionOptions, isOptional = false): Roles {
  const objections = new Objections(grid);
  const { named, free } = namedColumns(grid, options, objections, isOptional);
  const found = candidates(grid, free, named);
  const choose = (role: keyof typeof USUAL): number =>
    objections.attempt(() => onlyOne(grid, role, found[role]))!;
  const actual = isOptional && found.actual.length === 0 ? -1 : choose("actual");
  const model = named.scores.length > 0 && named.predicted === undefined
    ? {
      witness: found.predicted.find((one, _, all) => all.length === 1 && !named.by.includes(one)),
    }
    : { predicted: choose("predicted") };
  objections.raise();
  return { ...named, actual, ...model };
}

type Named = Omit<Roles, "actual"> & { actual?: number };

/** The columns that the options name, -1 for one that is not there, and the columns left over. */
function namedColumns(
  grid: Grid,
  options: PredictionOptions,
  objections: Objections,
  isTruthOptional: boolean,
): { named: Named; free: number[] } {
  const byName = Map.groupBy(grid.columns.keys(), (column) => foldName(grid.columns[column]));
  const taken = new Map<number, string>();
  function find(option: string, name: string): number {
    const alike = byName.get(foldName(name)) ?? [];
    if (isTruthOptional && option === "actual" && alike.length === 0) return -1;
    return objections.attempt(() => findColumn(grid, option, name, alike)) ?? -1;
  }
  function take(option: string, name: string): number {
    const column = find(option, name);
    if (column >= 0 && taken.has(column)) {
      objections.add({
        code: "column-used-twice",
        reason: `${columnName(grid, column)} is given twice, but each part needs its own column.`,
        remedies: [...new Set([taken.get(column)!, option])]
          .map((option) => ({ purpose: "choose another", option })),
      });
    }
    taken.set(column, option);
    return column;
  }
  const each = (option: "by" | "show" | "score" | "scores", how: typeof find): number[] =>
    present(...[options[option] ?? []].flat().map((name) => how(option, name)));

  const given = SINGLE.filter((option) => options[option] !== undefined);
  const named = {
    ...Object.fromEntries(given.map((option) => [option, take(option, options[option]!)])),
    scores: [...each("score", take), ...each("scores", take)],
    // Grouping by a label column, or showing one, is a fair wish; any other double use is a slip.
    by: each("by", find),
    shown: each("show", find),
  };
  return { named, free: [...grid.columns.keys()].filter((column) => !taken.has(column)) };
}

/** The columns that may hold the truth, and those that may hold the model's classes. */
export function candidates(
  grid: Grid,
  free: number[],
  named: Partial<Roles>,
): Record<keyof typeof USUAL, number[]> {
  const [actual, predicted] = (["actual", "predicted"] as const)
    .map((role) => named[role] === undefined ? usual(grid, role, free) : [named[role]]);
  if (actual.length > 0 || predicted.length !== 1) return { actual, predicted };
  // "Churn" beside "Predicted Churn".
  const stem = stemOf(grid.columns[predicted[0]] ?? "", "predicted");
  return { actual: free.filter((column) => wordsOf(grid.columns[column]) === stem), predicted };
}

/** The names of the columns that are used. */
export function namesOf({ grid, roles }: Job): Predictions["columns"] {
  const name = (column: number): string => nameOrNumber(grid, column), { scores, by } = roles;
  const used = SINGLE.filter((role) => roles[role] !== undefined);
  return {
    actual: name(roles.actual),
    ...Object.fromEntries(used.map((role) => [role, name(roles[role]!)])),
    ...by.length > 0 && { by: crossed(by.map(name)) },
    ...scores.length === 1 && { score: name(scores[0]) },
    ...scores.length > 1 && { scores: scores.map(name) },
  };
}

/** Several as one: "north, 2025". In quotes, a comma within one cannot make two groups look alike. */
export function crossed(texts: string[]): string {
  if (texts.length === 1) return texts[0];
  return texts.map((text) => /[,"]/.test(text) ? JSON.stringify(text) : text).join(", ");
}

function findColumn(grid: Grid, option: string, name: string, alike: number[]): number {
  const exact = alike.filter((column) => grid.columns[column] === tidy(name));
  const found = (exact.length > 0 ? exact : alike).filter((column) => grid.columns[column] !== "");
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw refusal(grid, {
      code: "unclear-column",
      reason: `there are ${found.length} columns named ${quote(name)}.`,
      remedies: [{ purpose: "choose by number", option, values: found.map((i) => `${i + 1}`) }],
    });
  }
  if (/^[1-9]\d*$/.test(name) && Number(name) <= grid.columns.length) return Number(name) - 1;
  throw refusal(grid, {
    code: "no-such-column",
    reason: `there is no column ${quote(name)}. ${listing(grid)}`,
    remedies: [{ purpose: "choose one of them", option }],
  });
}

const wordsOf = (name: string): string =>
  name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase().split(/[\s_.()-]+/).join(" ").trim();

/** What is left of a name without the word that tells its role. */
function stemOf(name: string, role: keyof typeof USUAL): string | undefined {
  const stem = TELLING[role].exec(wordsOf(name.slice(0, 100)))?.slice(1).join("");
  return stem === undefined || NO_CLASS.test(stem) ? undefined : stem;
}

/** Those of the free columns whose names suggest a role. */
function usual(grid: Grid, role: keyof typeof USUAL, free: number[]): number[] {
  const tests = [
    ...USUAL[role].map((pattern) => (name: string) => pattern.test(foldName(name))),
    (name: string) => stemOf(name, role) !== undefined,
  ];
  return tests.values().map((test) => free.filter((column) => test(grid.columns[column])))
    .find((found) => found.length > 0) ?? [];
}

function onlyOne(grid: Grid, option: keyof typeof USUAL, found: number[]): number {
  if (found.length === 1) return found[0];
  const names = found.map((column) => grid.columns[column]);
  if (found.length > 1) {
    const values = new Set(names).size === names.length ? names : found.map((i) => `${i + 1}`);
    throw refusal(grid, {
      code: "unclear-column",
      reason: `each of the columns ${quoteSome(names)} could hold the ${option} classes.`,
      remedies: [{ purpose: "choose", option, values }],
    });
  }
  const remedies: Remedy[] = grid.columns.some(Boolean)
    ? [{ purpose: "name it", option }]
    : [{ purpose: "name it by number", option, values: [option === "actual" ? "1" : "2"] }];
  if (option === "predicted") remedies.push({ purpose: "use scores instead", option: "score" });
  const reason = `cannot tell which column holds the ${option} classes. ${listing(grid)}`;
  throw refusal(grid, { code: "unclear-column", reason, remedies });
}

function listing({ columns }: Grid): string {
  const names = columns.filter((name) => name !== "");
  return names.length > 0
    ? `The columns are ${quoteSome(names, 20)}.`
    : `There is no header, so the columns go by their numbers, 1 to ${columns.length}.`;
}
