// What a learner sends to a room, from the site or from Jupyter. See docs/room.md.

/** The latest verdict on an exercise, and whether any answer to it has been right. */
export interface Attempt {
  verdict: "correct" | "wrong";
  /** The answer's place among the exercise's known mistakes. */
  mistake?: number;
  passed: boolean;
  /** Every known mistake that has been made, also one that was corrected. */
  made?: number[];
}

/** The later attempt, with what stays of the earlier: a pass, and every mistake. */
export function merged(earlier: Attempt | undefined, later: Attempt): Attempt {
  const both = earlier ? [earlier, later] : [later];
  const made = new Set(both.flatMap(({ made = [], mistake = [] }) => made.concat(mistake)));
  return {
    verdict: later.verdict,
    mistake: later.mistake,
    passed: both.some(({ verdict, passed }) => passed || verdict === "correct"),
    ...made.size > 0 && { made: [...made].sort((a, b) => a - b) },
  };
}

/** All that a learner has done. So a message may be lost or repeated, and the next one mends it. */
export interface Progress {
  learner: string;
  exercises: Record<string, Attempt>;
  /** The first choice at each question. A key is the quiz's name, a slash and a number from 0. */
  quizzes: Record<string, number>;
  /** True while the learner has switched the site's code off. */
  hidesCode?: boolean;
}

/** Where a room takes progress, and where it says that it is a room. */
export const PROGRESS_PATH = "/room/progress";
export const GREETING = "Confusion Lab room";

/** In a notebook's folder. Each notebook has a kernel of its own, and this makes them one learner. */
export const SEAT_FILE = ".room_seat.json";

/** Part of the notice that every learner gets. */
export const HOW_IT_IS_KEPT = "These results, with every mistake, are kept on the instructor's " +
  "computer until the instructor starts a new class.";

/** 128 random bits in hex. A page served over plain http has no crypto.randomUUID. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether this could have come from `randomId`. */
export function isId(value: unknown): value is string {
  return typeof value === "string" && /^[0-9a-f]{32}$/.test(value);
}
