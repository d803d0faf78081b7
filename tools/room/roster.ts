import { type Progress, withAttempts } from "../../lib/workshop/room/progress.ts";
import { own, type Results, type Task } from "./message.ts";
import type { Class, ResultsFile } from "./results_file.ts";

export const MOST_LEARNERS = 500;

/** A hidden tab may be woken only once a minute, so a learner is away after twice that. */
const AWAY_AFTER = 120_000;

/** How the room is doing at one task. */
export interface Row extends Pick<Task, "lesson" | "kind" | "title"> {
  passed: number;
  tried: number;
  /** Without those who hide the code, if the task needs it. */
  notBegun: number;
  /** Among those who have tried and not passed, the commonest first. */
  mistakes: { count: number; text: string }[];
  /** How many have ever made each mistake, and for how many it is among `mistakes` still. */
  made: { count: number; text: string; still: number }[];
}

export interface Summary {
  learners: number;
  away: number;
  withoutCode: number;
  isFull: boolean;
  /** Why the results could not be written to the disk. */
  unsaved?: string;
  /** The lesson that most of those present last answered in. */
  current: number;
  rows: Row[];
}

/** Who is in the class, and all that they have done. `now` is in milliseconds. */
export class Roster {
  #learners: Map<string, Class[string]>;
  /** When each was last heard. It is not stored, so after a restart all are away until they send. */
  #heard = new Map<string, number>();
  #unsaved?: string;

  constructor(private tasks: Task[], private file: Pick<ResultsFile, "learners" | "save">) {
    this.#learners = new Map(Object.entries(file.learners));
  }

  /** Adds to what is known of a learner, and stores it. False if there is no seat for a new one. */
  async hear({ learner, exercises, quizzes, hidesCode }: Progress, now: number): Promise<boolean> {
    if (!this.#learners.has(learner)) {
      this.#dropOnlookers(now);
      if (this.#learners.size >= MOST_LEARNERS) return false;
    }
    const before = this.#learners.get(learner) ?? { exercises: {}, quizzes: {} };
    const after = {
      exercises: withAttempts(before.exercises, Object.entries(exercises)),
      quizzes: { ...quizzes, ...before.quizzes }, // the first choice stands
    };
    const news = this.tasks.findLast((task) =>
      JSON.stringify(standingAt(task, after)) !== JSON.stringify(standingAt(task, before))
    );
    this.#learners.set(learner, { ...after, hidesCode, latest: news?.key ?? before.latest });
    this.#heard.set(learner, now);
    const hasSwitched = before.latest !== undefined && hidesCode !== before.hidesCode;
    if (news || hasSwitched || this.#unsaved) await this.#save();
    return true;
  }

  /** Forgets everyone, on the disk too. */
  async startNewClass(): Promise<void> {
    this.#learners.clear();
    this.#heard.clear();
    await this.#save();
  }

  summary(now: number): Summary {
    this.#dropOnlookers(now);
    const all = [...this.#learners.values()];
    const present = [...this.#learners].flatMap(([id, one]) => this.#isAway(id, now) ? [] : [one]);
    const lessons = (present.length > 0 ? present : all)
      .map(({ latest }) => this.tasks.find(({ key }) => key === latest)?.lesson);
    return {
      learners: all.length,
      away: all.length - present.length,
      withoutCode: all.filter(({ hidesCode }) => hidesCode).length,
      isFull: all.length >= MOST_LEARNERS,
      unsaved: this.#unsaved,
      current: commonest(lessons)[0]?.value ?? this.tasks[0]?.lesson ?? 0,
      rows: this.tasks.map((task) => rowOf(task, all)),
    };
  }

  #isAway(learner: string, now: number): boolean {
    return now - (this.#heard.get(learner) ?? -Infinity) >= AWAY_AFTER;
  }

  /** Someone who only looked in, as with a phone, would stay "not begun" all day. */
  #dropOnlookers(now: number): void {
    for (const [id, { latest }] of this.#learners) {
      if (latest !== undefined || !this.#isAway(id, now)) continue;
      this.#learners.delete(id);
      this.#heard.delete(id);
    }
  }

  /** A full disk must not stop the class. The board says so, and each message tries again. */
  async #save(): Promise<void> {
    this.#unsaved = await this.file.save(() => Object.fromEntries(this.#learners))
      .then(() => undefined, (error) => error.message);
  }
}

/** How far a learner is with a task, in the same terms for an exercise and for a question. */
function standingAt(
  { kind, key, right }: Task,
  { exercises, quizzes }: Results,
): { passed: boolean; mistake?: number; made?: number[] } | undefined {
  if (kind === "exercise") return own(exercises, key);
  const choice = own(quizzes, key);
  if (choice === undefined) return undefined;
  return choice === right ? { passed: true } : { passed: false, mistake: choice, made: [choice] };
}

function rowOf(task: Task, learners: Results[]): Row {
  const standings = learners.flatMap((one) => standingAt(task, one) ?? []);
  const stuck = standings.filter(({ passed }) => !passed);
  const made = commonest(standings.flatMap(({ made = [] }) => made))
    // A stored result may name a mistake that the instructor has removed since.
    .filter(({ value }) => value < task.mistakes.length)
    .map(({ value, count }) => ({
      count,
      text: task.mistakes[value],
      still: stuck.filter(({ mistake }) => mistake === value).length,
    }));
  return {
    lesson: task.lesson,
    kind: task.kind,
    title: task.title,
    passed: standings.length - stuck.length,
    tried: stuck.length,
    notBegun:
      learners.filter((one) => !standingAt(task, one) && !(task.needsCode && one.hidesCode)).length,
    mistakes: made.filter(({ still }) => still > 0).sort((a, b) => b.still - a.still)
      .map(({ still, text }) => ({ count: still, text })),
    made,
  };
}

/** Counts the numbers among the values. Of two that are as common, the lower comes first. */
function commonest(values: unknown[]): { value: number; count: number }[] {
  const groups = Map.groupBy(values.filter((value) => typeof value === "number"), (value) => value);
  return [...groups].map(([value, { length }]) => ({ value, count: length }))
    .sort((a, b) => b.count - a.count || a.value - b.value);
}
