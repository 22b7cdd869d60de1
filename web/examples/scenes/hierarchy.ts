// Children inherit transform, tint and alpha. The frame behind them follows getBounds().
import { type Container, type Renderer, Scene, Sprite, Texture } from 'radixel';
import { paint } from '../art.ts';

export default function hierarchy(renderer: Renderer): void {
  const twig = Texture.from(
    paint(16, 110, (context) => {
      context.fillStyle = '#fff';
      context.roundRect(1, 1, 14, 108, 7);
      context.fill();
    }),
    { mipmaps: true },
  );
  const scene = new Scene();
  const box = Object.assign(scene.addChild(new Sprite(Texture.WHITE)), { alpha: 0.06 });
  const limbs: { limb: Sprite; lean: number }[] = [];

  function grow(parent: Container, lean: number, depth: number): Sprite {
    const limb = parent.addChild(new Sprite(twig));
    limb.anchor.set(0.5, 1);
    limb.y = -104;
    limb.scale.set(0.76);
    limb.tint = 0xdcfae0;
    limb.alpha = 0.96;
    limbs.push({ limb, lean });
    if (depth > 0) for (const side of [-0.5, 0.4]) grow(limb, side, depth - 1);
    return limb;
  }
  const trunk = grow(scene, 0, 9);

  renderer.start(scene, () => {
    trunk.position.set(renderer.width / 2, renderer.height - 10);
    trunk.scale.set(renderer.height / 420);
    for (const { limb, lean } of limbs) limb.rotation = lean + Math.sin(scene.time) * 0.05;
    Object.assign(box, trunk.getBounds());
  });
}
