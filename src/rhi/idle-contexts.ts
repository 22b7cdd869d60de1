// A page may have about sixteen contexts, and past that the browser takes the one least lately used, even if a renderer
// has it. A context ends only when its canvas is collected, so those of destroyed renderers are given up here first.

import type { Canvas } from './context.ts';

const MAX_IDLE = 4;
const RESTORE_TIMEOUT_MS = 3000;

let idle: WeakRef<WebGL2RenderingContext>[] = [];
/** For each canvas whose context was given up: how to ask for it back. */
const revivers = /* @__PURE__ */ new WeakMap<Canvas, () => Promise<void>>();

function after(canvas: Canvas, event: string): Promise<void> {
  return new Promise((resolve) => {
    canvas.addEventListener(event, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, RESTORE_TIMEOUT_MS);
  });
}

function giveUp(gl: WebGL2RenderingContext): void {
  const extension = gl.getExtension('WEBGL_lose_context');
  if (!extension) return;
  const lost = after(gl.canvas, 'webglcontextlost');
  extension.loseContext();
  revivers.set(gl.canvas, async () => {
    await lost;
    extension.restoreContext();
    await after(gl.canvas, 'webglcontextrestored');
  });
}

/** The latest few keep their picture, as do all that are in the page. */
export function retireContext(retired: WebGL2RenderingContext): void {
  // A worker's one context is retired by each of its renderers in turn, and must count only once.
  const earlier = idle.map((reference) => reference.deref()).filter((gl) => gl !== retired);
  const contexts = [...earlier, retired].filter((gl) => gl !== undefined);
  const surplus = contexts.filter(({ canvas }) => !(canvas as HTMLCanvasElement).isConnected).slice(0, -MAX_IDLE);
  for (const gl of surplus) giveUp(gl);
  idle = contexts.filter((gl) => !surplus.includes(gl)).map((gl) => new WeakRef(gl));
}

/** Call before a canvas gets a new renderer. */
export async function reviveContext(canvas: Canvas): Promise<void> {
  idle = idle.filter((reference) => reference.deref()?.canvas !== canvas);
  const revive = revivers.get(canvas);
  revivers.delete(canvas);
  await revive?.();
}
