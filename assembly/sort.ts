// Stable sorting of pairs: eight bytes each, an unsigned key and then a value.

import { HISTOGRAM_BYTES, HISTOGRAMS } from './layout/header';
import { fillBytes, loadI32, storeI32 } from './memory';

const SIGN: i32 = 1 << 31;
/** Up to here, clearing and summing the histograms costs more than shifting pairs does. */
const INSERTION_LIMIT: i32 = 32;

function insertionSort(pairs: i32, end: i32): void {
  for (let next = pairs + 8; next < end; next += 8) {
    const key = loadI32(next);
    const value = loadI32(next + 4);
    let hole = next;
    for (; hole > pairs && (loadI32(hole - 8) ^ SIGN) > (key ^ SIGN); hole -= 8) {
      storeI32(hole, loadI32(hole - 8));
      storeI32(hole + 4, loadI32(hole - 4));
    }
    storeI32(hole, key);
    storeI32(hole + 4, value);
  }
}

function isSorted(pairs: i32, end: i32): bool {
  for (let pair = pairs + 8; pair < end; pair += 8) {
    if ((loadI32(pair - 8) ^ SIGN) > (loadI32(pair) ^ SIGN)) return false;
  }
  return true;
}

function bucketOf(key: i32, digit: i32): i32 {
  return HISTOGRAMS + digit * HISTOGRAM_BYTES + (((key >> (digit << 3)) & 0xff) << 2);
}

function tally(bucket: i32): void {
  storeI32(bucket, loadI32(bucket) + 8);
}

function copyPair(from: i32, to: i32): void {
  if (ASC_FEATURE_SIMD) {
    store<i64>(to, load<i64>(from));
  } else {
    storeI32(to, loadI32(from));
    storeI32(to + 4, loadI32(from + 4));
  }
}

function distribute(from: i32, to: i32, bytes: i32, digit: i32): void {
  const histogram = HISTOGRAMS + digit * HISTOGRAM_BYTES;
  let start = to;
  for (let bucket = histogram; bucket < histogram + HISTOGRAM_BYTES; bucket += 4) {
    const size = loadI32(bucket);
    storeI32(bucket, start);
    start += size;
  }
  for (let pair = from; pair < from + bytes; pair += 8) {
    const bucket = bucketOf(loadI32(pair), digit);
    const place = loadI32(bucket);
    storeI32(bucket, place + 8);
    copyPair(pair, place);
  }
}

/** Sorts `count` pairs in place by least-significant-byte radix, skipping bytes that all keys share. */
export function radixSort(pairs: i32, spare: i32, count: i32): void {
  const bytes = count << 3;
  const end = pairs + bytes;
  if (count <= INSERTION_LIMIT) {
    insertionSort(pairs, end);
    return;
  }
  if (isSorted(pairs, end)) return;

  fillBytes(HISTOGRAMS, 0, 4 * HISTOGRAM_BYTES);
  for (let pair = pairs; pair < end; pair += 8) {
    const key = loadI32(pair);
    tally(bucketOf(key, 0));
    tally(bucketOf(key, 1));
    tally(bucketOf(key, 2));
    tally(bucketOf(key, 3));
  }
  let from = pairs;
  for (let digit = 0; digit < 4; digit++) {
    if (loadI32(bucketOf(loadI32(from), digit)) === bytes) continue;
    const to = from === pairs ? spare : pairs;
    distribute(from, to, bytes, digit);
    from = to;
  }
  if (from === spare) for (let offset = 0; offset < bytes; offset += 8) copyPair(spare + offset, pairs + offset);
}
