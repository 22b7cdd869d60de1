// Fills the buffers that go to the GPU beside the records.

import { QUAD_INDEX_BYTES, SCATTER_BYTES } from './layout/records';
import { inEachByte } from './marks';
import { loadI32, loadU8, storeI32 } from './memory';

/** Writes the 32-bit indices 0, 1, 2, 3, 2, 1 for `quads` quads (an even number), starting with quad `first`. */
export function fillQuadIndices(out: i32, first: i32, quads: i32): void {
  if (ASC_FEATURE_SIMD) {
    for (let quad = 0; quad < quads; quad += 2) {
      const at = out + quad * QUAD_INDEX_BYTES;
      const vertex = i32x4.splat((first + quad) << 2);
      v128.store(at, i32x4.add(vertex, i32x4(0, 1, 2, 3)));
      v128.store(at + 16, i32x4.add(vertex, i32x4(2, 1, 4, 5)));
      v128.store(at + 32, i32x4.add(vertex, i32x4(6, 7, 6, 5)));
    }
  } else {
    for (let quad = 0; quad < quads; quad++) {
      const at = out + quad * QUAD_INDEX_BYTES;
      const vertex = (first + quad) << 2;
      for (let corner = 0; corner < 6; corner++)
        storeI32(at + (corner << 2), vertex + 3 - (corner < 3 ? 3 - corner : corner - 3));
    }
  }
}

/**
 * Copies to `out` the 16-byte texels of `table` that hold a row from `first` to `end` with any of `bits` marked.
 * A texel holds 2 ^ `rowShift` rows. Returns the address after the last one written.
 */
export function gatherTexels(marks: i32, bits: i32, first: i32, end: i32, table: i32, rowShift: i32, out: i32): i32 {
  const mask = inEachByte(bits);
  let at = out;
  let previous = -1;
  for (let block = first; block < end; block += 4) {
    if ((loadI32(marks + block) & mask) === 0) continue;
    for (let row = block; row < block + 4; row++) {
      const texel = row >> rowShift;
      if ((loadU8(marks + row) & bits) === 0 || texel === previous) continue;
      previous = texel;
      storeI32(at, texel);
      for (let word = 0; word < 16; word += 4) storeI32(at + 4 + word, loadI32(table + (texel << 4) + word));
      at += SCATTER_BYTES;
    }
  }
  return at;
}
