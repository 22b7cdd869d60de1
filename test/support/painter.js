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

/** Calls `visit(pixel index, texel or null, whether it is too near an edge to say)` over the quad's box. */
function rasterise({ matrix, art }, { width, height }, visit) {
  const toTexels = mat2d.invert([], mat2d.scale([], matrix, [1 / art.width, 1 / art.height]));
  if (!toTexels) return;
  const [a, b, c, d, originU, originV] = toTexels;
  const [slackU, slackV] = [Math.hypot(a, c) * EDGE_PIXELS, Math.hypot(b, d) * EDGE_PIXELS];
  const span = (axis, limit) => {
    const ends = [0, matrix[axis], matrix[axis + 2], matrix[axis] + matrix[axis + 2]].map(
      (end) => end + matrix[axis + 4],
    );
    return [Math.max(0, Math.floor(Math.min(...ends)) - 1), Math.min(limit, Math.max(...ends) + 1)];
  };
  const [[left, right], [top, bottom]] = [span(0, width), span(1, height)];
  const texelAt = (u, v) =>
    u >= 0 && v >= 0 && u < art.width && v < art.height ? art.texel(Math.floor(u), Math.floor(v)) : null;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const u = a * (x + 0.5) + c * (y + 0.5) + originU;
      const v = b * (x + 0.5) + d * (y + 0.5) + originV;
      const texel = texelAt(u, v);
      visit(
        y * width + x,
        texel,
        [-1, 1].some((du) => [-1, 1].some((dv) => texelAt(u + du * slackU, v + dv * slackV) !== texel)),
      );
    }
  }
}

/** The pixels inside a clip's or a mask's shape, and those too near its edge to say. */
function coverageOf(confine, picture) {
  if (confine.coverage) return confine.coverage;
  const [inside, unsure] = [new Set(), new Set()];
  for (const quad of confine.quads) {
    rasterise(quad, picture, (index, texel, isUnsure) => {
      if (isUnsure) unsure.add(index);
      if (texel && (confine.threshold === 1 || texel[3] / 255 > confine.threshold)) inside.add(index);
    });
  }
  confine.coverage = { inside, unsure };
  return confine.coverage;
}

function paintQuad(quad, picture) {
  const { tint, tintAdd, alpha, blend, confines } = quad;
  const added = channels(tintAdd);
  if (alpha === 0) return;
  rasterise(quad, picture, (index, texel, isUnsure) => {
    const pixel = picture.pixels[index];
    if (isUnsure || (texel && confines.some((confine) => coverageOf(confine, picture).unsure.has(index))))
      pixel.unsure = true;
    if (!texel) return;
    if (confines.some((confine) => coverageOf(confine, picture).inside.has(index) === Boolean(confine.inverted))) {
      pixel.isCutAway = true;
      return;
    }
    const coverage = (texel[3] / 255) * alpha;
    pixel.layers++;
    pixel.rgb = pixel.rgb.map((below, channel) => {
      const source = Math.min(1, (texel[channel] / 255) * tint[channel] + added[channel]) * coverage;
      return BLEND[blend](source, below, coverage);
    });
  });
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
  const result = { painted: 0, cutAway: 0, wrong: [] };
  pixels.forEach(({ rgb, layers, unsure, isCutAway }, index) => {
    if (unsure) return;
    if (isCutAway) result.cutAway++;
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
