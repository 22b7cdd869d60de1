// Many plain sprites. Nothing has to be marked as static, or as a particle.
import { type Renderer, Scene, Sprite, Texture } from 'radixel';
import { seededRandom } from '../../random.ts';
import { glow } from '../art.ts';

export default function galaxy(renderer: Renderer): void {
  const random = seededRandom(1);
  const texture = Texture.from(glow(4));
  const scene = new Scene();
  scene.blendMode = 'add';
  const stars = Array.from({ length: 30_000 }, (_, index) => {
    const sprite = scene.addChild(new Sprite(texture));
    const radius = random() ** 1.5;
    sprite.tint = `hsl(${Math.round(30 + radius * 220)} 80% 65%)`;
    sprite.alpha = 0.2 + radius * 0.7;
    return { sprite, radius, angle: (index % 3) * 2.094 + radius * 5 + (random() - random()) * 0.9 };
  });

  renderer.start(scene, () => {
    const { width, height } = renderer;
    for (const { sprite, radius, angle } of stars) {
      const now = angle - scene.time * (0.2 - radius * 0.02);
      sprite.x = width * (0.5 + Math.cos(now) * radius * 0.48);
      sprite.y = height * (0.5 + Math.sin(now) * radius * 0.46);
    }
  });
}
