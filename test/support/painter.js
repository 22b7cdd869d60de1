// Paints the model's quads pixel by pixel, from the compositing formulas, with nearest sampling.

import { mat2d } from 'gl-matrix';
import { channels } from './model.js';

/** A GPU snaps vertices to a sixteenth of a pixel or finer, so it may put a sample this near an edge on either side. */
const EDGE_PIXELS = 0.1;

const BLEND = {
  normal: (source, below, alpha) => source + below * (1 - alpha),
  add: (source, below) => Math.min(1, source + below),
  multiply: (source, below, alpha) => source * below + below * (1 - alpha),
  screen: (source, below) => source + below - source * below,
};

function paintQuad({ matrix, art, tint, tintAdd, alpha, blend }, picture) {
  const toTexels = mat2d.invert([], mat2d.scale([], matrix, [1 / art.width, 1 / art.height]));
  if (!toTexels || alpha === 0) return;
  const [a, b, c, d, originU, originV] = toTexels;
  const [slackU, slackV] = [Math.hypot(a, c) * EDGE_PIXELS, Math.hypot(b, d) * EDGE_PIXELS];
  const span = (axis, limit) => {
    const ends = [0, matrix[axis], matrix[axis + 2], matrix[axis] + matrix[axis + 2]].map(
      (end) => end + matrix[axis + 4],
    );
    return [Math.max(0, Math.floor(Math.min(...ends)) - 1), Math.min(limit, Math.max(...ends) + 1)];
  };
  const [[left, right], [top, bottom]] = [span(0, picture.width), span(1, picture.height)];
  const texelAt = (u, v) =>
    u >= 0 && v >= 0 && u < art.width && v < art.height ? art.texel(Math.floor(u), Math.floor(v)) : null;
  const added = channels(tintAdd);

  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const u = a * (x + 0.5) + c * (y + 0.5) + originU;
      const v = b * (x + 0.5) + d * (y + 0.5) + originV;
      const texel = texelAt(u, v);
      const pixel = picture.pixels[y * picture.width + x];
      if ([-1, 1].some((du) => [-1, 1].some((dv) => texelAt(u + du * slackU, v + dv * slackV) !== texel)))
        pixel.unsure = true;
      if (!texel) continue;
      const coverage = (texel[3] / 255) * alpha;
      pixel.layers++;
      pixel.rgb = pixel.rgb.map((below, channel) => {
        const source = Math.min(1, (texel[channel] / 255) * tint[channel] + added[channel]) * coverage;
        return BLEND[blend](source, below, coverage);
      });
    }
  }
}

/** Compares a snapshot over an opaque background with the painting. */
export function compareWithPainting(image, quads, background) {
  const { width, height, data } = image;
  const pixels = Array.from({ length: width * height }, () => ({
    rgb: channels(background),
    layers: 0,
    unsure: false,
  }));
  for (const quad of quads) paintQuad(quad, { width, height, pixels });
  const result = { painted: 0, wrong: [] };
  pixels.forEach(({ rgb, layers, unsure }, index) => {
    if (unsure) return;
    if (layers > 0) result.painted++;
    const expected = [...rgb.map((channel) => Math.round(channel * 255)), 255];
    const actual = [...data.subarray(index * 4, index * 4 + 4)];
    // Each layer rounds its texel, its tint and its result to 8 bits.
    if (expected.every((value, channel) => Math.abs(value - actual[channel]) <= 2 * layers)) return;
    if (result.wrong.length < 3)
      result.wrong.push({ x: index % width, y: Math.floor(index / width), expected, actual });
  });
  return result;
}
