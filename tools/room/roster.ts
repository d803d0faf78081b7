// Who is in the class, what they have done, and the counts that the board shows.
import { type Results, standingAt, type Task, withAnswer } from "./tasks.ts";
import type { ResultsFile } from "./storage.ts";

export const MOST_LEARNERS = 500;

/** A hidden tab may be woken only once a minute, so a learner is away after twice that. */
const AWAY_AFTER = 120_000;

/** How the room is doing at one task. */
export interface Row extends Pick<Task, "lesson" | "kind" | "title"> {
  /** Without those who hide the code, if the task needs it and they have not begun. */
  learners: number;
  passed: number;
  tried: number;
  notBegun: number;
  /** How many have ever made each mistake, and how many made it last and have not passed. */
  made: { count: number; text: string; still: number }[];
  /** Those of them at which learners are still stuck, the commonest first. */
  mistakes: Row["made"];
}

/** What the board draws. */
export interface Summary {
  learners: number;
  away: number;
  withoutCode: number;
  isFull: boolean;
  /** Why the results could not be written to the disk. */
  unsaved?: string;
  /** Their titles. */
  lessons: string[];
  /** The lesson that most of those present last answered in. */
  current: number;
  rows: Row[];
}

export class Roster {
  /** When each was last heard. It is not stored, so after a restart all are away until they send. */
  #heard = new Map<string, number>();
  #unsaved?: string;

  constructor(
    private titles: string[],
    private tasks: Task[],
    private file: ResultsFile,
    readonly now: () => number = Date.now,
  ) {}

  /** Adds to what is known of a learner, and stores it. False if there is no seat for a new one. */
  async hear(id: string, message: Results): Promise<boolean> {
    const { learners } = this.file;
    if (!learners.has(id)) this.#dropOnlookers();
    if (!learners.has(id) && learners.size >= MOST_LEARNERS) return false;
    const before = learners.get(id) ?? { exercises: {}, quizzes: {} };
    const after = this.tasks.reduce((known, task) => withAnswer(known, task, message), before);
    const hidesCode = message.hidesCode === true || undefined;
    learners.set(id, { ...after, hidesCode });
    this.#heard.set(id, this.now());
    const hasSwitched = before.latest !== undefined && hidesCode !== before.hidesCode;
    if (after !== before || hasSwitched || this.#unsaved) await this.#save();
    return true;
  }

  /** Forgets everyone, on the disk too. */
  async startNewClass(): Promise<void> {
    this.file.learners.clear();
    this.#heard.clear();
    await this.#save();
  }

  summary(): Summary {
    this.#dropOnlookers();
    const all = [...this.file.learners.values()];
    const present = [...this.file.learners].flatMap(([id, one]) => this.#isAway(id) ? [] : one);
    const lessons = (present.length > 0 ? present : all)
      .flatMap(({ latest }) => this.tasks.find(({ key }) => key === latest)?.lesson ?? []);
    const votes = this.titles.map((_, lesson) => lessons.filter((one) => one === lesson).length);
    return {
      learners: all.length,
      away: all.length - present.length,
      withoutCode: all.filter(({ hidesCode }) => hidesCode).length,
      isFull: all.length >= MOST_LEARNERS,
      unsaved: this.#unsaved,
      lessons: this.titles,
      current: lessons.length > 0 ? votes.indexOf(Math.max(...votes)) : this.tasks[0]?.lesson ?? 0,
      rows: this.tasks.map((task) => rowOf(task, all)),
    };
  }

  #isAway(id: string): boolean {
    return this.now() - (this.#heard.get(id) ?? -Infinity) >= AWAY_AFTER;
  }

  /** Someone who only looked in, as with a phone, would stay "not begun" all day. */
  #dropOnlookers(): void {
    for (const [id, { latest }] of this.file.learners) {
      if (!this.#isAway(id)) continue;
      this.#heard.delete(id);
      if (latest === undefined) this.file.learners.delete(id);
    }
  }

  /** A full disk must not stop the class. The board says so, and each message tries again. */
  async #save(): Promise<void> {
    this.#unsaved = await this.file.save().then(() => undefined, (error) => error.message);
  }
}

function rowOf(task: Task, all: Results[]): Row {
  const { lesson, kind, title, needsCode } = task;
  const standings = all.flatMap((one) => standingAt(task, one) ?? []);
  const stuck = standings.filter(({ passed }) => !passed);
  const isAsked = (one: Results): boolean => !(needsCode && one.hidesCode);
  const notBegun = all.filter((one) => isAsked(one) && !standingAt(task, one)).length;
  const made = task.mistakes.map((text, index) => ({
    count: standings.filter(({ made }) => made?.includes(index)).length,
    text,
    still: stuck.filter(({ mistake }) => mistake === index).length,
  })).filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  const mistakes = made.filter(({ still }) => still > 0).sort((a, b) => b.still - a.still);
  const tried = stuck.length, passed = standings.length - tried;
  const learners = standings.length + notBegun;
  return { lesson, kind, title, learners, passed, tried, notBegun, made, mistakes };
}
