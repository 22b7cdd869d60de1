import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allocate } from '../../src/core/heap.ts';
import { u8, wordsAt } from '../../src/core/views.ts';
import { CORES, PROPERTY } from '../support/cores.js';

const ROWS = 96;
const [first, second, table, out] = [0, 0, 0, 0].map(() => allocate(4096));
const marks = fc.array(fc.oneof(fc.constant(0), fc.nat(255)), { minLength: ROWS, maxLength: ROWS });

describe.each(CORES)('%s', (_, kernels) => {
  test('marks are counted, united and merged as a plain loop would', () => {
    const property = fc.property(marks, marks, fc.nat(255), (a, b, bits) => {
      u8.set(a, first);
      u8.set(b, second);
      expect(kernels.countMarks(first, ROWS, bits)).toBe(a.filter((mark) => mark & bits).length);
      expect(kernels.unionOfMarks(first, 16)).toBe(a.slice(0, 16).reduce((union, mark) => union | mark));
      kernels.mergeMarks(first, second, ROWS);
      expect([...u8.subarray(second, second + ROWS)]).toEqual(a.map((mark, row) => mark | b[row]));
    });
    fc.assert(property, PROPERTY);
  });

  test('each marked texel is gathered once', () => {
    const texel = (index) => [0, 1, 2, 3].map((word) => 1000 + index * 4 + word);
    wordsAt(table, ROWS * 16).set(Array.from({ length: ROWS }, (_, index) => texel(index)).flat());
    const property = fc.property(marks, fc.nat(255), fc.nat(1), (a, bits, shift) => {
      u8.set(a, first);
      const end = kernels.gatherTexels(first, bits, 16, ROWS, table, shift, out);
      const indices = new Set(a.flatMap((mark, row) => (row >= 16 && mark & bits ? [row >> shift] : [])));
      expect([...wordsAt(out, end - out)]).toEqual([...indices].flatMap((index) => [index, ...texel(index)]));
    });
    fc.assert(property, PROPERTY);
  });

  test('quad indices run past 16 bits', () => {
    kernels.fillQuadIndices(out, 16382, 4);
    const expected = [16382, 16383, 16384, 16385].flatMap((quad) =>
      [0, 1, 2, 3, 2, 1].map((corner) => quad * 4 + corner),
    );
    expect([...wordsAt(out, 4 * 24)]).toEqual(expected);
  });
});
