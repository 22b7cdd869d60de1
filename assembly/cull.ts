// Tests each quad's box against the window that a view keeps in the quad's space. Touching counts as inside; NaN
// fails every comparison, and so is outside.
//
// Both kernels update `inside`, one byte a row. They return -1 if any row came in, and otherwise how many left.

import { highHalves, lowHalves } from './lanes';
import { AXES, ORIGINS, SPACES } from './layout/header';
import { DIRTY_TRANSFORM } from './layout/nodes';
import { AXES_BYTES, ORIGIN_BYTES, WINDOW_BYTES } from './layout/records';
import { inEachByte, sumOfBytes } from './marks';
import { loadF32, loadI32, loadU8, storeI32, storeU8 } from './memory';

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
  const window = windows + loadU8(loadI32(SPACES) + row) * WINDOW_BYTES;
  return overlaps(origin, axes, window) && overlaps(origin + 4, axes + 4, window + 4) ? 1 : 0;
}

/** Two rows at once, given their windows. A lane is set for each axis that overlaps: x and y of one, then the other. */
function overlapsTwo(origins: v128, first: v128, second: v128, firstWindow: v128, secondWindow: v128): v128 {
  const u = lowHalves(first, second);
  const v = highHalves(first, second);
  const zero = f32x4.splat(0.0);
  const low = f32x4.add(origins, f32x4.add(f32x4.pmin(u, zero), f32x4.pmin(v, zero)));
  const high = f32x4.add(origins, f32x4.add(f32x4.pmax(u, zero), f32x4.pmax(v, zero)));
  return v128.and(
    f32x4.le(lowHalves(firstWindow, secondWindow), high),
    f32x4.le(low, highHalves(firstWindow, secondWindow)),
  );
}

/** Culls the rows that `marks` says have moved, or all of them if `marks` is 0, in the order of the table. */
export function cullRows(marks: i32, inside: i32, rows: i32, windows: i32): i32 {
  const moved = inEachByte(DIRTY_TRANSFORM);
  const allAxes = loadI32(AXES);
  const allOrigins = loadI32(ORIGINS);
  const spaces = loadI32(SPACES);
  let entered = 0;
  let left = 0;
  for (let block = 0; block < rows; block += 4) {
    if (marks !== 0 && (loadI32(marks + block) & moved) === 0) continue;
    let now = 0;
    if (ASC_FEATURE_SIMD) {
      const axes = allAxes + block * AXES_BYTES;
      const origins = allOrigins + block * ORIGIN_BYTES;
      const front = overlapsTwo(
        v128.load(origins),
        v128.load(axes),
        v128.load(axes + 16),
        v128.load(windows + loadU8(spaces + block) * WINDOW_BYTES),
        v128.load(windows + loadU8(spaces + block + 1) * WINDOW_BYTES),
      );
      const back = overlapsTwo(
        v128.load(origins + 16),
        v128.load(axes + 32),
        v128.load(axes + 48),
        v128.load(windows + loadU8(spaces + block + 2) * WINDOW_BYTES),
        v128.load(windows + loadU8(spaces + block + 3) * WINDOW_BYTES),
      );
      const both = v128.and(f32x4.shuffle(front, back, 0, 2, 4, 6), f32x4.shuffle(front, back, 1, 3, 5, 7));
      // The product puts a copy of the four bits every seven places, which leaves bit n at the foot of byte n.
      now = (i32x4.bitmask(both) * 0x204081) & inEachByte(1);
    } else {
      for (let lane = 0; lane < 4; lane++) now |= cullOne(block + lane, windows) << (lane << 3);
    }
    const before = loadI32(inside + block);
    if (now === before) continue;
    storeI32(inside + block, now);
    entered |= now & ~before;
    left += sumOfBytes(before & ~now);
  }
  return entered !== 0 ? -1 : left;
}

/** Culls the rows of a list: for a small scene on a page that also holds a large one. */
export function cullListed(list: i32, count: i32, inside: i32, windows: i32): i32 {
  let entered = 0;
  let left = 0;
  for (let index = 0; index < count; index++) {
    const row = loadI32(list + (index << 2));
    const before = loadU8(inside + row);
    const now = cullOne(row, windows);
    storeU8(inside + row, now);
    entered |= now & ~before;
    left += before & ~now;
  }
  return entered !== 0 ? -1 : left;
}
