// A scrolling list in a clip, a turned clip inside that, and a spotlight mask with its inverse.
import { Container, type Renderer, Scene, Sprite, Texture } from 'radixel';
import { glow } from '../art.ts';

function stripes(parent: Container, hue: number): Container {
  const list = parent.addChild(new Container());
  for (let row = 0; row < 40; row++) {
    const tint = `hsl(${hue + row * 9} 65% 58%)`;
    Object.assign(list.addChild(new Sprite(Texture.WHITE)), { y: row * 24 - 200, width: 340, height: 20, tint });
  }
  return list;
}

export default function masks(renderer: Renderer): void {
  const scene = new Scene();
  const clip = { x: 0, y: 0, width: 340, height: 370 };
  const panel = scene.addChild(new Container({ x: 40, y: 40, clip }));
  const list = stripes(panel, 0);
  const turned = panel.addChild(new Container({ x: 170, y: 185, clip: { x: 0, y: 0, width: 240, height: 120 } }));
  stripes(turned, 200).tint = 0x808080;

  const spot = Object.assign(scene.addChild(new Sprite(Texture.from(glow(200, 0.98)))), { anchor: 0.5 });
  for (const maskInverted of [false, true]) {
    const alpha = maskInverted ? 0.2 : 1;
    stripes(scene.addChild(new Container({ x: 420, y: 40, clip, mask: spot, maskInverted, alpha })), 120);
  }

  renderer.start(scene, () => {
    scene.camera2D.zoom = renderer.width / 800;
    list.y = Math.sin(scene.time) * 150;
    turned.rotation = scene.time / 2;
    spot.position.set(590 + Math.cos(scene.time) * 90, 225 + Math.sin(scene.time * 1.3) * 110);
  });
}
