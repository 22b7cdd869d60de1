const MIN_BYTES = 4096;
const MAX_SPARE = 8;

/** Buffers that go to a worker and come back. A fresh one costs several times more to fill, in page faults. */
export class BufferPool {
  readonly #spare: ArrayBuffer[] = [];

  take(bytes: number): ArrayBuffer {
    const size = Math.max(MIN_BYTES, bytes);
    const index = this.#spare.findIndex(({ byteLength }) => byteLength >= size && byteLength <= size * 2);
    return index < 0 ? new ArrayBuffer(Math.ceil(size / 64) * 72) : this.#spare.splice(index, 1)[0];
  }

  /** The oldest is let go first, so buffers of a size no longer needed do not stay for ever. */
  give(buffer: ArrayBuffer): void {
    if (this.#spare.push(buffer) > MAX_SPARE) this.#spare.shift();
  }
}
