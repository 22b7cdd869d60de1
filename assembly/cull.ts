// Tests each quad's box against the window that a view keeps in the quad's space. Touching counts as inside; NaN
// fails every comparison, and so is outside.

import { highHalves, lowHalves } from './lanes';
import { AXES, ORIGINS, SPACES } from './layout/header';
import { DIRTY_TRANSFORM } from './layout/nodes';
import { AXES_BYTES, ORIGIN_BYTES, WINDOW_BYTES } from './layout/records';
import { inEachByte, sumOfBytes } from './marks';
import { loadF32, loadI32, loadU8, storeI32 } from './memory';

function windowOf(row: i32, windows: i32): i32 {
  return windows + loadU8(loadI32(SPACES) + row) * WINDOW_BYTES;
}

/** Along one axis; the three addresses are of that axis's first number. */
function overlaps(origin: i32, axes: i32, window: i32): bool {
  const u = loadF32(axes);
  const v = loadF32(axes + 8);
  const centre = loadF32(origin) + (u + v) * 0.5;
  const reach = (Math.abs(u) + Math.abs(v)) * 0.5;
  return loadF32(window) <= centre + reach && centre - reach <= loadF32(window + 8);
}

function cullOne(row: i32, windows: i32): i32 {
  const axes = loadI32(AXES) + row * AXES_BYTES;
  const origin = loadI32(ORIGINS) + row * ORIGIN_BYTES;
  const window = windowOf(row, windows);
  return overlaps(origin, axes, window) && overlaps(origin + 4, axes + 4, window + 4) ? 1 : 0;
}

/** Two rows at once. Returns a bit for each of their axes that overlaps: x and y of the first, then of the second. */
function cullTwo(row: i32, windows: i32): i32 {
  const axes = loadI32(AXES) + row * AXES_BYTES;
  const origins = v128.load(loadI32(ORIGINS) + row * ORIGIN_BYTES);
  const u = lowHalves(v128.load(axes), v128.load(axes + 16));
  const v = highHalves(v128.load(axes), v128.load(axes + 16));
  const zero = f32x4.splat(0.0);
  const low = f32x4.add(origins, f32x4.add(f32x4.pmin(u, zero), f32x4.pmin(v, zero)));
  const high = f32x4.add(origins, f32x4.add(f32x4.pmax(u, zero), f32x4.pmax(v, zero)));
  const first = v128.load(windowOf(row, windows));
  const second = v128.load(windowOf(row + 1, windows));
  return i32x4.bitmask(v128.and(f32x4.le(lowHalves(first, second), high), f32x4.le(low, highHalves(first, second))));
}

/** One byte for each of four rows: 1 if it is inside. */
function cullFour(row: i32, windows: i32): i32 {
  if (ASC_FEATURE_SIMD) {
    const axes = cullTwo(row, windows) | (cullTwo(row + 2, windows) << 4);
    const both = axes & (axes >> 1) & 0x55;
    return (both | (both << 6) | (both << 12) | (both << 18)) & inEachByte(1);
  }
  let inside = 0;
  for (let lane = 0; lane < 4; lane++) inside |= cullOne(row + lane, windows) << (lane << 3);
  return inside;
}

/**
 * Updates `inside`, one byte a row, for the rows that `marks` says have moved, or for all if `marks` is 0.
 * Returns -1 if any row came in, and otherwise how many left.
 */
export function cull(marks: i32, inside: i32, rows: i32, windows: i32): i32 {
  const moved = inEachByte(DIRTY_TRANSFORM);
  let entered = 0;
  let left = 0;
  for (let block = 0; block < rows; block += 4) {
    if (marks !== 0 && (loadI32(marks + block) & moved) === 0) continue;
    const before = loadI32(inside + block);
    const now = cullFour(block, windows);
    storeI32(inside + block, now);
    entered |= now & ~before;
    left += sumOfBytes(before & ~now);
  }
  return entered !== 0 ? -1 : left;
}
