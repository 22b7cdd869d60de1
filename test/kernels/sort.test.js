import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Block } from '../../src/core/heap.ts';
import { wordsAt } from '../../src/core/views.ts';
import { Scene, Sprite } from '../../src/index.ts';
import { CORES, PROPERTY } from '../support/cores.js';
import { PaperRenderer, paperTexture } from '../support/paper-renderer.js';

describe.each(CORES)('%s', (_, kernels) => {
  test('radixSort matches a stable reference, whichever bytes vary', () => {
    const block = new Block();
    const keyLists = fc.array(fc.integer(), { maxLength: 400, size: 'max' });
    const masks = fc.constantFrom(-1, 0, 0x3, 0xff00, 0x80000001, 0xff00ff00, 0x0f0f0f);
    const property = fc.property(keyLists, masks, (keys, mask) => {
      const pairs = keys.map((key, index) => [(key & mask) >>> 0, index]);
      block.reserve(pairs.length * 16 + 16);
      wordsAt(block.address, pairs.length * 8).set(pairs.flat());
      kernels.radixSort(block.address, block.address + pairs.length * 8, pairs.length);
      expect([...wordsAt(block.address, pairs.length * 8)]).toEqual(pairs.sort((a, b) => a[0] - b[0]).flat());
    });
    fc.assert(property, PROPERTY);
  });

  test.each(['zIndex', 'globalZ'])('%s orders any f64 exactly, with ties in the order of children', (name) => {
    const renderer = new PaperRenderer(kernels);
    const texture = paperTexture(2, 2);
    const nearTies = fc
      .integer({ min: -4, max: 4 })
      .chain((step) => fc.constantFrom(1.7e12 + step, -1 + step * 2 ** -52, step));
    const numbers = fc.array(fc.oneof(fc.double(), nearTies, nearTies), { maxLength: 300, size: 'max' });
    const property = fc.property(numbers, (values) => {
      const scene = new Scene();
      const sprites = values.map((value) => Object.assign(scene.addChild(new Sprite(texture)), { [name]: value }));
      const key = (sprite) => sprite[name] || 0;
      const expected = sprites.toSorted((a, b) => (key(a) < key(b) ? -1 : key(a) > key(b) ? 1 : 0));
      expect(renderer.render(scene).quads.map(({ row }) => row)).toEqual(expected.map((sprite) => sprite._row));
      scene.destroy();
    });
    fc.assert(property, PROPERTY);
    renderer.destroy();
  });
});
