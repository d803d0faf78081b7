// A lesson as it was handed out, with the learner's answers put back in.
import { type Cell, exerciseOf, hasTag, joined, type Notebook } from "../notebooks/notebook.ts";
import { gistOf, isBlank, parses, rejoined, sealed } from "./answers.ts";

/** The tag of a text cell that holds an answer which has no place in the lesson. */
export const SET_ASIDE = "set-aside";

export interface Restored {
  text: string;
  /** The exercises whose answers are in their cells. */
  carried: string[];
  /** The answers that now stand as text at the end of the lesson. */
  setAside: { exercise: string; reason: string }[];
}

/** Of several answers to one exercise among `cells`, the first that parses gets its cell. */
export async function restore(
  original: string,
  cells: Cell[],
  isWanted: (exercise: string) => boolean = () => true,
): Promise<Restored> {
  const lesson: Notebook = JSON.parse(original);
  const places = new Map(lesson.cells.filter(exerciseOf).map((cell) => [exerciseOf(cell)!, cell]));
  const carried: string[] = [];
  const setAside: Restored["setAside"] = [];
  const notes = new Set(
    cells.filter((cell) => hasTag(cell, SET_ASIDE)).map(({ source }) => joined(source)),
  );

  for (const { exercise, code } of answersIn(rejoined(cells, lesson.cells), places)) {
    if (!isWanted(exercise)) continue;
    const place = places.get(exercise);
    const source = sealed(code);
    let reason: string;
    if (!place) reason = "this lesson no longer has that exercise";
    else if (carried.includes(exercise)) reason = "you have another answer to it";
    else if (!await parses(source)) reason = "it has a typing mistake that would stop the lesson";
    else {
      Object.assign(place, { source: source.split(/(?<=\n)/), outputs: [], execution_count: null });
      carried.push(exercise);
      continue;
    }
    setAside.push({ exercise, reason });
    notes.add(note(exercise, reason, code));
  }

  lesson.cells.push(...[...notes].map((source, index): Cell => ({
    cell_type: "markdown",
    id: `${SET_ASIDE}-${index + 1}`,
    metadata: { tags: [SET_ASIDE] },
    source,
  })));
  // The fingerprint stays the original's, so the lesson's tests know that it has been worked in.
  const isUntouched = carried.length + notes.size === 0;
  const text = isUntouched ? original : JSON.stringify(lesson, null, 1) + "\n";
  return { text, carried, setAside };
}

/** Each different answer once. A cell that has lost its call of `check` is known by its id. */
function answersIn(cells: Cell[], places: Map<string, Cell>): { exercise: string; code: string }[] {
  const seen = new Set<string>();
  return cells.flatMap((cell) => {
    const byId = [...places].find(([, { id }]) => id !== undefined && id === cell.id)?.[0];
    const named = exerciseOf(cell);
    const exercise = byId !== undefined && !places.has(named!) ? byId : named;
    if (exercise === undefined) return [];
    const blank = joined(places.get(exercise)?.source ?? "");
    const code = joined(cell.source);
    if (isBlank(code, blank) || seen.has(gistOf(code))) return [];
    seen.add(gistOf(code));
    return [{ exercise, code: exercise === byId ? withCheck(code, blank) : code }];
  });
}

/** The code with the blank's call of `check`, if its own was deleted or names another exercise. */
function withCheck(code: string, blank: string): string {
  const line = /^[ \t]*await (?:check|practice)\(.*\);$/m;
  const call = blank.match(line)?.[0];
  const nameIn = (source: string) => exerciseOf({ cell_type: "code", source });
  if (call === undefined || nameIn(code) === nameIn(blank)) return code;
  if (line.test(code)) return code.replace(line, () => call);
  return sealed(code).replace(/\}\);\s*$/, () => `${call}\n});`);
}

function note(exercise: string, reason: string, code: string): string {
  const longestRun = Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  const name = exercise.replace(/[^\p{L}\p{N} -]/gu, "");
  return `**Your answer to "${name}"** was moved here, because ${reason}.\n\n` +
    `${fence}typescript\n${code}\n${fence}`;
}
