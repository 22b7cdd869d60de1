/** Counts the frames that a stage has handed on and that the next has not finished. */
export class Lead {
  readonly #allowed: number;
  #frames = 0;
  #wake?: () => void;

  constructor(allowed: number) {
    this.#allowed = allowed;
  }

  /** For a frame just handed on. Resolves when the next stage is no more than the allowed number behind. */
  add(): Promise<void> | undefined {
    if (++this.#frames <= this.#allowed) return undefined;
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  readonly finishOne = (): void => {
    if (--this.#frames <= this.#allowed) this.#wake?.();
  };
}
