import type * as exported from '../../assembly/index.ts';

/** What assembly/index.ts exports, from either build. */
export type Kernels = typeof exported;

/** What an entry point binds: `radixel` the Wasm build, `radixel/ts` the TypeScript one. */
export interface Core {
  readonly name: 'wasm' | 'ts';
  readonly kernels: Kernels;
}
