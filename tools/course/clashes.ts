// Verdicts and files go by their names alone, so in a course a name must mean one thing.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EXERCISES, PRACTICE, QUIZZES } from "../../lib/workshop/lessons.ts";
import { ROOT } from "../project.ts";
import type { Lesson } from "./lesson.ts";
import type { Use } from "./rehearsal.ts";

/** A sentence for each name that means two things. */
export function clashesIn(lessons: Lesson[]): string[] {
  return [
    ...nameClashes(
      "exercise",
      { ...EXERCISES, ...PRACTICE },
      lessons,
      ({ exercises }) => exercises,
    ),
    ...nameClashes("quiz", QUIZZES, lessons, ({ quizzes }) => quizzes),
    ...fileClashes(lessons),
  ];
}

function nameClashes(
  kind: string,
  builtIn: object,
  lessons: Lesson[],
  usesOf: (lesson: Lesson) => Use<{ name: string }>[],
): string[] {
  const own = lessons.flatMap((lesson) =>
    usesOf(lesson).filter(({ gist }) => gist)
      .map((use) => ({ ...use, place: `${lesson.name}.ipynb, cell ${use.cell + 1}` }))
  );
  return [...Map.groupBy(own, ({ entry }) => entry.name)].flatMap(([name, [first, ...others]]) => {
    const subject = `The ${kind} "${name}" in ${first.place}`;
    if (Object.hasOwn(builtIn, name)) {
      return `${subject} has the name of one of the workshop's. Choose another.`;
    }
    const other = others.find(({ gist }) => gist !== first.gist);
    return other ? `${subject} has the name of another, in ${other.place}. Rename one.` : [];
  });
}

function fileClashes(lessons: Lesson[]): string[] {
  const own = lessons.flatMap(({ files }) => [...files]);
  const ours = own.map(([name]) => [name, join(ROOT, name)])
    .filter(([name, path]) => name.startsWith("data/") && existsSync(path));
  const files = [...own, ...ours];
  return [...Map.groupBy(files, ([name]) => name).values()].flatMap(([[, first], ...others]) => {
    const other = others.find(([, path]) => !readFileSync(path).equals(readFileSync(first)));
    return other ? `${first} and ${other[1]} would be one file in the site. Rename one.` : [];
  });
}
