// Atlas frames with nearest sampling, sorted by y. The leader flashes with tintAdd, and globalZ keeps it on top.
import { type Renderer, Scene, Sprite, Texture } from 'radixel';
import { seededRandom } from '../../random.ts';
import { blobSheet } from '../art.ts';

export default function crowd(renderer: Renderer): void {
  const random = seededRandom(2);
  const sheet = Texture.from(blobSheet(), { filter: 'nearest' });
  const frames = [0, 16, 32, 48].map((x) => sheet.frame({ x, y: 0, width: 16, height: 16 }));
  const scene = new Scene();
  const blobs = Array.from({ length: 400 }, () => {
    const sprite = scene.addChild(new Sprite(frames[0]));
    sprite.anchor.set(0.5, 1);
    sprite.scale.set(3);
    sprite.tint = `hsl(${Math.floor(random() * 360)} 70% 65%)`;
    return { sprite, across: random(), phase: random() * 100 };
  });
  const leader = Object.assign(blobs[0].sprite, { globalZ: 1, scale: 7 });

  renderer.start(scene, () => {
    for (const { sprite, across, phase } of blobs) {
      sprite.x = renderer.width * ((across + scene.time * 0.02) % 1);
      sprite.y = renderer.height * (0.55 + 0.42 * Math.sin(phase + scene.time * 0.2));
      sprite.zIndex = sprite.y;
      sprite.texture = frames[Math.floor(phase + scene.time * 8) % frames.length];
    }
    leader.tintAdd = scene.time % 1 < 0.15 ? 'white' : 0;
  });
}
