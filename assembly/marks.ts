// Marks are one byte of dirt a row. Reading them sixteen at a time is cheap enough that setters need keep no list.
// Every count of rows here is a multiple of 16.

import { DIRT, PAGE_ROWS } from './layout/pages';
import { fillBytes, loadI32, loadU8, multiply, storeI32 } from './memory';

const EACH_BYTE: i32 = 0x01010101;

/** `bits` in each byte of a word, to test the marks of four rows at once. */
export function inEachByte(bits: i32): i32 {
  return multiply(bits, EACH_BYTE);
}

/** Adds up the bytes of a word whose sum is below 256. */
export function sumOfBytes(word: i32): i32 {
  return multiply(word, EACH_BYTE) >>> 24;
}

/** Every bit that is set on any of the rows. */
export function unionOfMarks(marks: i32, rows: i32): i32 {
  let word = 0;
  if (ASC_FEATURE_SIMD) {
    let union = i32x4.splat(0);
    for (let row = 0; row < rows; row += 16) union = v128.or(union, v128.load(marks + row));
    word = i32x4.extract_lane(union, 0) | i32x4.extract_lane(union, 1);
    word |= i32x4.extract_lane(union, 2) | i32x4.extract_lane(union, 3);
  } else {
    for (let row = 0; row < rows; row += 4) word |= loadI32(marks + row);
  }
  word |= word >> 16;
  return (word | (word >> 8)) & 0xff;
}

export function mergeMarks(from: i32, to: i32, rows: i32): void {
  if (ASC_FEATURE_SIMD) {
    for (let row = 0; row < rows; row += 16) v128.store(to + row, v128.or(v128.load(to + row), v128.load(from + row)));
  } else {
    for (let row = 0; row < rows; row += 4) storeI32(to + row, loadI32(to + row) | loadI32(from + row));
  }
}

/** Adds the dirt in a table's pages to flat marks, and returns its union. The last reader clears it. */
export function collectDirt(pageList: i32, pages: i32, to: i32, clear: bool): i32 {
  let union = 0;
  for (let page = 0; page < pages; page++) {
    const dirt = loadI32(pageList + (page << 2)) + DIRT;
    const bits = unionOfMarks(dirt, PAGE_ROWS);
    if (bits === 0) continue;
    union |= bits;
    mergeMarks(dirt, to + page * PAGE_ROWS, PAGE_ROWS);
    if (clear) fillBytes(dirt, 0, PAGE_ROWS);
  }
  return union;
}

/** How many rows have any of `bits`. */
export function countMarks(marks: i32, rows: i32, bits: i32): i32 {
  const mask = inEachByte(bits);
  let count = 0;
  if (ASC_FEATURE_SIMD) {
    for (let row = 0; row < rows; row += 16) {
      count += popcnt<i32>(nonZeroLanes(v128.and(v128.load(marks + row), i32x4.splat(mask))));
    }
  } else {
    for (let row = 0; row < rows; row += 4) {
      let word = loadI32(marks + row) & mask;
      word |= word >>> 4;
      word |= word >>> 2;
      count += sumOfBytes((word | (word >>> 1)) & EACH_BYTE);
    }
  }
  return count;
}

/** Lists, in rising order, the rows that have a mark which their byte of `exemptions` lacks. Returns how many. */
export function selectRows(marks: i32, exemptions: i32, rows: i32, list: i32): i32 {
  let end = list;
  if (ASC_FEATURE_SIMD) {
    for (let row = 0; row < rows; row += 16) {
      let lanes = nonZeroLanes(v128.andnot(v128.load(marks + row), v128.load(exemptions + row)));
      for (; lanes !== 0; lanes &= lanes - 1) {
        storeI32(end, row + ctz<i32>(lanes));
        end += 4;
      }
    }
  } else {
    for (let block = 0; block < rows; block += 4) {
      if ((loadI32(marks + block) & ~loadI32(exemptions + block)) === 0) continue;
      for (let row = block; row < block + 4; row++) {
        if ((loadU8(marks + row) & ~loadU8(exemptions + row)) === 0) continue;
        storeI32(end, row);
        end += 4;
      }
    }
  }
  return (end - list) >> 2;
}

function nonZeroLanes(bytes: v128): i32 {
  return i8x16.bitmask(i8x16.ne(bytes, i8x16.splat(0)));
}
