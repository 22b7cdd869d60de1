import { expect, test } from 'vitest';
import { inEveryMode } from '../support/in-browser.js';

const SEEDS = Number(process.env.SEEDS ?? 1);

async function editAndCompare(kit, { seeds, frames, crowds, groups, toTexture }) {
  const { radixel, Texture, RenderTexture, Model, stage, paint, fill, compareWithPainting } = kit;
  const size = { width: 128, height: 96 };
  const background = 0x303840;
  const { renderer } = await stage(size.width, size.height, { background });

  // Forty images, more than any batch holds. Each has four corner colours, one of them translucent. Every other one
  // is a frame of its own atlas, in a magenta border.
  const arts = Array.from({ length: 40 }, (_, index) => {
    const [width, height] = [8 + (index % 5) * 2, 16 - (index % 3) * 4];
    const corners = [
      [255, index * 6, 0, 255],
      [0, 255, index * 6, 255],
      [index * 6, 0, 255, 255],
      [255, 255, 255, 102],
    ];
    const texel = (x, y) => corners[(x < width / 2 ? 0 : 1) + (y < height / 2 ? 0 : 2)];
    const border = index % 2 ? 3 : 0;
    const canvas = paint(width + 2 * border, height + 2 * border, (context) => {
      fill(context, '#f0f', 0, 0, 99, 99);
      const data = Array.from({ length: width * height }, (_, at) => texel(at % width, Math.floor(at / width))).flat();
      context.putImageData(new ImageData(Uint8ClampedArray.from(data), width), border, border);
    });
    const whole = Texture.from(canvas, { filter: 'nearest' });
    return { width, height, texel, texture: border ? whole.frame({ x: border, y: border, width, height }) : whole };
  });

  const options = toTexture ? { target: new RenderTexture(size), clear: background } : {};
  let painted = 0;
  let cutAway = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const model = new Model(radixel, arts, { seed, groups, ...size });
    for (let crowd = 0, parent = model.root; crowd < crowds; crowd++)
      parent = model.addCrowd(crowd % 2 ? parent : model.root, 1500);
    for (let frame = 0; frame < frames; frame++) {
      model.slideCrowds();
      for (let edit = 0; edit < (crowds ? 3 : 12); edit++) model.edit();
      const result = compareWithPainting(await renderer.snapshot(model.scene, options), model.quads(), background);
      if (result.wrong.length > 0) return { seed, frame, wrong: result.wrong };
      painted += result.painted;
      cutAway += result.cutAway;
    }
    model.scene.destroy();
  }
  return { painted, cutAway };
}

inEveryMode((run) => {
  test.each([
    ['random trees', { seeds: 5, frames: 30, crowds: 0 }],
    ['large moving subtrees', { seeds: 1, frames: 30, crowds: 4 }],
    ['nested clips and masks', { seeds: 4 * SEEDS, frames: 30, crowds: 0, groups: true }],
    [
      'clipped and masked subtrees in a texture',
      { seeds: 3 * SEEDS, frames: 40, crowds: 2, groups: true, toTexture: true },
    ],
  ])('%s under random edits match an independent painter', async (_, argument) => {
    const result = await run(editAndCompare, { argument });
    expect(result).toEqual({ painted: expect.any(Number), cutAway: expect.any(Number) });
    expect(result.painted).toBeGreaterThan(10_000);
    expect(result.cutAway > 1000).toBe(Boolean(argument.groups));
  });
});
