import { tsCore } from './core/ts-core.ts';
import { createRendererOn } from './renderer/create.ts';
import type { RendererOptions } from './renderer/options.ts';
import type { Renderer } from './renderer/renderer.ts';

export * from './api.ts';

/** A renderer on the pure TypeScript core, which needs no WebAssembly. */
export function createRenderer<Canvas extends HTMLCanvasElement | OffscreenCanvas = HTMLCanvasElement>(
  options: RendererOptions & { readonly canvas?: Canvas } = {},
): Promise<Renderer<Canvas>> {
  return createRendererOn(tsCore, options) as Promise<Renderer<Canvas>>;
}
