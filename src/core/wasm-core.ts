import base64 from 'virtual:wasm-core';
import { messageOf, RadixelError } from './errors.ts';
import type { Core, Kernels } from './kernels.ts';
import { importableMemory } from './memory.ts';

let core: Core | undefined;

export function wasmCore(): Core {
  if (core) return core;
  const memory = importableMemory() as WebAssembly.Memory;
  try {
    const module = new WebAssembly.Module(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
    const kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
    core = { name: 'wasm', kernels };
    return core;
  } catch (cause) {
    throw new RadixelError(
      'wasm-unavailable',
      `WebAssembly with SIMD is blocked or missing (${messageOf(cause)}). Add 'wasm-unsafe-eval' to the content ` +
        `security policy's script-src, or import from 'radixel/ts'.`,
      { cause },
    );
  }
}
