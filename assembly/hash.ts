import { loadU8, multiply } from './memory';

// XXH32's five primes, as signed words.
const PRIME_1: i32 = -0x61c8864f;
const PRIME_2: i32 = -0x7a143589;
const PRIME_3: i32 = -0x3d4d51c3;
const PRIME_4: i32 = 0x27d4eb2f;
const PRIME_5: i32 = 0x165667b1;

function rotateLeft(value: i32, bits: i32): i32 {
  return (value << bits) | (value >>> (32 - bits));
}

/** Byte by byte, because a typed array cannot read a word that is not aligned. */
function wordAt(address: i32): i32 {
  return loadU8(address) | (loadU8(address + 1) << 8) | (loadU8(address + 2) << 16) | (loadU8(address + 3) << 24);
}

function absorb(lane: i32, address: i32): i32 {
  return multiply(rotateLeft((lane + multiply(wordAt(address), PRIME_2)) | 0, 13), PRIME_1);
}

/** The XXH32 digest of `bytes` bytes, as a signed word. */
export function xxh32(address: i32, bytes: i32, seed: i32): i32 {
  const end = address + bytes;
  let at = address;
  let hash = (seed + PRIME_5) | 0;
  if (bytes >= 16) {
    let first = (seed + PRIME_1 + PRIME_2) | 0;
    let second = (seed + PRIME_2) | 0;
    let third = seed;
    let fourth = (seed - PRIME_1) | 0;
    for (; at + 16 <= end; at += 16) {
      first = absorb(first, at);
      second = absorb(second, at + 4);
      third = absorb(third, at + 8);
      fourth = absorb(fourth, at + 12);
    }
    hash = (rotateLeft(first, 1) + rotateLeft(second, 7) + rotateLeft(third, 12) + rotateLeft(fourth, 18)) | 0;
  }
  hash = (hash + bytes) | 0;
  for (; at + 4 <= end; at += 4) hash = multiply(rotateLeft((hash + multiply(wordAt(at), PRIME_3)) | 0, 17), PRIME_4);
  for (; at < end; at++) hash = multiply(rotateLeft((hash + multiply(loadU8(at), PRIME_5)) | 0, 11), PRIME_1);
  hash = multiply(hash ^ (hash >>> 15), PRIME_2);
  hash = multiply(hash ^ (hash >>> 13), PRIME_3);
  return hash ^ (hash >>> 16);
}
