// The parts of a drawable's record that depend on its texture.

import { narrowCells, textureCells, wideCells } from './cells';
import { LOCAL_MATRIX, LOOKS, MARKS, PAINT_VERSION, PAINTS, SHAPES } from './layout/header';
import { ANCHOR_X, ANCHOR_Y, DIRTY_SHAPE, DIRTY_STYLE, PIVOT_X, PIVOT_Y, PROGRAM, TEXTURE } from './layout/nodes';
import {
  LOOK_BYTES,
  LOOK_FLASH,
  LOOK_FRAME_CORNER,
  LOOK_FRAME_SIZE,
  LOOK_ROTATED,
  LOOK_WHOLE_IMAGE,
  SHAPE_BYTES,
  SHAPE_UX,
  SHAPE_UY,
  SHAPE_VX,
  SHAPE_VY,
  SHAPE_X,
  SHAPE_Y,
} from './layout/records';
import {
  DIRTY_ALTERED,
  FRAME_HEIGHT,
  FRAME_WIDTH,
  FRAME_X,
  FRAME_Y,
  FULL_HEIGHT,
  FULL_WIDTH,
  ROTATED,
  SOURCE,
  TEXTURE_BITS,
  TRIM_X,
  TRIM_Y,
  USABLE,
} from './layout/textures';
import { internMaterial } from './materials';
import { loadF64, loadI32, loadU8, storeF32, storeI32, storeU8, toFloat } from './memory';
import { stretchMatrix } from './transform';

/** The image behind a texture, or 0 if there is nothing to show. */
function usableSource(texture: i32): i32 {
  const source = loadI32(texture + SOURCE);
  return (loadI32(texture + USABLE) & loadI32(textureCells(source) + USABLE)) !== 0 ? source : 0;
}

export function shapeCells(row: i32): i32 {
  return loadI32(SHAPES) + (row & ~3) * SHAPE_BYTES + ((row & 3) << 2);
}

/** Folds frame, anchor, pivot, scale and skew into the row's shape, which leaves only movement for each frame. */
export function fillShape(row: i32): void {
  const shape = shapeCells(row);
  const texture = textureCells(loadI32(narrowCells(row) + TEXTURE));
  if (usableSource(texture) === 0) {
    storeF32(shape + SHAPE_X, NaN);
    return;
  }
  stretchMatrix(row);
  const a = loadF64(LOCAL_MATRIX);
  const b = loadF64(LOCAL_MATRIX + 8);
  const c = loadF64(LOCAL_MATRIX + 16);
  const d = loadF64(LOCAL_MATRIX + 24);
  const wide = wideCells(row);
  const anchorX = loadF64(wide + ANCHOR_X) * toFloat(loadI32(texture + FULL_WIDTH));
  const anchorY = loadF64(wide + ANCHOR_Y) * toFloat(loadI32(texture + FULL_HEIGHT));
  const left = toFloat(loadI32(texture + TRIM_X)) - anchorX - loadF64(wide + PIVOT_X);
  const top = toFloat(loadI32(texture + TRIM_Y)) - anchorY - loadF64(wide + PIVOT_Y);
  const width = toFloat(loadI32(texture + FRAME_WIDTH));
  const height = toFloat(loadI32(texture + FRAME_HEIGHT));
  storeF32(shape + SHAPE_UX, a * width);
  storeF32(shape + SHAPE_UY, b * width);
  storeF32(shape + SHAPE_VX, c * height);
  storeF32(shape + SHAPE_VY, d * height);
  storeF32(shape + SHAPE_X, a * left + c * top);
  storeF32(shape + SHAPE_Y, b * left + d * top);
}

/** Writes the frame into the row's look, and its paint: the image and material, which are all that batching reads. */
export function fillFrame(row: i32, blend: i32): void {
  const narrow = narrowCells(row);
  const textureRow = loadI32(narrow + TEXTURE);
  const texture = textureCells(textureRow);
  const source = usableSource(texture);
  const look = loadI32(LOOKS) + row * LOOK_BYTES;
  const rotated = loadI32(texture + ROTATED) !== 0;
  const width = loadI32(texture + FRAME_WIDTH);
  const height = loadI32(texture + FRAME_HEIGHT);
  const flags = rotated ? LOOK_ROTATED : source === textureRow ? LOOK_WHOLE_IMAGE : 0;
  storeI32(look + LOOK_FLASH, (loadI32(look + LOOK_FLASH) & ~(LOOK_ROTATED | LOOK_WHOLE_IMAGE)) | flags);
  storeI32(look + LOOK_FRAME_CORNER, loadI32(texture + FRAME_X) | (loadI32(texture + FRAME_Y) << 16));
  storeI32(look + LOOK_FRAME_SIZE, rotated ? height | (width << 16) : width | (height << 16));

  const paint = source | (internMaterial(loadI32(narrow + PROGRAM), blend) << TEXTURE_BITS);
  const paintCell = loadI32(PAINTS) + (row << 2);
  if (loadI32(paintCell) === paint) return;
  storeI32(paintCell, paint);
  storeI32(PAINT_VERSION, loadI32(PAINT_VERSION) + 1);
}

/** Marks the nodes that show a texture, or a frame of one, that `textureMarks` says was resized or destroyed. */
export function markTextureUsers(textureMarks: i32, rows: i32): void {
  const marks = loadI32(MARKS);
  for (let row = 1; row < rows; row++) {
    const texture = loadI32(narrowCells(row) + TEXTURE);
    const source = loadI32(textureCells(texture) + SOURCE);
    if (((loadU8(textureMarks + texture) | loadU8(textureMarks + source)) & DIRTY_ALTERED) === 0) continue;
    storeU8(marks + row, loadU8(marks + row) | DIRTY_SHAPE | DIRTY_STYLE);
  }
}
