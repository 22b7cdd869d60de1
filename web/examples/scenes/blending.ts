// The four blend modes, each set on a container and inherited by its three discs.
import { Container, type Renderer, Scene, Sprite, Texture } from 'radixel';
import { glow } from '../art.ts';

export default function blending(renderer: Renderer): void {
  const disc = Texture.from(glow(128, 0.95));
  const scene = new Scene();
  Object.assign(scene.addChild(new Sprite(Texture.WHITE)), { y: 225, width: 800, height: 225, tint: 0xb8bcc8 });
  const groups = (['normal', 'add', 'multiply', 'screen'] as const).map((blendMode, index) => {
    const group = Object.assign(scene.addChild(new Container()), { blendMode, x: 100 + index * 200, y: 225 });
    for (const [turn, tint] of [0xf05050, 0x50d070, 0x5080f0].entries()) {
      Object.assign(group.addChild(new Sprite(disc)), {
        tint,
        anchor: [0.5, 0.25],
        rotation: (turn * 2 * Math.PI) / 3,
      });
    }
    return group;
  });

  renderer.start(scene, (deltaSeconds) => {
    scene.camera2D.zoom = renderer.width / 800;
    for (const group of groups) group.rotation += deltaSeconds / 2;
  });
}
