// How kernels reach memory and convert numbers in the Wasm build. The TypeScript build swaps this file for
// src/core/views.ts, which has the same exports.
//
// Kernels compute in i32 and f64 only, the two types that JavaScript reproduces exactly, and never cast: JavaScript
// would erase the cast and silently get another answer.

export function loadU8(address: i32): i32 {
  return <i32>load<u8>(address);
}

export function storeU8(address: i32, value: i32): void {
  store<u8>(address, <u8>value);
}

export function loadI32(address: i32): i32 {
  return load<i32>(address);
}

export function storeI32(address: i32, value: i32): void {
  store<i32>(address, value);
}

export function loadF32(address: i32): f64 {
  return <f64>load<f32>(address);
}

export function storeF32(address: i32, value: f64): void {
  store<f32>(address, <f32>value);
}

export function loadF64(address: i32): f64 {
  return load<f64>(address);
}

export function storeF64(address: i32, value: f64): void {
  store<f64>(address, value);
}

export function fillBytes(address: i32, byte: i32, bytes: i32): void {
  memory.fill(address, <u8>byte, bytes);
}

/** Rounds towards zero. NaN gives 0; other values must fit an i32. */
export function toInt(value: f64): i32 {
  return <i32>value;
}

export function toFloat(value: i32): f64 {
  return <f64>value;
}

/** The low 32 bits of the product. */
export function multiply(a: i32, b: i32): i32 {
  return a * b;
}
