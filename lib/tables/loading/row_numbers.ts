/** The number that each stored row has in its grid. Most follow the one before, so only jumps are kept. */
export class RowNumbers {
  length = 0;
  #jumps: { place: number; number: number }[] = [];
  #next = 0;

  add(number: number): void {
    if (number !== this.#next) this.#jumps.push({ place: this.length, number });
    this.#next = number + 1;
    this.length++;
  }

  /** `place` counts from 0. */
  at(place: number): number {
    let [low, high] = [0, this.#jumps.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#jumps[middle]!.place <= place) low = middle;
      else high = middle - 1;
    }
    const jump = this.#jumps[low]!;
    return jump.number + place - jump.place;
  }
}
