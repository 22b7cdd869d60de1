// A fresh page for one trial. The comparison page and the command line both drive it through `runTrial`.

import { measure, type Result, type Sample } from './measure.ts';
import type { Trial } from './plan.ts';

export interface StageWindow extends Window {
  runTrial(trial: Trial, onSample?: (sample: Sample) => void): Promise<Result>;
}

(window as unknown as StageWindow).runTrial = (trial, onSample = () => {}) =>
  measure(trial, document.querySelector('canvas') as HTMLCanvasElement, onSample);
