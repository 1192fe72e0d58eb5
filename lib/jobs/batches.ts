/** Cuts a list into runs, each short and light enough to be one job. */
export function batches<T>(
  items: T[],
  maxItems: number,
  maxWeight: number,
  weightOf: (item: T) => number,
): T[][] {
  const all: T[][] = [];
  let weight = Infinity;
  for (const item of items) {
    weight += weightOf(item);
    if (weight > maxWeight || all.at(-1)!.length === maxItems) {
      all.push([]);
      weight = weightOf(item);
    }
    all.at(-1)!.push(item);
  }
  return all;
}
