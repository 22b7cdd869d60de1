import type { Sample } from '../bench/measure.ts';
import { labelOf, type Runner } from '../bench/plan.ts';
import { milliseconds } from '../bench/verdict.ts';
import { colorOf } from './report.ts';

const STAGES = ['game', 'render', 'rhi'] as const;
const THREADS = ['main thread', 'first worker', 'second worker'];
const LEFT = 200;
const LANE = 56;
/** Frames further apart than this many times their work are mostly waiting, and only the last is shown. */
const MAX_SPREAD = 6;

/** The latest frames, with a lane for each thread and a colour for each stage. */
export function drawTimeline(canvas: HTMLCanvasElement, samples: readonly Sample[], runner: Runner): void {
  const [game, ...others] = samples[samples.length - 1].spans;
  const work = others.reduce((sum, { duration }) => sum + duration, game.duration);
  const spans = samples
    .filter((sample) => game.start - sample.spans[0].start <= work * MAX_SPREAD)
    .flatMap((sample) => sample.spans);
  const start = Math.min(...spans.map((span) => span.start));
  const length = Math.max(...spans.map((span) => span.start + span.duration)) - start;
  const scale = (canvas.width - LEFT - 16) / length;

  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  context.font = '24px system-ui, sans-serif';
  context.textBaseline = 'middle';
  context.fillStyle = '#98a2b8';
  context.fillText(`${labelOf(runner)}: ${milliseconds(length)} ms across`, LEFT + 400, LANE / 2);
  for (let lane = 0; lane < runner.threads; lane++) context.fillText(THREADS[lane], 12, LANE * (lane + 1.4));
  for (const [index, stage] of STAGES.entries()) {
    const top = LANE * (Math.min(index, runner.threads - 1) + 1);
    context.fillStyle = colorOf(index);
    context.fillText(stage, LEFT + index * 110, LANE / 2);
    for (const span of spans.filter((span) => span.stage === stage)) {
      context.fillRect(LEFT + (span.start - start) * scale, top, Math.max(2, span.duration * scale - 2), LANE * 0.8);
    }
  }
}
