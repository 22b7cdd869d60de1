import base64 from 'virtual:wasm-core';
import { messageOf, RadixelError } from './errors.ts';
import type { Core } from './kernels.ts';
import { instantiateKernels } from './wasm-instance.ts';

let core: Core | undefined;

function compile(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  } catch (cause) {
    throw new RadixelError(
      'wasm-unavailable',
      `WebAssembly with SIMD is blocked or missing (${messageOf(cause)}). Add 'wasm-unsafe-eval' to the content ` +
        `security policy's script-src, or import from 'radixel/ts'.`,
      { cause },
    );
  }
}

export function wasmCore(): Core {
  if (!core) {
    const module = compile();
    core = { module, kernels: instantiateKernels(module) };
  }
  return core;
}
