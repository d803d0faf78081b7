// What to say about slips of the language, as opposed to mistakes about metrics.
import { adviceOnCode, inCommonWords } from "./slips.ts";
import { agree, decimalsOf, itemsOf, kindOf, nearlyEqual, written } from "./values.ts";

const FROM_PYTHON = new Map([
  ["len", "list.length"],
  ["max", "Math.max(...list)"],
  ["min", "Math.min(...list)"],
  ["abs", "Math.abs(x)"],
  ["round", "Math.round(x)"],
  ["int", "Number(x)"],
  ["float", "Number(x)"],
  ["sum", "a loop that adds to a total"],
  ["range", "for (let i = 0; i < n; i++)"],
  ["zip", "for (let i = 0; i < list.length; i++)"],
  ["print", "await show(x)"],
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);

const TO_FIX_A_KIND: Record<string, string> = {
  "text for a number": "Write numbers without quotes. toFixed() gives text too.",
  "a list for a number": "If you meant the list's size, that is its .length.",
  "a function for a number": "To call a function, put brackets after its name.",
  "a bigint for a number": "Leave out the n after the digits.",
  "true or false for a number": "condition ? 1 : 0 turns it into a number.",
};

export const NOT_A_NUMBER =
  'NaN means "not a number". It is the result of 0 / 0, or of arithmetic with a value that is not a number.';

/** What a learner's code threw, without the stack. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? inCommonWords(error.message) : written(error);
}

/** Advice on an error that a learner's code threw. */
export function adviceOnError(error: unknown, code: string): string {
  const cause = causeOf(error);
  const unknownName = cause.match(/^(\S+) is not defined/)?.[1];
  if (unknownName) {
    return FROM_PYTHON.has(unknownName)
      ? `${unknownName} is Python. Here, write ${FROM_PYTHON.get(unknownName)}.`
      : "Check that name's spelling. If it is a new name, put const or let before it. If it is " +
        "one of the lesson's, run the cells above.";
  }
  const slip = adviceOnCode(code);
  if (slip) return slip;
  if (/before initialization/.test(cause)) {
    return "You can use a name only after the line that declares it.";
  }
  if (/to const/.test(cause)) return "To change a variable, declare it here with let.";
  if (/of undefined|is undefined/.test(cause)) {
    return "A value in that line is undefined. The items of a list are numbered from [0] to [length - 1].";
  }
  return "Fix the error, and run the cell again.";
}

/** Advice on an answer that is the wrong sort of thing, if it is. */
export function adviceOnKind(given: unknown, wanted: unknown): string | undefined {
  const [is, shouldBe] = [kindOf(given), kindOf(wanted)];
  if (is === shouldBe) return undefined;
  const remedy = TO_FIX_A_KIND[`${is} for ${shouldBe}`] ?? "";
  return `That is ${is}, but the answer must be ${shouldBe}. ${remedy}`.trim();
}

/**
 * Advice on a function's wrong results, which match no known mistake. It states only what the
 * results show, and puts a guess at the cause as a question.
 */
export function adviceOnResults(
  outcomes: readonly { result?: unknown; wanted: unknown }[],
  isSteady: boolean,
): string | undefined {
  const failed = outcomes.filter(({ result, wanted }) => !agree(result, wanted));
  const { result, wanted } = failed[0];
  const allAre = (near: (given: number, wanted: number) => boolean): boolean =>
    outcomes.every(({ result, wanted }) => agree(result, wanted, near));

  if (result === undefined) {
    return outcomes.every(({ result }) => result === undefined)
      ? "Your function returns nothing. Is the word return missing?"
      : "Your function returns nothing for this input. Does every branch of your code end with a return?";
  }
  if (itemsOf(result)?.includes(undefined)) {
    return "The list has undefined in it. An arrow function with { } needs the word return.";
  }
  if (itemsOf(result)?.some((item) => item instanceof Promise)) {
    return "The list has promises in it. Remove async from the function that makes its items.";
  }
  const kind = adviceOnKind(result, wanted);
  if (kind) return kind;
  if (!isSteady) {
    return "Your function gives a different result when it gets the same input again. Does it add to a " +
      "variable that is declared outside it?";
  }
  if (outcomes.every(({ result }) => Number.isNaN(result))) {
    return `${NOT_A_NUMBER} Check that you loop with of (not in), stay within a list's length, ` +
      "spread a list as in Math.max(...list), and spell each field correctly.";
  }
  if (Number.isNaN(result)) return NOT_A_NUMBER;
  if (outcomes.every((other) => agree(other.result, result))) {
    return "Your function gave that for every input that was tried. Does it use its own " +
      "parameters, and not a number or a name from another cell?";
  }
  if (allAre((given, wanted) => nearlyEqual(given / 100, wanted))) {
    return "Your results are 100 times too large. Return a number from 0 to 1, not a percentage.";
  }
  const decimals = Math.max(
    ...failed.map(({ result }) => typeof result === "number" ? decimalsOf(result) : Infinity),
  );
  const unit = 10 ** -decimals;
  if (decimals > 0 && decimals < 7 && allAre((given, wanted) => Math.abs(given - wanted) < unit)) {
    return "Your results are right, but rounded. Return them without rounding.";
  }
  return undefined;
}
