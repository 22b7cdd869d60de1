/** A seeded generator of numbers from 0 up to 1: the Lehmer generator with multiplier 48271. */
export function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = (Math.abs(Math.floor(seed)) * 7919) % modulus || 1;
  return () => {
    state = (state * 48271) % modulus;
    return (state - 1) / (modulus - 1);
  };
}
