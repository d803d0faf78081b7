import { inBackground } from "../../host/runtime.ts";
import { type Progress, PROGRESS_PATH } from "./progress.ts";

/** In milliseconds: between two messages at least and at most, and for the room to answer. */
const [SHORTEST_PAUSE, LONGEST_PAUSE, PATIENCE] = [200, 5000, 5000];

/**
 * Keeps a room up to date from now on, one message at a time. Nothing waits for it and it throws
 * nothing. It repeats itself every few seconds, which is how a restarted room fills again.
 */
export class Sender {
  #news = Promise.withResolvers<void>();
  #isStopped = false;

  /** `onAnswer` is told after each message whether the room took it. */
  constructor(
    private origin: string,
    private progress: () => Progress | Promise<Progress>,
    private onAnswer?: (wasTaken: boolean) => void,
  ) {
    this.#keepSending();
  }

  /** Sends now, or else soon after the message that is under way. */
  send(): void {
    this.#news.resolve();
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #keepSending(): Promise<void> {
    while (!this.#isStopped) {
      const news = this.#news = Promise.withResolvers<void>();
      const wasTaken = await this.#post().catch(() => false);
      if (!this.#isStopped) this.onAnswer?.(wasTaken);
      inBackground(news.resolve, LONGEST_PAUSE);
      await new Promise<void>((resolve) => inBackground(resolve, SHORTEST_PAUSE));
      await news.promise;
    }
  }

  async #post(): Promise<boolean> {
    const response = await fetch(this.origin + PROGRESS_PATH, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(await this.progress()),
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE),
    });
    await response.body?.cancel();
    return response.status === 204;
  }
}
