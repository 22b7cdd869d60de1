import { COSINE, SINE } from './layout/header';
import { loadF64, storeF64, toFloat, toInt } from './memory';

export const QUARTER_TURN: f64 = Math.PI / 2;
export const QUARTERS_PER_RADIAN: f64 = 2 / Math.PI;

/**
 * Stores the sine and cosine of the f64 at `angle` in `SINE` and `COSINE`.
 *
 * The angle is reduced in quarter turns, so right angles give exact zeros and ones. What is left, at most an eighth
 * of a turn, goes through Taylor series that are good to 1e-13.
 */
export function sinCos(angle: i32): void {
  if (loadF64(angle) === 0.0) {
    storeF64(SINE, 0.0);
    storeF64(COSINE, 1.0);
    return;
  }
  const quarters = loadF64(angle) * QUARTERS_PER_RADIAN;
  const wrapped = quarters - 4.0 * Math.floor(quarters * 0.25);
  const nearest = Math.floor(wrapped + 0.5);
  const x = (wrapped - nearest) * QUARTER_TURN;
  const xx = x * x;
  const sineTail = 1.0 / 362880.0 + xx * (-1.0 / 39916800.0 + xx * (1.0 / 6227020800.0));
  const sine = x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * sineTail)));
  const cosineTail = 1.0 / 40320.0 + xx * (-1.0 / 3628800.0 + xx * (1.0 / 479001600.0 + xx * (-1.0 / 87178291200.0)));
  const cosine = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * cosineTail)));

  // Odd quadrants swap the two. Choosing by address avoids a branch that random angles would mispredict.
  const quadrant = toInt(nearest);
  const swap = (quadrant & 1) << 3;
  storeF64(SINE + swap, sine * toFloat(1 - ((quadrant + 1) & 2)));
  storeF64(COSINE - swap, cosine * toFloat(1 - (quadrant & 2)));
}
