// The only typed views on linear memory. Growth replaces them, so never keep one across an allocation.
// The functions are the TypeScript build's stand-in for assembly/memory.ts.

export let u8: Uint8Array;
export let i32: Int32Array;
export let f32: Float32Array;
export let f64: Float64Array;

export function renewViews(buffer: ArrayBuffer): void {
  u8 = new Uint8Array(buffer);
  i32 = new Int32Array(buffer);
  f32 = new Float32Array(buffer);
  f64 = new Float64Array(buffer);
}

/** A window on memory, not a copy. */
export function wordsAt(address: number, bytes: number): Uint32Array {
  return new Uint32Array(u8.buffer, address, bytes >> 2);
}

export function loadU8(address: number): number {
  return u8[address];
}

export function storeU8(address: number, value: number): void {
  u8[address] = value;
}

export function loadI32(address: number): number {
  return i32[address >> 2];
}

export function storeI32(address: number, value: number): void {
  i32[address >> 2] = value;
}

export function loadF32(address: number): number {
  return f32[address >> 2];
}

export function storeF32(address: number, value: number): void {
  f32[address >> 2] = value;
}

export function loadF64(address: number): number {
  return f64[address >> 3];
}

export function storeF64(address: number, value: number): void {
  f64[address >> 3] = value;
}

export function fillBytes(address: number, byte: number, bytes: number): void {
  u8.fill(byte, address, address + bytes);
}

export function toInt(value: number): number {
  return value | 0;
}

export function toFloat(value: number): number {
  return value;
}

export function multiply(a: number, b: number): number {
  return Math.imul(a, b);
}
