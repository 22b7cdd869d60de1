// First-fit allocation in linear memory. Blocks are few and large (pages and whole arrays), so a list is enough.

import { HEAP_START } from '../../assembly/layout/header.ts';
import { reserveMemory } from './memory.ts';
import { u8 } from './views.ts';

interface Gap {
  start: number;
  end: number;
}

/** In address order. None touches another, or `top`. */
const gaps: Gap[] = [];
let top = 0;

function toCacheLines(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** Returns the address of zeroed bytes. May renew the views. */
export function allocate(bytes: number): number {
  const size = toCacheLines(bytes);
  const index = gaps.findIndex((gap) => gap.end - gap.start >= size);
  let address: number;
  if (index >= 0) {
    address = gaps[index].start;
    gaps[index].start += size;
    if (gaps[index].start === gaps[index].end) gaps.splice(index, 1);
  } else {
    address = top || toCacheLines(HEAP_START);
    reserveMemory(address + size);
    top = address + size;
  }
  u8.fill(0, address, address + size);
  // Math.ceil gives a double, which would spread to every field that keeps an address.
  return address | 0;
}

export function release(address: number, bytes: number): void {
  const gap = { start: address, end: address + toCacheLines(bytes) };
  let index = gaps.findIndex((other) => other.start > address);
  if (index < 0) index = gaps.length;
  if (gaps[index]?.start === gap.end) gap.end = gaps.splice(index, 1)[0].end;
  if (index > 0 && gaps[index - 1].end === gap.start) gap.start = gaps.splice(--index, 1)[0].start;
  if (gap.end === top) top = gap.start;
  else gaps.splice(index, 0, gap);
}

/** An array in linear memory that keeps its contents, though not its address, as it grows. */
export class Block {
  address = 0;
  bytes = 0;

  reserve(bytes: number): void {
    if (bytes <= this.bytes) return;
    const size = Math.max(bytes, this.bytes + (this.bytes >> 3));
    const address = allocate(size);
    u8.copyWithin(address, this.address, this.address + this.bytes);
    this.free();
    this.address = address;
    this.bytes = size;
  }

  free(): void {
    if (this.bytes > 0) release(this.address, this.bytes);
    this.address = 0;
    this.bytes = 0;
  }
}
