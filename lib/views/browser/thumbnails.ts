/** Pictures that are fetched once they scroll into sight. */
import type { Pictured } from "../data.ts";
import { element } from "./dom.ts";
import type { Host } from "./host.ts";
import { LazyFrames } from "./lazy.ts";

const REMEMBERED = 500;

/** It knows pictures by their paths, so it serves only while no file moves. */
export class Thumbnails {
  #known = new Map<string, string>();
  #frames = new LazyFrames();

  constructor(private host: Host) {}

  /** A frame that will hold a picture. It stays empty if that cannot be drawn. */
  of(pictured: Pictured): HTMLElement {
    const frame = element("span", { className: "thumbnail" });
    this.#frames.add(frame, () => this.#fill(frame, pictured));
    return frame;
  }

  async #fill(frame: Element, pictured: Pictured): Promise<void> {
    const key = `${pictured.size} ${pictured.picture}`;
    const jpeg = this.#known.get(key) ?? (await this.host.call("view_plan", { ...pictured })).text;
    this.#known.set(key, jpeg);
    if (this.#known.size > REMEMBERED) this.#known.delete(this.#known.keys().next().value!);
    if (jpeg) frame.append(element("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "" }));
  }
}
