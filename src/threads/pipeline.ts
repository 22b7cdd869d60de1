import type { Step } from '../render/steps.ts';

/** Carries the game's steps to the render stage and the RHI, wherever they run. */
export interface Pipeline {
  /** A pass is drawn with the tables as they are at this call. */
  submit(step: Step): void;
  destroy(): void;
}
