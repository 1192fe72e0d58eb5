/** Cuts a list into runs of neighbours. `continues` says whether an item joins the run before it. */
export function runsOf<T>(items: Iterable<T>, continues: (item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && continues(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
