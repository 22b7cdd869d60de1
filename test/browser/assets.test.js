// Real atlases from ../shared/assets, which is not part of the repository.

import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runInPage } from '../support/in-browser.js';

const SHEETS = '../shared/assets/spritesheets';
const isPresent = existsSync(SHEETS);
if (!isPresent) console.warn(`Skipping the tests on real atlases: there is no ${SHEETS}.`);

test.runIf(isPresent).each([
  ['tp-hash-rotated-trimmed/building1', 1],
  ['tp-array-multipack/UI_Assets-0', 3],
])('every frame of %s matches Canvas 2D', async (name, threads) => {
  const frames = Object.values(JSON.parse(readFileSync(`${SHEETS}/${name}.json`, 'utf8')).frames);
  const url = `data:image/png;base64,${readFileSync(`${SHEETS}/${name}.png`, 'base64')}`;
  const differences = await runInPage(
    { core: 'wasm', threads },
    async ({ stage, loadTexture, paint, fill, difference }, { frames, url }) => {
      const atlas = await loadTexture(url);
      const image = await createImageBitmap(await (await fetch(url)).blob());
      const { renderer, add, snap } = await stage(1, 1, { background: '#468' });
      const sprite = add(null);
      const differences = [];
      for (const { frame, rotated, spriteSourceSize: inset, sourceSize: size } of frames) {
        const trim = { x: inset.x, y: inset.y, width: size.w, height: size.h };
        sprite.texture = atlas.frame({ x: frame.x, y: frame.y, width: frame.w, height: frame.h, rotated, trim });
        renderer.resize(size.w, size.h);
        const expected = paint(size.w, size.h, (context) => {
          const [across, down] = rotated ? [frame.h, frame.w] : [frame.w, frame.h];
          fill(context, '#468', 0, 0, size.w, size.h);
          context.translate(inset.x, inset.y);
          if (rotated) context.transform(0, -1, 1, 0, 0, frame.h);
          context.drawImage(image, frame.x, frame.y, across, down, 0, 0, across, down);
        });
        differences.push(difference(await snap(), expected.getContext('2d').getImageData(0, 0, size.w, size.h)));
      }
      return differences;
    },
    { argument: { frames, url } },
  );
  expect(differences.length).toBeGreaterThan(3);
  expect(Math.max(...differences)).toBeLessThanOrEqual(2);
});
