// Slips that can be seen in a learner's code, and of which the language's own error says little.
// This file imports nothing, as the launcher and the site's kernel use it too.

const NAME = String.raw`[\w$.[\]]+`;
const CONDITION = String.raw`(?:\bif\s*\(|&&|\|\|)\s*\(?${NAME}`;
const TEST = String.raw`\.(?:filter|every|some|find\w*)\([\w\s,()]*=>\s*\(?${NAME}`;

const SIGNS: Record<string, string> = {
  "÷": "/",
  "×": "*",
  "·": "*",
  "−": "-",
  "–": "-",
  "≥": ">=",
  "≤": "<=",
  "=<": "<=",
  "≠": "!==",
  "²": " ** 2",
  "“": '"',
  "”": '"',
  "‘": '"',
  "’": '"',
};

/** These may be valid code, so they are looked for only once something has gone wrong. */
const SLIPS: [RegExp, (found: string) => string][] = [
  [
    new RegExp(Object.keys(SIGNS).join("|")),
    (sign) => `The sign ${sign} does not exist in TypeScript. Write ${SIGNS[sign].trim()} instead.`,
  ],
  [
    new RegExp(
      String.raw`(?:${CONDITION}\)?|(?:=>|\breturn)\s*(?:\(${NAME}\)?|${NAME})|\w\])\s*=>`,
    ),
    () => '"At least" is written >=, with the = last. The sign => begins a function.',
  ],
  [
    new RegExp(String.raw`(?:${CONDITION}|${TEST})\s*=(?![=>])`),
    () => "A single = changes a value. To compare two values, write ===.",
  ],
  [
    /(?<![\w$.])\d+(?:\.\d+)?(?:\s*\(|(?![exob]\d|e[+-]|n\b)[a-z])/,
    () => "Multiplication needs a *. Write 2 * (p + r) and 2 * p, not 2(p + r) or 2p.",
  ],
  [/\^/, () => "The sign ^ does not raise to a power in TypeScript. Write x ** 2."],
];

/** These are looked for only in code that cannot be read at all. */
const TYPOS: typeof SLIPS = [
  [/:\s*\d+,\d/, () => "A number has no comma in it. Write 0.1 and 10000, not 0,1 and 10,000."],
  [/\d\s*%\s*[,;)]/, () => "A number has no % after it. Write 90% as 0.9."],
];

/** Safari's messages, and the words in which Deno and Chrome say the same. */
const SAFARI_WORDS: [RegExp, string][] = [
  [/^Can't find variable: (.*)/, "$1 is not defined"],
  [/^Cannot access uninitialized variable\.$/, "Cannot access a variable before initialization"],
  [/^Attempted to assign to readonly property\.$/, "Assignment to constant variable or property."],
  [/^(undefined|null) is not an object \(evaluating/, "Cannot read properties of $1 (evaluating"],
  [/^(.* is not a function)\. \(In .*/s, "$1"],
];

/** An error's message, in the words that the lessons and the advice know. */
export function inCommonWords(message: string): string {
  return SAFARI_WORDS.reduce((text, [theirs, ours]) => text.replace(theirs, ours), message);
}

/** Code without its comments and texts, in which any sign may stand. */
export function bareCode(source: string): string {
  return source.replace(/\/\/.*|\/\*[^]*?\*\/|(["'])(?:\\.|(?!\1).)*\1|`[^`]*`/g, " ");
}

/** Advice on code that gave a wrong answer, or that stopped with `error`, if it shows a known slip. */
export function adviceOnCode(source: string, error?: { name?: string }): string | undefined {
  const code = bareCode(source), isUnreadable = error?.name === "SyntaxError";
  for (const [pattern, advice] of isUnreadable ? [...SLIPS, ...TYPOS] : SLIPS) {
    const found = code.match(pattern);
    if (found) return advice(found[0]);
  }
  if (!isUnreadable) return undefined;
  for (const [open, close] of ["{}", "()", "[]"]) {
    const surplus = code.split(open).length - code.split(close).length;
    if (surplus === 0) continue;
    const [missing, extra] = surplus > 0 ? [close, open] : [open, close];
    return `A ${missing} is missing, or there is an extra ${extra}. Each ${open} needs its ` +
      `${close}. The mistake may be above the line that is shown.`;
  }
}
