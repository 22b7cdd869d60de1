import { toRgb } from '../core/color.ts';
import { abortError, invalidArgument, RadixelError, requirePositive } from '../core/errors.ts';
import type { Core } from '../core/kernels.ts';
import type { Report, Reporter } from '../core/reports.ts';
import type { Canvas } from '../rhi/context.ts';
import { InlinePipeline } from '../threads/inline-pipeline.ts';
import type { RendererOptions } from './options.ts';
import { Renderer } from './renderer.ts';

/** Each canvas's latest renderer, once its creation is over. */
const owners = /* @__PURE__ */ new WeakMap<Canvas, Promise<Renderer<Canvas> | undefined>>();

function checkOptions(options: RendererOptions): void {
  if (typeof options !== 'object' || options === null || 'getContext' in options) {
    throw invalidArgument('options', 'an object such as { canvas }', options);
  }
  const { canvas, background, onError } = options;
  if (canvas !== undefined && typeof canvas?.getContext !== 'function')
    throw invalidArgument('canvas', 'a canvas', canvas);
  for (const name of ['width', 'height', 'resolution'] as const) {
    if (options[name] !== undefined) requirePositive(name, options[name]);
  }
  if (background !== undefined) toRgb('background', background);
  if (onError !== undefined && typeof onError !== 'function') throw invalidArgument('onError', 'a function', onError);
}

function makeCanvas(): HTMLCanvasElement {
  if (typeof document === 'object') return document.createElement('canvas');
  throw new RadixelError(
    'no-webgl2',
    'WebGL2 is not available: there is no page here. Create the renderer in a browser.',
  );
}

function start(core: Core, canvas: Canvas, options: RendererOptions): Renderer<Canvas> {
  let listener: Reporter | undefined;
  const report = (message: Report): void => listener?.(message);
  const pipeline = new InlinePipeline(core.kernels, canvas, Boolean(options.antialias), report);
  return new Renderer(canvas, options, pipeline, (receive) => {
    listener = receive;
  });
}

/** Renderers of one canvas are created in turn, and each destroys the one before, so a canvas never has two. */
export async function createRendererOn(loadCore: () => Core, options: RendererOptions): Promise<Renderer<Canvas>> {
  checkOptions(options);
  const { canvas = makeCanvas(), signal } = options;
  const core = loadCore();
  const previous = owners.get(canvas);
  const creation = (async (): Promise<Renderer<Canvas>> => {
    const owner = await previous;
    if (signal?.aborted) throw abortError('Creating the renderer', signal);
    owner?.destroy();
    return start(core, canvas, options);
  })();
  owners.set(
    canvas,
    creation.catch(() => previous),
  );
  return creation;
}
