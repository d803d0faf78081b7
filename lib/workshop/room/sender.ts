import { type Progress, PROGRESS_PATH } from "./progress.ts";

/** In milliseconds: between two messages at least and at most, and for the room to answer. */
const [SHORTEST_PAUSE, LONGEST_PAUSE, PATIENCE] = [200, 5000, 5000];

interface Learner {
  progress(): Progress | Promise<Progress>;
  /** As `setTimeout`. */
  later(action: () => void, milliseconds: number): void;
  /** Told after each message whether the room took it. */
  onAnswer?(wasTaken: boolean): void;
}

/**
 * Keeps a room up to date, one message at a time. Nothing waits for it and it throws nothing. It
 * repeats itself every few seconds, which is how a restarted room fills again.
 */
export class Sender {
  /** Whether the room took the last message. */
  isAnswered = true;
  #isBusy = false;
  #hasNews = false;
  #isStopped = false;
  #sent = 0;

  constructor(private origin: string, private learner: Learner) {}

  /** Sends now, or else right after the message that is under way. */
  send(): void {
    if (this.#isStopped) return;
    this.#hasNews = this.#isBusy;
    if (this.#isBusy) return;
    this.#isBusy = true;
    const turn = ++this.#sent;
    this.#post().catch(() => false).then((wasTaken) => {
      this.isAnswered = wasTaken;
      this.learner.later(() => {
        this.#isBusy = false;
        if (this.#hasNews) this.send();
      }, SHORTEST_PAUSE);
      this.learner.later(() => turn === this.#sent && this.send(), LONGEST_PAUSE);
      this.learner.onAnswer?.(wasTaken);
    });
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #post(): Promise<boolean> {
    const response = await fetch(this.origin + PROGRESS_PATH, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(await this.learner.progress()),
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE),
    });
    await response.body?.cancel();
    return response.status === 204;
  }
}
