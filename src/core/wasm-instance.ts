import type { Kernels } from './kernels.ts';
import { importableMemory } from './memory.ts';

/** The Wasm kernels, working on this thread's memory. */
export function instantiateKernels(module: WebAssembly.Module): Kernels {
  const memory = importableMemory() as WebAssembly.Memory;
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
}
