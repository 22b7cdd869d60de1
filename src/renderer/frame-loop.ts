/** After a pause, such as a hidden tab, the game takes one short step and not one giant leap. */
const MAX_DELTA_SECONDS = 0.1;

/** Calls `frame` on each animation frame until it is stopped. A frame that throws does not stop it. */
export class FrameLoop {
  #request = 0;
  #previous?: number;
  readonly #frame: (deltaSeconds: number) => void;

  readonly #mustWait: () => boolean;

  /** An animation frame is skipped if `mustWait`, and its time goes to the next. */
  constructor(frame: (deltaSeconds: number) => void, mustWait: () => boolean) {
    this.#mustWait = mustWait;
    this.#frame = frame;
    this.#request = requestAnimationFrame(this.#tick);
  }

  stop(): void {
    cancelAnimationFrame(this.#request);
  }

  readonly #tick = (now: number): void => {
    this.#request = requestAnimationFrame(this.#tick);
    if (this.#mustWait()) return;
    const deltaSeconds = Math.min(MAX_DELTA_SECONDS, (now - (this.#previous ?? now)) / 1000);
    this.#previous = now;
    this.#frame(deltaSeconds);
  };
}
