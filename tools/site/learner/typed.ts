// Between what a learner types into a field and what stands for it in a cell's code. The code is the
// only place where a setting or an answer is kept, so showing or hiding it loses nothing.

const NUMBER = String.raw`(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?`;
const FORMS = new RegExp(String.raw`^([+-]?${NUMBER}) ?(?:(%)|/ ?(${NUMBER}))?$`, "i");

/** Reads 0.75, 0,75, 75% and 3/4. Gives the value and its `code` for a cell, or else a fault. */
export function readNumber(typed: string): { value?: number; code?: string; fault?: string } {
  const text = typed.normalize("NFKC").replace(/[−–]/g, "-").replace("⁄", "/").replace(/\s+/g, " ");
  const [, above, percent, below] = text.trim().match(FORMS) ?? [];
  if (!above) return { fault: "Type a number, such as 4, 0.75, 75% or 3/4." };
  const unclear = [above, below].find((one) => !percent && /^-?[1-9]\d{0,2},\d{3}$/.test(one));
  if (unclear) {
    const readings = ["", "."].map((mark) => unclear.replace(",", mark)).join(" or ");
    return { fault: `${unclear} can be read in two ways. Type ${readings}.` };
  }
  const [top, bottom] = [above, below ?? "1"].map((one) => Number(one.replace(",", ".")));
  // Rounded, since 33.3 / 100 is 0.33299999999999996.
  const value = percent ? Number((top / 100).toPrecision(15)) : top / bottom;
  if (!Number.isFinite(value)) return { fault: "That is not a number that can be calculated." };
  return { value, code: below ? `${top} / ${bottom}` : String(value) };
}

/** The line of an exercise for a value, with its name and type. */
const BLANK = /^ *(?:const|let) (\w+)(?:: (\w+))? = TODO/gm;

/** One `const name: type = TODO;` of an exercise. */
export interface Blank {
  name: string;
  type: string;
  /** The code in its place, or nothing if the learner has rewritten the line. */
  answerIn(source: string): string | undefined;
  fill(source: string, code: string): string;
}

/** None, if the exercise wants more than plain values. */
export function blanksOf(original: string): Blank[] {
  const blanks = [...original.matchAll(BLANK)].map(([, name, type = "number"]): Blank => {
    const line = RegExp(String.raw`^( *(?:const|let) ${name}\b[^=\n]*= *)([^;\n]*);?`, "m");
    return {
      name,
      type,
      answerIn: (source) => source.match(line)?.[2].trim(),
      fill: (source, code) => source.replace(line, (_, start) => `${start}${code};`),
    };
  });
  const code = original.replace(/\/\/.*/g, "");
  const isPlain = !/\bfunction\b|\breturn\b|=>[^]*=>/.test(code) &&
    blanks.length === code.split(/\bTODO\b/).length - 1 &&
    blanks.every(({ type }) => type === "number" || type === "string");
  return isPlain ? blanks : [];
}

/** "learningRate" as "Learning rate". */
export function inWords(name: string): string {
  return name.replaceAll("_", " ")
    .replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (letter) => letter.toUpperCase());
}
