import type { Kernels } from '../core/kernels.ts';
import type { Reporter } from '../core/reports.ts';
import { RenderStage } from '../render/render-stage.ts';
import type { Step } from '../render/steps.ts';
import { type Canvas, Context } from '../rhi/context.ts';
import type { Pipeline } from './pipeline.ts';

/** All three stages on this thread. The render stage reads the game's own tables and calls the device directly. */
export class InlinePipeline implements Pipeline {
  readonly #context: Context;
  readonly #stage: RenderStage;

  constructor(kernels: Kernels, canvas: Canvas, antialias: boolean, report: Reporter) {
    this.#context = new Context(canvas, antialias, report, () => {
      this.#stage.changeDevice(this.#context.device, this.#context.limits);
      report({ type: 'restored' });
    });
    try {
      this.#stage = new RenderStage(kernels, this.#context.device, this.#context.limits, report);
    } catch (error) {
      this.#context.destroy();
      throw error;
    }
  }

  submit(step: Step): void {
    this.#stage.run(step);
  }

  destroy(): void {
    this.#stage.destroy();
    this.#context.destroy();
  }
}
