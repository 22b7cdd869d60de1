import type { Adapter, Setup } from './adapter.ts';
import { radixelAdapter } from './engines/radixel.ts';
import type { EngineName } from './plan.ts';

/** Each page loads only the engine that it measures. */
export const ADAPTERS: Record<EngineName, (setup: Setup) => Promise<Adapter>> = {
  wasm: async (setup) => radixelAdapter(await import('radixel'), setup),
  ts: async (setup) => radixelAdapter(await import('radixel/ts'), setup),
  pixi: async (setup) => (await import('./engines/pixi.ts')).pixiAdapter(setup, false),
  'pixi-particles': async (setup) => (await import('./engines/pixi.ts')).pixiAdapter(setup, true),
  phaser: async (setup) => (await import('./engines/phaser.ts')).phaserAdapter(setup),
};
