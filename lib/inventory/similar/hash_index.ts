/** Finds pictures that may be alike without comparing each with every other. */

const FREQUENCIES = 8;
const BANDS = 4;
const BAND_BITS = 16;

/**
 * A perceptual hash of a square of brightnesses, as four bands of 16 bits: whether each of the
 * slowest cosine waves is stronger in it than their median.
 */
export function perceptualHash(square: Uint8Array): number[] {
  const side = Math.sqrt(square.length);
  const waves = Array.from({ length: FREQUENCIES }, (_, frequency) => {
    return Float64Array.from(
      { length: side },
      (_, at) => Math.cos((at + 0.5) * frequency * Math.PI / side),
    );
  });
  const strengths = waves.flatMap((across) => {
    const rows = Float64Array.from({ length: side }, (_, y) => dot(across, square, y * side));
    return waves.map((down) => dot(down, rows, 0));
  });
  const median = strengths.toSorted((a, b) => a - b)[strengths.length / 2]!;
  const bands = new Array<number>(BANDS).fill(0);
  for (const [index, strength] of strengths.entries()) {
    if (strength > median) bands[Math.floor(index / BAND_BITS)]! |= 1 << index % BAND_BITS;
  }
  return bands;
}

function dot(wave: Float64Array, values: ArrayLike<number>, start: number): number {
  let sum = 0;
  for (let at = 0; at < wave.length; at++) sum += wave[at]! * values[start + at]!;
  return sum;
}

/** Two hashes that differ in up to seven bits have a band that differs in at most one. */
export class HashIndex<T> {
  #byBand = new Map<number, T[]>();

  add(hash: number[], item: T): void {
    for (const [band, bits] of hash.entries()) {
      const key = band << BAND_BITS | bits;
      this.#byBand.get(key)?.push(item) ?? this.#byBand.set(key, [item]);
    }
  }

  near(hash: number[]): Set<T> {
    const found = new Set<T>();
    for (const [band, bits] of hash.entries()) {
      for (let flipped = -1; flipped < BAND_BITS; flipped++) {
        const key = band << BAND_BITS | bits ^ (flipped < 0 ? 0 : 1 << flipped);
        for (const item of this.#byBand.get(key) ?? []) found.add(item);
      }
    }
    return found;
  }
}
