import type * as exported from '../../assembly/index.ts';

/** What assembly/index.ts exports, from either build. */
export type Kernels = typeof exported;

/** What an entry point binds: `radixel` the Wasm build, `radixel/ts` the TypeScript one. */
export interface Core {
  /** For a worker to instantiate; null for the TypeScript build. */
  readonly module: WebAssembly.Module | null;
  readonly kernels: Kernels;
}
