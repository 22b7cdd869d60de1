import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MATERIALS } from '../../assembly/layout/header.ts';
import { MATERIAL_BYTES } from '../../assembly/layout/records.ts';
import { allocate } from '../../src/core/heap.ts';
import { u8, wordsAt } from '../../src/core/views.ts';
import { CORES, PROPERTY, ts, wasm } from '../support/cores.js';

const address = allocate(1024);

function digest(kernels, bytes, seed, offset = 0) {
  u8.set(bytes, address + offset);
  return kernels.xxh32(address + offset, bytes.length, seed | 0) >>> 0;
}

// The sanity vectors of xxHash's own test suite (github.com/Cyan4973/xxHash), over its pseudo-random buffer.
const PRIME = 2654435761;
const VECTORS = [
  [0, 0, 0x02cc5d05],
  [0, PRIME, 0x36b78ae7],
  [1, 0, 0xcf65b03e],
  [1, PRIME, 0xb4545aa4],
  [14, 0, 0x1208e7e2],
  [14, PRIME, 0x6af1d1fe],
  [222, 0, 0x5bd11dbd],
  [222, PRIME, 0x58803c5f],
];

function sanityBuffer(length) {
  let state = BigInt(PRIME);
  return Uint8Array.from({ length }, () => {
    const byte = Number(state >> 56n);
    state = BigInt.asUintN(64, state * 11400714785074694797n);
    return byte;
  });
}

describe.each(CORES)('%s', (name, kernels) => {
  test.each(VECTORS)('XXH32 of %i bytes with seed %i', (length, seed, expected) => {
    expect(digest(kernels, sanityBuffer(length), seed)).toBe(expected);
  });

  test('materials are compared exactly, though hundreds share buckets', () => {
    const first = name === 'wasm' ? 1000 : 2000;
    const wanted = Array.from({ length: 900 }, (_, index) => [first + (index >> 2), index & 3]);
    const ids = wanted.map((material) => kernels.internMaterial(...material));
    expect(new Set(ids).size).toBe(wanted.length);
    expect(wanted.map((material) => kernels.internMaterial(...material))).toEqual(ids);
    expect(ids.map((id) => [...wordsAt(MATERIALS + id * MATERIAL_BYTES, MATERIAL_BYTES)])).toEqual(wanted);
  });
});

test('both builds give the same digest at any alignment', () => {
  const property = fc.property(
    fc.uint8Array({ maxLength: 200, size: 'max' }),
    fc.integer(),
    fc.nat(3),
    (bytes, seed, offset) => {
      expect(digest(ts, bytes, seed, offset)).toBe(digest(wasm, bytes, seed));
    },
  );
  fc.assert(property, PROPERTY);
});
