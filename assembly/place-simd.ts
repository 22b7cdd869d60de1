// The SIMD twin of `placeOne` in place.ts. It computes in f32, once the angle has been reduced in f64.

import { branchRecord, narrowCells, wideCells } from './cells';
import { differenceOfProducts, highHalves, lowHalves, narrowFour, sumOfProducts, zipHigh, zipLow } from './lanes';
import { AXES, ORIGINS } from './layout/header';
import { PARENT, ROTATION, X, Y } from './layout/nodes';
import {
  AXES_BYTES,
  BRANCH_MATRIX,
  ORIGIN_BYTES,
  SHAPE_UX,
  SHAPE_UY,
  SHAPE_VX,
  SHAPE_VY,
  SHAPE_X,
  SHAPE_Y,
} from './layout/records';
import { loadI32 } from './memory';
import { shapeCells } from './quad';
import { QUARTER_TURN, QUARTERS_PER_RADIAN } from './trig';

/** Adding 1.5 x 2^23 rounds a small f32 to an integer and leaves that integer in its low bits. */
const ROUNDER: f32 = 12582912.0;

/** Two angles as fractions of a turn, from -0.5 to 0.5. */
function wrappedTurns(angles: v128): v128 {
  const turns = f64x2.mul(angles, f64x2.splat(QUARTERS_PER_RADIAN * 0.25));
  return f64x2.sub(turns, f64x2.nearest(turns));
}

function hornerStep(sum: v128, xx: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, xx), f32x4.splat(coefficient));
}

/** The sign bit, in the lanes where bit 1 is set. */
function signFromBitOne(quadrant: v128): v128 {
  return v128.and(i32x4.shl(quadrant, 30), i32x4.splat(1 << 31));
}

export function placeFour(row: i32): void {
  const wide = wideCells(row);
  const turns = narrowFour(wrappedTurns(v128.load(wide + ROTATION)), wrappedTurns(v128.load(wide + ROTATION + 16)));
  const quarters = f32x4.mul(turns, f32x4.splat(4.0));
  const quadrant = f32x4.add(quarters, f32x4.splat(ROUNDER));
  const rest = f32x4.sub(quarters, f32x4.sub(quadrant, f32x4.splat(ROUNDER)));
  const angle = f32x4.mul(rest, f32x4.splat(<f32>QUARTER_TURN));
  const xx = f32x4.mul(angle, angle);
  let odd = hornerStep(hornerStep(f32x4.splat(1.0 / 362880.0), xx, -1.0 / 5040.0), xx, 1.0 / 120.0);
  odd = f32x4.mul(angle, hornerStep(hornerStep(odd, xx, -1.0 / 6.0), xx, 1.0));
  let even = hornerStep(hornerStep(f32x4.splat(1.0 / 40320.0), xx, -1.0 / 720.0), xx, 1.0 / 24.0);
  even = hornerStep(hornerStep(even, xx, -0.5), xx, 1.0);
  const swap = i32x4.shr_s(i32x4.shl(quadrant, 31), 31);
  const sine = v128.xor(v128.bitselect(even, odd, swap), signFromBitOne(quadrant));
  const cosine = v128.xor(v128.bitselect(odd, even, swap), signFromBitOne(i32x4.add(quadrant, i32x4.splat(1))));

  const parents = narrowCells(row) + PARENT;
  const first = branchRecord(loadI32(parents)) + BRANCH_MATRIX;
  const second = branchRecord(loadI32(parents + 4)) + BRANCH_MATRIX;
  const third = branchRecord(loadI32(parents + 8)) + BRANCH_MATRIX;
  const fourth = branchRecord(loadI32(parents + 12)) + BRANCH_MATRIX;
  const firstAB = zipLow(v128.load(first), v128.load(second));
  const firstCD = zipHigh(v128.load(first), v128.load(second));
  const lastAB = zipLow(v128.load(third), v128.load(fourth));
  const lastCD = zipHigh(v128.load(third), v128.load(fourth));
  const firstXY = zipLow(v128.load64_zero(first + 16), v128.load64_zero(second + 16));
  const lastXY = zipLow(v128.load64_zero(third + 16), v128.load64_zero(fourth + 16));
  const parentA = lowHalves(firstAB, lastAB);
  const parentB = highHalves(firstAB, lastAB);
  const parentC = lowHalves(firstCD, lastCD);
  const parentD = highHalves(firstCD, lastCD);

  const x = narrowFour(v128.load(wide + X), v128.load(wide + X + 16));
  const y = narrowFour(v128.load(wide + Y), v128.load(wide + Y + 16));
  const placedX = f32x4.add(sumOfProducts(parentA, x, parentC, y), lowHalves(firstXY, lastXY));
  const placedY = f32x4.add(sumOfProducts(parentB, x, parentD, y), highHalves(firstXY, lastXY));
  const a = sumOfProducts(parentA, cosine, parentC, sine);
  const b = sumOfProducts(parentB, cosine, parentD, sine);
  const c = differenceOfProducts(parentC, cosine, parentA, sine);
  const d = differenceOfProducts(parentD, cosine, parentB, sine);

  const shape = shapeCells(row);
  const ux = sumOfProducts(a, v128.load(shape + SHAPE_UX), c, v128.load(shape + SHAPE_UY));
  const uy = sumOfProducts(b, v128.load(shape + SHAPE_UX), d, v128.load(shape + SHAPE_UY));
  const vx = sumOfProducts(a, v128.load(shape + SHAPE_VX), c, v128.load(shape + SHAPE_VY));
  const vy = sumOfProducts(b, v128.load(shape + SHAPE_VX), d, v128.load(shape + SHAPE_VY));
  const left = f32x4.add(sumOfProducts(a, v128.load(shape + SHAPE_X), c, v128.load(shape + SHAPE_Y)), placedX);
  const top = f32x4.add(sumOfProducts(b, v128.load(shape + SHAPE_X), d, v128.load(shape + SHAPE_Y)), placedY);
  const total = f32x4.add(f32x4.add(f32x4.add(ux, uy), f32x4.add(vx, vy)), f32x4.add(left, top));
  const leftOrNaN = f32x4.add(left, f32x4.sub(total, total));

  const axes = loadI32(AXES) + row * AXES_BYTES;
  const origins = loadI32(ORIGINS) + row * ORIGIN_BYTES;
  v128.store(axes, lowHalves(zipLow(ux, uy), zipLow(vx, vy)));
  v128.store(axes + 16, highHalves(zipLow(ux, uy), zipLow(vx, vy)));
  v128.store(axes + 32, lowHalves(zipHigh(ux, uy), zipHigh(vx, vy)));
  v128.store(axes + 48, highHalves(zipHigh(ux, uy), zipHigh(vx, vy)));
  v128.store(origins, zipLow(leftOrNaN, top));
  v128.store(origins + 16, zipHigh(leftOrNaN, top));
}
