// The changed rows of a table, packed for its mirror on another thread. In 32-bit words:
//
//   the table's rows, the number of pages, then for each page with changes:
//     its first row, how many of its rows follow, the union of their dirt, and then
//       a crowded page (all its rows): its dirt, and whole columns
//       any other: each row's lane with its dirt above it, and those rows' cells, column by column
//
// Only the columns that the union names are sent, so a sprite that moves costs its position and not its row.

import { DIRT, PAGE_ROWS } from '../../assembly/layout/pages.ts';
import type { Kernels } from '../core/kernels.ts';
import type { Marks } from '../core/marks.ts';
import type { Column, Table } from '../core/table.ts';
import { i32, u8 } from '../core/views.ts';

const HEADER_WORDS = 2;
const PAGE_HEADER_WORDS = 3;
const DIRT_WORDS = PAGE_ROWS / 4;
/** From here on, copying whole columns is quicker than picking out cells. */
const CROWDED_ROWS = PAGE_ROWS / 4;

/** What one union of dirt sends. */
interface Selection {
  readonly columns: readonly Column[];
  readonly rowWords: number;
  /** Word offsets in a page. Neighbouring columns are joined, padding and all, to be copied in one go. */
  readonly spans: readonly (readonly [start: number, end: number])[];
  readonly spanWords: number;
}

function select(table: Table, union: number): Selection {
  const columns = table.layout.columns.filter(({ dirt }) => (dirt & union) !== 0);
  const spans: [number, number][] = [];
  for (const { offset, width } of columns) {
    const [start, end] = [offset / 4, (offset + width * PAGE_ROWS) / 4];
    const last = spans.at(-1);
    if (last && start >= last[1] && start - last[1] < DIRT_WORDS) last[1] = end;
    else spans.push([start, end]);
  }
  const rowWords = columns.reduce((sum, { width }) => sum + width / 4, 1);
  return { columns, rowWords, spans, spanWords: spans.reduce((sum, [start, end]) => sum + end - start, DIRT_WORDS) };
}

export class RowPackets {
  readonly #table: Table;
  readonly #kernels: Kernels;
  readonly #selections: Selection[] = [];
  /** The page headers of the packet last measured. */
  readonly #plan: number[] = [];
  #planLength = 0;

  constructor(table: Table, kernels: Kernels) {
    this.#table = table;
    this.#kernels = kernels;
  }

  /** The bytes that `pack` will need for these marks. */
  measure(marks: Marks): number {
    let words = HEADER_WORDS;
    this.#planLength = 0;
    for (let first = 0; first < this.#table.capacity; first += PAGE_ROWS) {
      const union = this.#kernels.unionOfMarks(marks.address + first, PAGE_ROWS);
      if (union === 0) continue;
      const count = this.#kernels.countMarks(marks.address + first, PAGE_ROWS, union);
      const { rowWords, spanWords } = this.#select(union);
      this.#plan[this.#planLength++] = first;
      this.#plan[this.#planLength++] = count < CROWDED_ROWS ? count : PAGE_ROWS;
      this.#plan[this.#planLength++] = union;
      words += PAGE_HEADER_WORDS + (count < CROWDED_ROWS ? count * rowWords : spanWords);
    }
    return words * 4;
  }

  /** `marks` must be the ones last measured. */
  pack(marks: Marks, buffer: ArrayBuffer): void {
    const packet = new Int32Array(buffer);
    packet[0] = this.#table.rows;
    packet[1] = this.#planLength / PAGE_HEADER_WORDS;
    let at = HEADER_WORDS;
    for (let entry = 0; entry < this.#planLength; entry += PAGE_HEADER_WORDS) {
      for (let word = 0; word < PAGE_HEADER_WORDS; word++) packet[at++] = this.#plan[entry + word];
      const dirt = marks.address + this.#plan[entry];
      const count = this.#plan[entry + 1];
      if (count === PAGE_ROWS) packet.set(i32.subarray(dirt >> 2, (dirt >> 2) + DIRT_WORDS), at);
      else listLanes(dirt, packet, at);
      at = this.#copyCells(packet, at, true);
    }
  }

  /** Writes the rows to this thread's table, and marks them as their setters did. */
  unpack(buffer: ArrayBuffer): void {
    const table = this.#table;
    const packet = new Int32Array(buffer);
    table.extend(packet[0]);
    let at = HEADER_WORDS;
    for (let page = 0; page < packet[1]; page++) {
      const first = packet[at];
      const count = packet[at + 1];
      const dirt = table.pageOf(first) + DIRT;
      at += PAGE_HEADER_WORDS;
      if (count === PAGE_ROWS)
        for (let word = 0; word < DIRT_WORDS; word++) i32[(dirt >> 2) + word] |= packet[at + word];
      else for (let row = at; row < at + count; row++) u8[dirt + (packet[row] & 0xffff)] |= packet[row] >> 16;
      at = this.#copyCells(packet, at, false);
    }
    u8[table.layout.touched] = 1;
  }

  #select(union: number): Selection {
    this.#selections[union] ??= select(this.#table, union);
    return this.#selections[union];
  }

  /** Copies the cells of the page whose header ends at `start`, either way. Returns where the next page begins. */
  #copyCells(packet: Int32Array, start: number, packing: boolean): number {
    const memory = i32;
    const page = this.#table.pageOf(packet[start - 3]) >> 2;
    const count = packet[start - 2];
    const { columns, spans } = this.#select(packet[start - 1]);
    if (count === PAGE_ROWS) {
      let at = start + DIRT_WORDS;
      for (const [from, to] of spans) {
        if (packing) packet.set(memory.subarray(page + from, page + to), at);
        else memory.set(packet.subarray(at, at + to - from), page + from);
        at += to - from;
      }
      return at;
    }
    let at = start + count;
    for (const { offset, width } of columns) {
      const words = width >> 2;
      for (let row = start; row < start + count; row++) {
        const cell = page + (offset >> 2) + (packet[row] & 0xffff) * words;
        for (let word = 0; word < words; word++, at++) {
          if (packing) packet[at] = memory[cell + word];
          else memory[cell + word] = packet[at];
        }
      }
    }
    return at;
  }
}

function listLanes(dirt: number, packet: Int32Array, start: number): void {
  let at = start;
  for (let block = 0; block < PAGE_ROWS; block += 4) {
    if (i32[(dirt + block) >> 2] === 0) continue;
    for (let lane = block; lane < block + 4; lane++)
      if (u8[dirt + lane] !== 0) packet[at++] = lane | (u8[dirt + lane] << 16);
  }
}
