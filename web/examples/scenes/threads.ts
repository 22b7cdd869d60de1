// The same code runs with 1, 2 or 3 threads: change the menu above. A render command asks the render thread where it
// is, and the dots turn green when that is a worker. Each dot is as high as a fence took to pass the GPU.
import { type Renderer, Scene, Sprite, Texture } from 'radixel';
import { glow } from '../art.ts';
import whereUrl from '../where.js?url&no-inline';

export default async function threads(renderer: Renderer): Promise<void> {
  const inWorker = await renderer.enqueueRenderCommand<boolean>('isInWorker', whereUrl);
  const scene = new Scene();
  scene.tint = inWorker ? 0x60e090 : 0xffb050;
  const texture = Texture.from(glow(8, 0.5));
  const dots = Array.from({ length: 120 }, () => scene.addChild(new Sprite(texture)));
  const delays = dots.map(() => 0);

  renderer.start(scene, () => {
    // The loop renders after this callback, so the fence covers the frames before this one.
    const asked = performance.now();
    renderer.fence('gpu').then(() => delays.push(performance.now() - asked) && delays.shift(), console.warn);
    for (const [index, dot] of dots.entries()) {
      dot.position.set((index / dots.length) * renderer.width, renderer.height * Math.max(0, 0.9 - delays[index] / 40));
    }
  });
}
