import fc from 'fast-check';
import { mat2d } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { WORLD_MATRIX } from '../../assembly/layout/header.ts';
import { loadF64 } from '../../src/core/views.ts';
import { Scene, Sprite } from '../../src/index.ts';
import { CORES, PROPERTY, ts, wasm } from '../support/cores.js';
import { worldMatrix } from '../support/model.js';
import { PaperRenderer, paperTexture } from '../support/paper-renderer.js';

const within = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
const scale = fc
  .tuple(fc.constantFrom(1, -1), fc.double({ min: 0.5, max: 2, noNaN: true }))
  .map(([sign, size]) => sign * size);
const angle = fc.oneof(
  within(7),
  within(1e5),
  fc.integer({ min: -16, max: 16 }).map((eighths) => (eighths * Math.PI) / 4),
);
const transform = fc.record({
  ...{ x: within(100), y: within(100), rotation: angle, scaleX: scale, scaleY: scale },
  ...{ skewX: within(0.7), skewY: within(0.7), pivotX: within(20), pivotY: within(20) },
});
const chains = fc.array(transform, { minLength: 1, maxLength: 4 });
const texture = paperTexture(8, 4);

/** A chain of sprites, each the child of the last, under a camera that sees them all. */
function build(chain) {
  const scene = new Scene();
  Object.assign(scene.camera2D, { x: -5000, y: -5000 });
  const items = [];
  for (const values of chain) {
    const node = (items.at(-1)?.node ?? scene).addChild(Object.assign(new Sprite(texture), values));
    items.push({ ...values, node, parent: items.at(-1) });
  }
  return { scene, items };
}

function drawn(kernels, scene) {
  const renderer = new PaperRenderer(kernels, 10_000, 10_000);
  const { quads } = renderer.render(scene);
  renderer.destroy();
  return quads;
}

function worstError(actual, expected) {
  expect(actual).toHaveLength(expected.length);
  return Math.max(...expected.map((value, index) => Math.abs(value - actual[index])));
}

describe.each(CORES)('%s', (_, kernels) => {
  test('f64 world matrices match gl-matrix to 1e-7', () => {
    const property = fc.property(chains, (chain) => {
      const { scene, items } = build(chain);
      expect(kernels.worldMatrix(items.at(-1).node._row)).toBe(scene._row);
      const actual = [0, 1, 2, 3, 4, 5].map((cell) => loadF64(WORLD_MATRIX + cell * 8));
      expect(worstError(actual, worldMatrix(items.at(-1)))).toBeLessThan(1e-7);
      scene.destroy();
    });
    fc.assert(property, PROPERTY);
  });

  test('f32 records match gl-matrix to 0.002 pixels', () => {
    const property = fc.property(chains, (chain) => {
      const { scene, items } = build(chain);
      const expected = items.flatMap((item) =>
        mat2d.scale([], mat2d.multiply([], [1, 0, 0, 1, 5000, 5000], worldMatrix(item)), [8, 4]),
      );
      expect(
        worstError(
          drawn(kernels, scene).flatMap(({ matrix }) => matrix),
          expected,
        ),
      ).toBeLessThan(0.002);
      scene.destroy();
    });
    fc.assert(property, PROPERTY);
  });

  test('right angles are exact, and a huge angle still keeps the size', () => {
    const scene = new Scene();
    for (const rotation of [Math.PI / 2, Math.PI, -Math.PI / 2, 1e300])
      scene.addChild(new Sprite(texture)).rotation = rotation;
    const renderer = new PaperRenderer(kernels, 128, 128);
    const axes = renderer.render(scene).quads.map(({ matrix }) => matrix.slice(0, 4).map((value) => value + 0));
    expect(axes.slice(0, 3)).toEqual([
      [0, 8, -4, 0],
      [-8, 0, 0, -4],
      [0, -8, 4, 0],
    ]);
    expect(Math.hypot(axes[3][0], axes[3][1])).toBeCloseTo(8, 5);
    renderer.destroy();
  });
});

test('the SIMD loops match their scalar twins: integers exactly, floats to 0.001 pixels', () => {
  const property = fc.property(chains, (chain) => {
    const { scene } = build(chain);
    const [simd, scalar] = [wasm, ts].map((kernels) => drawn(kernels, scene));
    expect(simd.map(({ matrix, ...rest }) => rest)).toEqual(scalar.map(({ matrix, ...rest }) => rest));
    expect(worstError(...[simd, scalar].map((quads) => quads.flatMap(({ matrix }) => matrix)))).toBeLessThan(0.001);
    scene.destroy();
  });
  fc.assert(property, PROPERTY);
});
