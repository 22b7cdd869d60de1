import type { Camera2D } from '../scene/camera2d.ts';
import type { Scene } from '../scene/scene.ts';
import type { RenderOptions } from './options.ts';

const MAX_PASSES = 16;

interface Pass {
  /** Weak, so that showing a scene does not keep it alive. */
  readonly scene: WeakRef<Scene>;
  readonly camera?: Camera2D;
  readonly clear: boolean;
}

/** The passes that make up the picture on the canvas, so that it can be drawn again after a resize or a lost context. */
export class ShownPasses {
  #passes: Pass[] = [];

  add({ _weak: scene }: Scene, camera: Camera2D | undefined, clear: boolean): void {
    const last = this.#passes[this.#passes.length - 1];
    if (last?.scene === scene && last.camera === camera && last.clear === clear) return;
    // An app that never clears repeats its passes in every frame, and only the latest of each is on the canvas.
    const beneath = clear
      ? []
      : this.#passes.filter((pass) => pass.clear || pass.scene !== scene || pass.camera !== camera);
    this.#passes = [...beneath.slice(1 - MAX_PASSES), { scene, camera, clear }];
  }

  forEach(draw: (scene: Scene, options: RenderOptions) => void): void {
    for (const pass of this.#passes) {
      const scene = pass.scene.deref();
      if (scene && !scene.destroyed) draw(scene, pass);
    }
  }
}
