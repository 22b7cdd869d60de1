import { tsCore } from '../../src/core/ts-core.ts';
import { wasmCore } from '../../src/core/wasm-core.ts';

export const wasm = wasmCore().kernels;
export const ts = tsCore().kernels;
export const CORES = [
  ['wasm', wasm],
  ['ts', ts],
];

/** Seeded and quick. */
export const PROPERTY = { seed: 20270102, numRuns: 100 };
