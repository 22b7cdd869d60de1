import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { allocate, release } from '../../src/core/heap.ts';
import { memoryBytes } from '../../src/core/memory.ts';
import { groups, images } from '../../src/core/resources.ts';
import { nodeTable, textureTable } from '../../src/core/tables.ts';
import { u8 } from '../../src/core/views.ts';
import { Container, Scene, Sprite } from '../../src/index.ts';
import { PROPERTY, wasm } from '../support/cores.js';
import { PaperRenderer, paperTexture } from '../support/paper-renderer.js';

async function collect() {
  for (let round = 0; round < 4; round++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    gc();
  }
}

test('dropped trees and textures are freed, and whatever is still held is not', async () => {
  const scene = new Scene();
  const late = new Sprite();
  await collect();
  const counts = () => [nodeTable.liveRows, textureTable.liveRows, images.size, groups.size];
  const before = counts();

  const leaf = (() => {
    for (let index = 0; index < 100; index++) {
      new Container().addChild(new Sprite(paperTexture(4, 4).frame({ x: 0, y: 0, width: 1, height: 1 })));
      scene.addChild(new Sprite()).removeFromParent();
      new Sprite().destroy();
      new Container({ mask: late, clip: { x: 0, y: 0, width: 1, height: 1 } });
      new Container({ mask: new Sprite() });
    }
    return Object.assign(new Container(), { x: 5 }).addChild(new Container());
  })();
  scene.addChild(late);
  await collect();
  expect(counts()).toEqual([before[0] + 2, ...before.slice(1)]);
  expect([leaf.parent.x, scene.children]).toEqual([5, [late]]);
});

test('a node that was watched and then adopted is freed once, with its tree', async () => {
  await collect();
  const before = nodeTable.liveRows;
  await (async () => {
    const nodes = [new Container(), new Container(), new Container()];
    await collect();
    nodes[0].addChild(nodes[1]);
    nodes[2].destroy();
  })();
  await collect();
  expect(nodeTable.liveRows).toBe(before);
});

test('when memory cannot grow, creating and rendering throw, and nothing is lost', () => {
  const renderer = new PaperRenderer(wasm);
  const scene = new Scene();
  const texture = paperTexture(2, 2);
  const outOfMemory = expect.objectContaining({ name: 'RadixelError', code: 'out-of-memory' });
  scene.addChild(new Sprite(texture));
  renderer.render(scene);

  const grow = vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
    throw new RangeError('refused');
  });
  expect(() => {
    for (let index = 0; index < 1e6; index++) scene.addChild(new Sprite(texture));
  }).toThrow(outOfMemory);
  scene.children[0].x = 50;
  expect(() => renderer.render(scene)).toThrow(outOfMemory);
  grow.mockRestore();

  const { quads } = renderer.render(scene);
  expect(quads).toHaveLength(scene.children.length);
  expect(quads[0].matrix[4]).toBeCloseTo(50);
  scene.destroy();
  renderer.destroy();
});

test('renderers, scenes and sprites that come and go reuse their memory', () => {
  const sizes = [];
  for (let round = 0; round < 40; round++) {
    const renderer = new PaperRenderer(wasm);
    const scene = new Scene();
    const texture = paperTexture(2, 2);
    for (let index = 0; index < 3000; index++) scene.addChild(new Sprite(texture));
    renderer.render(scene);
    scene.destroy();
    renderer.destroy();
    sizes.push(memoryBytes());
  }
  expect(sizes.at(-1)).toBe(sizes[2]);
});

test('heap blocks start zeroed, never overlap, and coalesce when released', () => {
  const steps = fc.array(fc.record({ bytes: fc.integer({ min: 1, max: 5000 }), frees: fc.option(fc.nat()) }), {
    size: 'medium',
  });
  const whole = allocate(1 << 24);
  release(whole, 1 << 24);
  const property = fc.property(steps, (list) => {
    const live = [];
    const free = ({ address, bytes, fill }) => {
      expect(u8.subarray(address, address + bytes).every((byte) => byte === fill)).toBe(true);
      release(address, bytes);
    };
    for (const [index, { bytes, frees }] of list.entries()) {
      const address = allocate(bytes);
      expect(u8.subarray(address, address + bytes).some(Boolean)).toBe(false);
      u8.fill(index + 1, address, address + bytes);
      live.push({ address, bytes, fill: index + 1 });
      if (frees !== null) free(live.splice(frees % live.length, 1)[0]);
    }
    live.forEach(free);
  });
  fc.assert(property, PROPERTY);
  expect(allocate(1 << 24)).toBe(whole);
});
