import { Block } from './heap.ts';
import type { Kernels } from './kernels.ts';
import { u8 } from './views.ts';

/** One reader's dirty set: a byte for each row of a table. Every reader has its own, so none eats another's changes. */
export class Marks extends Block {
  /** Every bit that is set on some row; 0 means that there is nothing to do. */
  union = 0;

  /** Both must have room for `rows`. */
  add(kernels: Kernels, other: Marks, rows: number): void {
    if (other.union === 0) return;
    kernels.mergeMarks(other.address, this.address, rows);
    this.union |= other.union;
  }

  clear(): void {
    if (this.union !== 0) u8.fill(0, this.address, this.address + this.bytes);
    this.union = 0;
  }
}
