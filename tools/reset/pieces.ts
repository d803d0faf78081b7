// An answer may lie in several cells: its own was split, or a helper stands in a cell above it.
import { type Cell, exerciseOf, hasTag, joined } from "../notebooks/notebook.ts";
import { isBlank } from "./answers.ts";

const STRING_OR_COMMENT = /(["'])(?:\\.|(?!\1).)*\1|\/\/.*|\/\*[^]*?\*\//g;
const DECLARATION =
  /\b(?:const|let|var|function|class|type|interface|import)\s+([\w$]+|[{[][^=;]*?[}\]])/g;

const bare = (code: string): string => code.replace(STRING_OR_COMMENT, "");
const namesIn = (code: string): string[] => code.match(/(?<![\w$]|\w\.)[a-z_$][\w$]*/gi) ?? [];

/** How many more brackets the code opens than it closes. */
export function openBrackets(code: string): number {
  return bare(code).split(/[([{]/).length - bare(code).split(/[)\]}]/).length;
}

export function declaredIn(code: string): string[] {
  return [...bare(code).matchAll(DECLARATION)].flatMap(([, names]) => namesIn(names));
}

/** The names that the code uses and does not declare. */
export function neededBy(code: string): string[] {
  const declared = declaredIn(code);
  return namesIn(bare(code)).filter((name) => !declared.includes(name));
}

/** The cells, with each answer's pieces in one. `lesson` has the cells that were handed out. */
export function rejoined(cells: Cell[], lesson: Cell[]): Cell[] {
  const given = lesson.filter((cell) => !exerciseOf(cell));
  const mayBePiece = (cell?: Cell): boolean =>
    cell?.cell_type === "code" && !exerciseOf(cell) &&
    !given.some(({ id, source }) => id && id === cell.id || joined(source) === joined(cell.source));

  const all = [...cells];
  const codeOf = (first: number, last: number): string =>
    all.slice(first, last + 1).map(({ source }) => joined(source)).join("\n");
  for (let at = 0; at < all.length; at++) {
    const exercise = exerciseOf(all[at]);
    const place = lesson.find((cell) => exerciseOf(cell) === exercise);
    if (!exercise || isBlank(codeOf(at, at), joined(place?.source ?? ""))) continue;
    let [first, last] = [at, at];
    for (let above = at - 1; mayBePiece(all[above]); above--) {
      const [code, other] = [codeOf(first, at), codeOf(above, above)];
      // JupyterLab gives each piece the tags of the whole.
      const isPiece = openBrackets(code) < 0 || hasTag(all[above], "exercise") ||
        /\bexercise\(/.test(other) && openBrackets(other) > 0 ||
        neededBy(code).some((name) => declaredIn(other).includes(name));
      if (isPiece) first = above;
    }
    while (openBrackets(codeOf(first, last)) > 0 && mayBePiece(all[last + 1])) last++;
    const { id } = all.slice(first, last + 1).find(({ id }) => id === place?.id) ?? all[at];
    all.splice(first, last - first + 1, { ...all[at], id, source: codeOf(first, last) });
    at = first;
  }
  return all;
}
