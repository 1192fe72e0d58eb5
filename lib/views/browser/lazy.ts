/** Fills frames once they scroll into sight, a few at a time, and passes over what has flown by. */
const AT_ONCE = 2;

export class LazyFrames {
  #fillers = new WeakMap<Element, () => Promise<void>>();
  #inSight = new Set<Element>();
  #filling = 0;
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#inSight.add(target);
      else this.#inSight.delete(target);
    }
    this.#fillMore();
  });

  add(frame: Element, fill: () => Promise<void>): void {
    this.#fillers.set(frame, fill);
    this.#observer.observe(frame);
  }

  #fillMore(): void {
    for (const frame of this.#inSight) {
      if (this.#filling >= AT_ONCE) return;
      this.#inSight.delete(frame);
      this.#observer.unobserve(frame);
      this.#filling++;
      this.#fillers.get(frame)!().catch(() => {}).finally(() => {
        this.#filling--;
        this.#fillMore();
      });
    }
  }
}
