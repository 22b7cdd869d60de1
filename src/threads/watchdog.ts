/**
 * Notices a worker that has died or hangs, for which browsers fire no event. It counts its own ticks and not the
 * clock, so time for which the whole page was frozen is not held against the worker.
 */
export class Watchdog {
  readonly #seconds: number;
  readonly #isWaiting: () => boolean;
  readonly #ping: () => void;
  readonly #onSilence: () => void;
  #timer?: ReturnType<typeof setInterval>;
  #silentTicks = 0;

  constructor(seconds: number, handlers: { isWaiting(): boolean; ping(): void; onSilence(): void }) {
    this.#seconds = seconds;
    this.#isWaiting = handlers.isWaiting;
    this.#ping = handlers.ping;
    this.#onSilence = handlers.onSilence;
  }

  /** Watches for as long as an answer is awaited. */
  start(): void {
    const tickSeconds = Math.min(1, this.#seconds / 4);
    this.#timer ??= setInterval(() => {
      if (!this.#isWaiting()) this.stop();
      else if (++this.#silentTicks * tickSeconds > this.#seconds) this.#onSilence();
      else if (this.#silentTicks === 1) this.#ping();
    }, tickSeconds * 1000);
  }

  heard(): void {
    this.#silentTicks = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#silentTicks = 0;
  }
}
