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
import type { PredictionOptions } from "../options.ts";
import type { Predictions } from "./types.ts";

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
  /** The classes of each further model. */
  against: number[];
  confidence?: number;
  /** Or the scores of each, if the models are compared by those. */
  rivals: number[];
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
  /** Only if an option names it. */
  cluster?: number;
  /** How many columns, from the first, may play a part that no option gives them. */
  width: number;
}

/** A table, and the roles of its columns. */
export interface Layout {
  readonly grid: Grid;
  readonly roles: Readonly<Roles>;
}

/** What every step is told, and where it reports. No step hands anything to another through it. */
export interface Job extends Layout {
  readonly options: Readonly<PredictionOptions>;
  readonly objections: Objections;
}

/** The columns of classes, the truth first. */
export function classColumns({ actual, predicted, against }: Roles): number[] {
  return present(actual, predicted, ...against);
}

/** Whether there are several models. */
export function isComparison({ against, rivals }: Roles): boolean {
  return against.length + rivals.length > 0;
}

/** The columns of numbers. */
export function numberColumns({ scores, rivals, confidence, weight, count }: Roles): number[] {
  return present(...scores, ...rivals, confidence, weight, count);
}

/** The columns whose values enter the figures. */
export function usedColumns(roles: Roles): number[] {
  return present(...classColumns(roles), ...numberColumns(roles), ...roles.by, roles.id);
}

/** Those of some columns that are used, each once. */
export function present(...columns: (number | undefined)[]): number[] {
  return [...new Set(columns)].filter((column) => column !== undefined);
}

/** The names that may stand in the header. */
export function wantedNames(options: PredictionOptions): Expectation {
  const { actual, predicted } = options;
  const named = ([...SINGLE, "score", "scores", "by", "show", "cluster", "secondId"] as const)
    .flatMap((option) => namesIn(options, option)).filter((name) => !isNumber(name));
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

type Naming = typeof SINGLE[number] | "score" | "scores" | "by" | "show" | "cluster" | "secondId";

/** The columns that an option names. */
function namesIn(options: PredictionOptions, option: Naming): string[] {
  const isNone = (option === "count" || option === "cluster") && options[option] === "none";
  return isNone ? [] : [options[option] ?? []].flat();
}

/**
 * Finds the columns that the options name, and the label columns that they leave out. Of a joined
 * table, some roles are `given`, and only the first file's `width` is searched for usual names.
 */
export function chooseColumns(
  grid: Grid,
  options: PredictionOptions,
  given: Partial<Roles> = {},
  width: number = grid.columns.length,
): Roles {
  const objections = new Objections(grid), taken = new Map<number, string>();
  const folded = foldedNames(grid);
  const find = (option: Naming): number[] =>
    namesIn(options, option).map((name) =>
      objections.attempt(() => findColumn(grid, option, name, [], folded)) ?? -1
    );
  const take = (option: Naming): number[] =>
    find(option).map((column) => {
      if (column >= 0 && taken.has(column)) {
        objections.add({
          code: "column-used-twice",
          reason: `${columnName(grid, column)} is given twice, but each role needs its own column.`,
          remedies: [...new Set([taken.get(column)!, option])]
            .map((option) => ({ purpose: "choose another", option })),
        });
      }
      taken.set(column, option);
      return column;
    });
  // Beside one score, the second model's column holds scores too.
  const hasRival = options.score !== undefined && options.predicted === undefined;
  const taking = SINGLE.map((option) =>
    [option === "against" && hasRival ? "rivals" : option, option] as const
  ).map(([role, option]) => {
    const columns = role in given ? [] : take(option);
    return [role, option === "against" ? columns : columns[0]];
  });
  const named: Omit<Roles, "actual"> = {
    against: [],
    rivals: [],
    ...Object.fromEntries(taking),
    ...given,
    scores: present(...take("score"), ...take("scores")),
    // Grouping by a label column, or showing one, is a fair wish; any other double use is a slip.
    by: present(...find("by")),
    shown: present(...find("show")),
    cluster: find("cluster")[0],
    width,
  };

  const found = candidates(grid, [...Array(width).keys()].filter((one) => !taken.has(one)), named);
  const choose = (role: keyof typeof USUAL): number =>
    objections.attempt(() => onlyOne(grid, role, found[role]))!;
  const actual = choose("actual");
  const model = named.scores.length > 0 && named.predicted === undefined
    ? {
      witness: found.predicted.length === 1 && named.rivals.length === 0
        ? found.predicted[0]
        : undefined,
    }
    : { predicted: choose("predicted") };
  objections.raise();
  return { ...named, actual, ...model };
}

/** One column of a further file, by its name or else by a usual one. `option` names it there. */
export function usualColumn(
  grid: Grid,
  role: keyof typeof USUAL,
  name?: string,
  option: string = role,
): number {
  if (name !== undefined) return findColumn(grid, option, name);
  return onlyOne(grid, role, candidates(grid, [...grid.columns.keys()], {})[role], option);
}

/** The columns that may hold the truth, and those that may hold the model's classes. */
export function candidates(
  grid: Grid,
  free: number[],
  named: Partial<Roles>,
): Record<keyof typeof USUAL, number[]> {
  const [actual, predicted] = (["actual", "predicted"] as const)
    .map((role) =>
      named[role] === undefined
        ? suggestedAs(grid, role, free).find((some) => some.length > 0) ?? []
        : [named[role]]
    );
  if (actual.length > 0 || predicted.length !== 1) return { actual, predicted };
  // "Churn" beside "Predicted Churn".
  const stem = stemOf(grid.columns[predicted[0]] ?? "", "predicted");
  return { actual: free.filter((column) => wordsOf(grid.columns[column]) === stem), predicted };
}

/** The names of the columns that are used. */
export function namesOf({ grid, roles }: Layout, cluster?: number): Predictions["columns"] {
  const name = (column: number): string => nameOrNumber(grid, column), { scores, by } = roles;
  const one = { ...roles, against: roles.against[0] ?? roles.rivals[0] };
  const used = SINGLE.filter((role) => one[role] !== undefined);
  return {
    actual: name(roles.actual),
    ...Object.fromEntries(used.map((role) => [role, name(one[role]!)])),
    ...cluster !== undefined && { cluster: name(cluster) },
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

function foldedNames({ columns }: Grid): Map<string, number[]> {
  return Map.groupBy(columns.keys(), (column) => foldName(columns[column]));
}

/** The column of this name or number. If there is none, the `likely` names are offered. */
export function findColumn(
  grid: Grid,
  option: string,
  name: string,
  likely: string[] = [],
  folded = foldedNames(grid),
): number {
  const alike = folded.get(foldName(name)) ?? [];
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
    remedies: [{
      purpose: "choose one of them",
      option,
      ...likely.length > 0 && { values: likely },
    }],
  });
}

const wordsOf = (name: string): string =>
  name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase().split(/[\s_.()-]+/).join(" ").trim();

/** What is left of a name without the word that tells its role. */
function stemOf(name: string, role: keyof typeof USUAL): string | undefined {
  const stem = TELLING[role].exec(wordsOf(name.slice(0, 100)))?.slice(1).join("");
  return stem === undefined || NO_CLASS.test(stem) ? undefined : stem;
}

/** The columns whose names suggest a role: those with the most usual names, then two more ranks. */
export function suggestedAs(
  { columns }: Pick<Grid, "columns">,
  role: keyof typeof USUAL,
  among: number[] = [...columns.keys()],
): number[][] {
  return [
    ...USUAL[role].map((pattern) => (name: string) => pattern.test(foldName(name))),
    (name: string) => stemOf(name, role) !== undefined,
  ].map((test) => among.filter((column) => test(columns[column])));
}

function onlyOne(
  grid: Grid,
  role: keyof typeof USUAL,
  found: number[],
  option: string = role,
): number {
  if (found.length === 1) return found[0];
  const names = found.map((column) => grid.columns[column]);
  if (found.length > 1) {
    const values = new Set(names).size === names.length ? names : found.map((i) => `${i + 1}`);
    throw refusal(grid, {
      code: "unclear-column",
      reason: `each of the columns ${quoteSome(names)} could hold the ${role} classes.`,
      remedies: [{ purpose: "choose", option, values }],
    });
  }
  const remedies: Remedy[] = grid.columns.some(Boolean)
    ? [{ purpose: "name it", option }]
    : [{ purpose: "name it by number", option, values: [option === "actual" ? "1" : "2"] }];
  if (option === "predicted") remedies.push({ purpose: "use scores instead", option: "score" });
  if (role === "actual") remedies.push({ purpose: "take them from another file", option: "truth" });
  const reason = `cannot tell which column holds the ${role} classes. ${listing(grid)}`;
  throw refusal(grid, { code: "unclear-column", reason, remedies });
}

function listing({ columns }: Grid): string {
  const names = columns.filter((name) => name !== "");
  return names.length > 0
    ? `The columns are ${quoteSome(names, 20)}.`
    : `There is no header, so the columns are named by their numbers, 1 to ${columns.length}.`;
}
