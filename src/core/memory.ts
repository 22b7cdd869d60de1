// The one linear memory of this thread. JavaScript makes it on first use, and the Wasm core imports it.

import { HEAP_START } from '../../assembly/layout/header.ts';
import { messageOf, RadixelError } from './errors.ts';
import { renewViews, u8 } from './views.ts';

const WASM_PAGE = 65536;
/** Keeps every address a positive i32. */
const MAX_BYTES = 2 ** 31 - WASM_PAGE;
const MIN_GROWTH = 1 << 20;

let wasmMemory: WebAssembly.Memory | undefined;
let size = 0;

function resize(bytes: number): void {
  const pages = Math.ceil(bytes / WASM_PAGE);
  if (size === 0 ? typeof WebAssembly === 'object' : wasmMemory !== undefined) {
    // It starts empty and grows at once, because the page's first growth makes V8 discard all code that it has
    // optimised for typed arrays, and that is cheapest before there is any.
    wasmMemory ??= new WebAssembly.Memory({ initial: 0 });
    wasmMemory.grow(pages - size / WASM_PAGE);
    renewViews(wasmMemory.buffer);
  } else {
    // Browsers with their JIT switched off have no WebAssembly at all, and `radixel/ts` must still run there.
    const grown = new Uint8Array(pages * WASM_PAGE);
    if (size > 0) grown.set(u8);
    renewViews(grown.buffer);
  }
  size = pages * WASM_PAGE;
}

/** Makes memory at least `bytes` long, or throws and leaves it as it was. */
export function reserveMemory(bytes: number): void {
  if (bytes <= size) return;
  try {
    if (bytes > MAX_BYTES) throw new RangeError('linear memory is limited to 2 GiB');
    resize(Math.min(MAX_BYTES, Math.max(bytes, size + Math.max(MIN_GROWTH, size / 16))));
  } catch (cause) {
    const megabytes = Math.ceil(bytes / 2 ** 20);
    const message = `Out of memory: could not grow to ${megabytes} MiB (${messageOf(cause)}). Destroy nodes you no longer need.`;
    throw new RadixelError('out-of-memory', message, { cause });
  }
}

export function memoryBytes(): number {
  return size;
}

/** For the Wasm core to import; undefined only where the browser has no WebAssembly. */
export function importableMemory(): WebAssembly.Memory | undefined {
  reserveMemory(HEAP_START);
  return wasmMemory;
}
