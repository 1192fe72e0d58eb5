/** Pictures that are fetched once they scroll into sight. */
import { element } from "./dom.ts";
import type { Host } from "./host.ts";

const AT_ONCE = 2;
const REMEMBERED = 500;

export class Thumbnails {
  #paths = new WeakMap<Element, string>();
  #inSight = new Set<Element>();
  #known = new Map<string, string>();
  #fetching = 0;
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#inSight.add(target);
      else this.#inSight.delete(target);
    }
    this.#fetchMore();
  });

  constructor(private host: Host) {}

  /** A frame that will hold the picture at a path. It stays empty if that cannot be drawn. */
  of(path: string): HTMLElement {
    const frame = element("span", { className: "thumbnail" });
    this.#paths.set(frame, path);
    this.#observer.observe(frame);
    return frame;
  }

  #fetchMore(): void {
    for (const frame of this.#inSight) {
      if (this.#fetching >= AT_ONCE) return;
      this.#inSight.delete(frame);
      this.#observer.unobserve(frame);
      this.#fetching++;
      this.#fill(frame).catch(() => {}).finally(() => {
        this.#fetching--;
        this.#fetchMore();
      });
    }
  }

  async #fill(frame: Element): Promise<void> {
    const picture = this.#paths.get(frame)!;
    const jpeg = this.#known.get(picture) ?? (await this.host.call("view_plan", { picture })).text;
    this.#known.set(picture, jpeg);
    if (this.#known.size > REMEMBERED) this.#known.delete(this.#known.keys().next().value!);
    if (jpeg) frame.append(element("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "" }));
  }
}
