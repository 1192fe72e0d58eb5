import { count, formatSize, formatTime, printable } from "../../base/words.ts";
import type { DiskMap, MapNode } from "../../inventory/map_data.ts";
import { element, fill, keepingFocus, messageOf, show, stateOf } from "./dom.ts";
import { drawLists } from "./map_lists.ts";
import { cutTiles } from "./treemap.ts";

/** A disk map, from the folder that it is of down to the one that is open. */
export class MapView {
  #trail: DiskMap[];
  /** Why the open folder could not be measured again. */
  #failure?: string;
  #canvas = element("div", { className: "treemap", role: "group", ariaLabel: "Files by size" });
  #heading = element("h1", { tabIndex: -1 });

  /** `fetchMap` measures a folder anew, where there is a server to ask. */
  constructor(map: DiskMap, private fetchMap?: (path: string) => Promise<DiskMap>) {
    this.#trail = [map];
  }

  open(): void {
    document.onkeydown = ({ key }) => {
      if (key === "Escape" || key === "Backspace") this.#goBack(this.#trail.length - 1);
    };
    this.#draw();
    new ResizeObserver(() => keepingFocus(() => this.#drawTiles())).observe(this.#canvas);
  }

  get #map(): DiskMap {
    return this.#trail.at(-1)!;
  }

  #enter(top: MapNode): void {
    const { path, time, notes } = this.#map;
    const separator = /^[a-z]:\\/i.test(path) ? "\\" : "/";
    const inner = (path.endsWith(separator) ? path : path + separator) + top.name;
    this.#show([...this.#trail, { path: inner, top, time, notes }]);
    this.#heading.focus();
  }

  /** Keeps the first `length` folders, with the focus on the one that was left. */
  #goBack(length: number): void {
    if (length < 1) return;
    const left = this.#trail[length]!.top.name;
    this.#show(this.#trail.slice(0, length));
    const rows = [...document.querySelectorAll<HTMLElement>("[data-key]")];
    (rows.find(({ dataset }) => dataset.key === `row ${left}`) ?? this.#heading).focus();
  }

  /** What is known is drawn at once, and then made finer and current. */
  #show(trail: DiskMap[]): void {
    this.#trail = trail;
    this.#failure = undefined;
    this.#draw();
    this.#refresh();
  }

  async #refresh(): Promise<void> {
    if (!this.fetchMap) return;
    const trail = this.#trail;
    const fresh = await this.fetchMap(this.#map.path).catch(messageOf);
    if (trail !== this.#trail) return;
    this.#failure = typeof fresh === "string" ? fresh : undefined;
    if (typeof fresh !== "string") this.#trail = trail.with(-1, fresh);
    keepingFocus(() => this.#draw());
  }

  #draw(): void {
    const { path, time, notes, top, trash } = this.#map;
    const isEmpty = top.size === 0 && !trash;
    const gone = this.#failure &&
      stateOf("error", "This folder has gone, or cannot be read", this.#failure);
    const emptiness = top.files === 0 ? "is empty" : "has only empty files";
    const body = element(
      "div",
      { className: "map" },
      isEmpty ? stateOf("empty", `${printable(top.name)} ${emptiness}`) : this.#canvas,
      element("aside", {}, ...drawLists(this.#map, (folder) => this.#enter(folder))),
    );
    show(
      this.#header(),
      element(
        "p",
        { className: "muted place" },
        element("bdi", {}, printable(path)),
        ` · measured ${formatTime(time)}`,
      ),
      gone || body,
      !gone && notes.length > 0 && element("p", { className: "muted note" }, notes.join("\n")),
    );
    this.#drawTiles();
  }

  #header(): HTMLElement {
    const { top } = this.#map;
    const depth = this.#trail.length - 1;
    const crumbs = this.#trail.slice(0, -1).flatMap((map, index) => {
      const crumb = button(
        printable(map.top.name),
        `crumb ${index}`,
        () => this.#goBack(index + 1),
      );
      crumb.className = "link";
      return [crumb, " / "];
    });
    fill(this.#heading, ...crumbs, printable(top.name));
    const total = `${formatSize(top.size)} in ${count(top.files, "file")}`;
    return element(
      "header",
      {},
      depth > 0 && button("← Back", "back", () => this.#goBack(depth)),
      this.#heading,
      !this.#failure && element("span", { className: "muted" }, total),
      this.fetchMap && button("Refresh", "refresh", () => this.#refresh()),
    );
  }

  #drawTiles(): void {
    const { top, trash } = this.#map;
    const { clientWidth, clientHeight } = this.#canvas;
    const children = [...top.children ?? [], ...trash ? [trash] : []];
    const tiles = cutTiles(
      { ...top, children },
      clientWidth,
      clientHeight,
      (to) => this.#enter(to),
    );
    fill(this.#canvas, ...tiles);
  }
}

function button(label: string, key: string, onclick: () => void): HTMLButtonElement {
  const made = element("button", { onclick }, label);
  made.dataset.key = key;
  return made;
}
