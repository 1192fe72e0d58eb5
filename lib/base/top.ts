/** The first items of an order, kept in bounded memory however many are offered. */
export class Top<T> {
  #items: T[] = [];
  /** Nothing after this item can be among the first. */
  #last?: T;

  constructor(private size: number, private compare: (a: T, b: T) => number) {}

  add(item: T): void {
    if (this.#last !== undefined && this.compare(item, this.#last) > 0) return;
    if (this.#items.push(item) > this.size * 2) this.#last = this.items.at(-1);
  }

  addAll(items: readonly T[]): void {
    for (const item of items) this.add(item);
  }

  /** The first items so far, in order. */
  get items(): T[] {
    this.#items.sort(this.compare).splice(this.size);
    return this.#items;
  }
}
