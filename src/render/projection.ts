// From a node's coordinates to the view's CSS pixels, and on to the GPU's clip coordinates.

import { mat2d } from 'gl-matrix';
import { SPACES, WORLD_MATRIX } from '../../assembly/layout/header.ts';
import { ON_SCREEN } from '../../assembly/layout/records.ts';
import type { Kernels } from '../core/kernels.ts';
import { loadF64, loadI32, loadU8 } from '../core/views.ts';
import type { PassStep } from './steps.ts';

/** Two constants: the axes, then the origin. */
export const MATRIX_FLOATS = 8;

/** Writes the row's world matrix to `out`, and returns the row's root. */
export function readWorldMatrix(out: number[], kernels: Kernels, row: number): number {
  const root = kernels.worldMatrix(row);
  for (let cell = 0; cell < 6; cell++) out[cell] = loadF64(WORLD_MATRIX + cell * 8);
  return root;
}

/** Writes the matrix from the row's own coordinates to the view to `out`. */
export function readViewMatrix(out: number[], kernels: Kernels, row: number, pass: PassStep): void {
  readWorldMatrix(out, kernels, row);
  if ((loadU8(loadI32(SPACES) + row) & ON_SCREEN) === 0) mat2d.multiply(out, pass.camera, out);
}

/** Writes `toView` as a matrix to clip coordinates. One that is not finite is written as zeros, and gives false. */
export function writeClipMatrix(out: Float32Array, at: number, toView: number[], pass: PassStep): boolean {
  // A texture is stored top row first, as images are, which is upside down to the GPU.
  const down = pass.target === 0 ? -1 : 1;
  let sum = 0;
  for (let column = 0; column < 6; column += 2) {
    out[at + column] = (toView[column] * 2) / pass.width - (column === 4 ? 1 : 0);
    out[at + column + 1] = down * ((toView[column + 1] * 2) / pass.height - (column === 4 ? 1 : 0));
    sum += out[at + column] + out[at + column + 1];
  }
  if (!Number.isFinite(sum)) out.fill(0, at, at + 6);
  return Number.isFinite(sum);
}
