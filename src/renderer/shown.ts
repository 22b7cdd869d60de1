import type { Scene } from '../scene/scene.ts';
import type { RenderOptions } from './options.ts';

const MAX_PASSES = 16;

/** The passes that make up the picture on the canvas, so that it can be drawn again after a resize or a lost context. */
export class ShownPasses {
  /** Weak, so that showing a scene does not keep it alive. */
  #passes: (RenderOptions & { scene: WeakRef<Scene> })[] = [];

  add(scene: Scene, camera: RenderOptions['camera'], clear: boolean): void {
    const same = this.#passes.find((pass) => pass.scene.deref() === scene && pass.camera === camera);
    const pass = same?.clear === clear ? same : { scene: new WeakRef(scene), camera, clear };
    const beneath = clear ? [] : this.#passes.filter((other) => other !== same || other.clear).slice(1 - MAX_PASSES);
    this.#passes = [...beneath, pass];
  }

  forEach(draw: (scene: Scene, options: RenderOptions) => void): void {
    for (const pass of this.#passes) {
      const scene = pass.scene.deref();
      if (scene && !scene.destroyed) draw(scene, pass);
    }
  }
}
