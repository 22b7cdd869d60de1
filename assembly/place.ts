// Vertex fill: turns each moved row's shape, rotation, position and parent into the axes and origin that the GPU
// reads. This is the whole cost of a sprite that only moves.

import { basisOf, parentOf, wideCells } from './cells';
import { AXES, COSINE, MARKS, ORIGINS, SINE } from './layout/header';
import { DIRTY_TRANSFORM, ROTATION, X, Y } from './layout/nodes';
import { AXES_BYTES, ORIGIN_BYTES, SHAPE_UX, SHAPE_UY, SHAPE_VX, SHAPE_VY, SHAPE_X, SHAPE_Y } from './layout/records';
import { inEachByte } from './marks';
import { loadF32, loadF64, loadI32, loadU8, storeF32 } from './memory';
import { placeMarkedBlocks } from './place-simd';
import { shapeCells } from './quad';
import { sinCos } from './trig';

function placeOne(row: i32): void {
  const wide = wideCells(row);
  const shape = shapeCells(row);
  sinCos(wide + ROTATION);
  const sine = loadF64(SINE);
  const cosine = loadF64(COSINE);

  const parent = basisOf(parentOf(row));
  const parentA = loadF32(parent);
  const parentB = loadF32(parent + 4);
  const parentC = loadF32(parent + 8);
  const parentD = loadF32(parent + 12);
  const a = parentA * cosine + parentC * sine;
  const b = parentB * cosine + parentD * sine;
  const c = parentC * cosine - parentA * sine;
  const d = parentD * cosine - parentB * sine;

  const shapeUx = loadF32(shape + SHAPE_UX);
  const shapeUy = loadF32(shape + SHAPE_UY);
  const shapeVx = loadF32(shape + SHAPE_VX);
  const shapeVy = loadF32(shape + SHAPE_VY);
  const left = loadF32(shape + SHAPE_X);
  const top = loadF32(shape + SHAPE_Y);
  const x = loadF64(wide + X);
  const y = loadF64(wide + Y);
  const ux = a * shapeUx + c * shapeUy;
  const uy = b * shapeUx + d * shapeUy;
  const vx = a * shapeVx + c * shapeVy;
  const vy = b * shapeVx + d * shapeVy;
  const originX = a * left + c * top + parentA * x + parentC * y + loadF32(parent + 16);
  const originY = b * left + d * top + parentB * x + parentD * y + loadF32(parent + 20);

  const axes = loadI32(AXES) + row * AXES_BYTES;
  const origin = loadI32(ORIGINS) + row * ORIGIN_BYTES;
  storeF32(axes, ux);
  storeF32(axes + 4, uy);
  storeF32(axes + 8, vx);
  storeF32(axes + 12, vy);
  // Zero times the sum is NaN if any part is not finite as an f32, and zero otherwise.
  storeF32(origin, originX + Math.fround(ux + uy + vx + vy + originX + originY) * 0.0);
  storeF32(origin + 4, originY);
}

export function placeMarkedRows(rows: i32): void {
  if (ASC_FEATURE_SIMD) {
    placeMarkedBlocks(rows);
    return;
  }
  const marks = loadI32(MARKS);
  for (let block = 0; block < rows; block += 4) {
    if ((loadI32(marks + block) & inEachByte(DIRTY_TRANSFORM)) === 0) continue;
    for (let row = block; row < block + 4; row++) if ((loadU8(marks + row) & DIRTY_TRANSFORM) !== 0) placeOne(row);
  }
}
