// On the left a canvas, which is read again when you call update(). On the right a video, which needs no call.
import { type Renderer, Scene, Sprite, Texture } from 'radixel';
import { paint } from '../art.ts';

export default function video(renderer: Renderer): void {
  const clock = paint(256, 256, () => {});
  const context = clock.getContext('2d') as CanvasRenderingContext2D;
  const player = Object.assign(document.createElement('video'), { muted: true, srcObject: clock.captureStream() });
  player.play();

  const scene = new Scene();
  const sprites = [clock, player].map((source) => scene.addChild(new Sprite(Texture.from(source))));

  renderer.start(scene, () => {
    context.fillStyle = context.createConicGradient(scene.time, 128, 128);
    context.fillStyle.addColorStop(0, '#204080');
    context.fillStyle.addColorStop(1, '#ffc060');
    context.fillRect(0, 0, 256, 256);
    sprites[0].texture?.update();
    for (const [index, sprite] of sprites.entries()) {
      sprite.anchor.set(0.5);
      sprite.position.set(renderer.width * (0.28 + index * 0.44), renderer.height / 2);
      sprite.width = sprite.height = renderer.width * 0.36;
      sprite.skewY = (0.5 - index) * 0.3;
    }
  });
}
