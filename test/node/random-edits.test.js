import { describe, expect, test } from 'vitest';
import * as radixel from '../../src/index.ts';
import { CORES, ts, wasm } from '../support/cores.js';
import { channels, Model } from '../support/model.js';
import { PaperRenderer } from '../support/paper-renderer.js';

const SIZE = { width: 200, height: 100 };
const SEEDS = Number(process.env.SEEDS ?? 1);
// More images than one batch can hold.
const arts = Array.from({ length: 20 }, (_, index) => {
  const image = { width: 4 + index, height: 24 - index };
  return { ...image, image, texture: radixel.Texture.from(image) };
});

/** How far the quad's box is from the view; negative inside it. */
function distanceFromView([ux, uy, vx, vy, x, y]) {
  const gap = (origin, u, v, size) =>
    Math.abs(origin + (u + v) / 2 - size / 2) - (Math.abs(u) + Math.abs(v) + size) / 2;
  return Math.max(gap(x, ux, vx, SIZE.width), gap(y, uy, vy, SIZE.height));
}

const hasArea = ({ matrix }) => Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) > 1e-2;

function differences(quad, wanted) {
  const colorError = [...wanted.tint, wanted.alpha].map((value, index) => {
    return Math.abs(value - [...channels(quad.color), (quad.color >>> 24) / 255][index]);
  });
  const scale = Math.max(1000, ...wanted.matrix.map(Math.abs));
  return [
    quad.matrix.some((value, index) => Math.abs(value - wanted.matrix[index]) > scale * 2e-5) && 'matrix',
    Math.max(...colorError) > 0.51 / 255 && 'colour',
    quad.blend !== wanted.blend && 'blend',
    quad.tintAdd !== wanted.tintAdd && 'tintAdd',
    quad.image !== wanted.art.image && 'image',
  ].filter(Boolean);
}

/** Culling may keep a quad that is out of view, but never drops one in view, nor changes the order. Returns the count. */
function checkFrame(renderer, model, where) {
  const drawn = renderer.render(model.scene).quads.filter(hasArea);
  const faults = [];
  let next = 0;
  for (const wanted of model.quads()) {
    if (drawn[next]?.row === wanted.item.node._row) faults.push(...differences(drawn[next++], wanted));
    else if (hasArea(wanted) && distanceFromView(wanted.matrix) < -0.01 && meetsView(wanted.matrix))
      faults.push('missing');
  }
  if (next < drawn.length) faults.push('extra or out of order');
  expect(faults, where).toEqual([]);
  return drawn.length;
}

/** A turned quad's box can meet the view when the quad does not, so look for a point of the quad itself. */
function meetsView([ux, uy, vx, vy, x, y]) {
  const steps = [0, 0.25, 0.5, 0.75, 1];
  return steps.some((u) =>
    steps.some((v) => distanceFromView([0, 0, 0, 0, x + u * ux + v * vx, y + u * uy + v * vy]) < -0.01),
  );
}

describe.each(CORES)('%s', (_, kernels) => {
  test('random trees under random edits draw what the model says', () => {
    let quads = 0;
    for (let seed = 1; seed <= 30 * SEEDS; seed++) {
      const renderer = new PaperRenderer(kernels);
      const model = new Model(radixel, arts, { seed, ...SIZE });
      for (let frame = 0; frame < 60; frame++) {
        for (let edit = 0; edit < 1 + (frame % 4) * 3; edit++) model.edit();
        quads += checkFrame(renderer, model, `seed ${seed}, frame ${frame}`);
      }
      model.scene.destroy();
      renderer.destroy();
    }
    expect(quads).toBeGreaterThan(10_000);
  });

  test('so do nested crowds that move, which get spaces and lazy culling', () => {
    let quads = 0;
    for (let seed = 1; seed <= 2 * SEEDS; seed++) {
      const renderer = new PaperRenderer(kernels);
      const model = new Model(radixel, arts, { seed, ...SIZE });
      const outer = model.addCrowd(model.root, 1100);
      model.addCrowd(model.addCrowd(outer, 1100), 1100);
      model.addCrowd(model.root, 1100);
      for (let frame = 0; frame < 50; frame++) {
        model.slideCrowds();
        for (let edit = 0; edit < frame % 4; edit++) model.edit();
        quads += checkFrame(renderer, model, `seed ${seed}, frame ${frame}`);
      }
      model.scene.destroy();
      renderer.destroy();
    }
    expect(quads).toBeGreaterThan(1000);
  });
});

test("two renderers on different cores, drawing two scenes by turns, miss none of each other's changes", () => {
  const renderers = [new PaperRenderer(wasm), new PaperRenderer(ts)];
  const models = [1, 2].map((seed) => new Model(radixel, arts, { seed, ...SIZE }));
  for (let frame = 0; frame < 600; frame++) {
    for (const model of models) model.edit();
    checkFrame(renderers[frame % 3 === 0 ? 0 : 1], models[frame % 5 < 2 ? 0 : 1], `frame ${frame}`);
  }
  for (const renderer of renderers) renderer.destroy();
});

test('more crowds move than there are spaces, and idle ones give theirs up', () => {
  const renderer = new PaperRenderer(wasm);
  const model = new Model(radixel, arts, { seed: 5, ...SIZE });
  const crowds = Array.from({ length: 18 }, () => model.addCrowd(model.root, 1030));
  const slide = (some, frame) => {
    for (const crowd of some) model.set(crowd, 'x', frame);
  };
  for (let frame = 0; frame < 3; frame++) {
    slide(crowds, frame);
    checkFrame(renderer, model, `all, frame ${frame}`);
  }
  let uploadedBytes;
  for (let frame = 0; frame < 130; frame++) {
    slide(crowds.slice(15), frame / 10);
    ({ uploadedBytes } = renderer.render(model.scene));
  }
  expect(uploadedBytes).toBe(0);
  slide(crowds, 40);
  checkFrame(renderer, model, 'after eviction');
  renderer.destroy();
});
