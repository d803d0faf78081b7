/** How one contestant is run. Each run is a process of its own. */
export type Runs =
  & { language: "deno" | "python"; processes: number }
  & (
    /** A function of tasks.ts or peers.py, called `calls` times and timed from inside. */
    | { task: string; calls: number }
    /** A whole command, timed from outside. `read` finds the answer in what it prints. */
    | { command: string[]; read: (output: string) => number[] }
  );

export interface Peer {
  name: string;
  runs: Runs;
  /** The peer's time divided by ours should be at least this. */
  target?: number;
  /** A yardstick that computes something else. */
  answerless?: true;
}

export interface Row {
  name: string;
  work: string;
  prepare?: () => Promise<unknown>;
  ours: Runs;
  peers: Peer[];
  /** Our peak memory should be under this. */
  megabytes?: number;
  /** How far two answers may differ. */
  within: number;
}
