import { count, formatSize, printable } from "../../base/words.ts";
import type { DiskMap, MapNode } from "../../inventory/map_data.ts";
import { element, fill, show, showState } from "./dom.ts";
import { colourOf, splitOf, tilesOf } from "./treemap.ts";

const LARGEST_SHOWN = 8;

/** Shows a disk map. `fetchMap` gives a subfolder in more detail, where there is a server to ask. */
export function showMap(
  { path, top, notes }: DiskMap,
  fetchMap?: (path: string) => Promise<DiskMap>,
): void {
  if (top.size === 0) {
    const what = top.files === 0 ? "is empty" : "has only empty files";
    return showState(
      "empty",
      `${printable(top.name)} ${what}`,
      notes.join("\n") || "There is nothing to draw.",
    );
  }
  let trail = [top];
  const canvas = element("div", {
    className: "treemap",
    role: "group",
    ariaLabel: "Files by size",
  });
  const heading = element("h1", { tabIndex: -1 });

  function drawTiles(): void {
    fill(
      canvas,
      ...tilesOf(
        trail.at(-1)!,
        canvas.clientWidth,
        canvas.clientHeight,
        (child) => go([...trail, child]),
      ),
    );
  }

  function draw(): void {
    const folder = trail.at(-1)!;
    const crumbs = trail.slice(0, -1).flatMap(({ name }, index) => [
      element(
        "button",
        { className: "link", onclick: () => go(trail.slice(0, index + 1)) },
        printable(name),
      ),
      " / ",
    ]);
    fill(heading, ...crumbs, printable(folder.name));
    show(
      element(
        "header",
        {},
        trail.length > 1 && element("button", { onclick: () => go(trail.slice(0, -1)) }, "← Back"),
        heading,
        element(
          "span",
          { className: "muted" },
          `${formatSize(folder.size)} in ${count(folder.files, "file")}`,
        ),
      ),
      element(
        "div",
        { className: "map" },
        canvas,
        element("aside", {}, legendOf(folder), largestIn(folder)),
      ),
      notes.length > 0 && element("p", { className: "muted note" }, notes.join("\n")),
    );
    drawTiles();
  }

  async function go(to: MapNode[]): Promise<void> {
    trail = to;
    draw();
    heading.focus();
    if (!fetchMap || to.length === 1) return;
    // If this fails, the coarser map that is already drawn is still true.
    const finer = await fetchMap([path, ...to.slice(1).map(({ name }) => name)].join("/")).catch(
      () => undefined,
    );
    if (!finer || trail !== to) return;
    trail = to.with(-1, finer.top);
    draw();
    heading.focus();
  }

  document.onkeydown = ({ key }) => {
    if (trail.length > 1 && (key === "Escape" || key === "Backspace")) go(trail.slice(0, -1));
  };
  draw();
  new ResizeObserver(drawTiles).observe(canvas);
}

function legendOf(folder: MapNode): HTMLElement {
  return listOf(
    "By type",
    splitOf(folder).map(([category, size]) => {
      const share = Math.round(100 * size / folder.size);
      return rowOf(category, category, `${share || "<1"}% · ${formatSize(size)}`);
    }),
  );
}

function largestIn(folder: MapNode): HTMLElement | false {
  const filesOf = (node: MapNode, prefix: string): [string, MapNode][] =>
    (node.children ?? []).flatMap((child) =>
      child.kind === "file"
        ? [[prefix + child.name, child]]
        : filesOf(child, `${prefix}${child.name}/`)
    );
  const largest = filesOf(folder, "").sort(([, a], [, b]) => b.size - a.size).slice(
    0,
    LARGEST_SHOWN,
  );
  return largest.length > 0 && listOf(
    "Largest files",
    largest.map(([path, file]) => {
      return Object.assign(
        rowOf(splitOf(file)[0]?.[0], printable(file.name), formatSize(file.size)),
        { title: path },
      );
    }),
  );
}

function listOf(title: string, rows: HTMLElement[]): HTMLElement {
  return element("section", {}, element("h2", {}, title), element("ul", {}, ...rows));
}

function rowOf(category: string | undefined, name: string, amount: string): HTMLElement {
  const swatch = element("i", { className: "swatch" });
  swatch.style.backgroundColor = colourOf(category);
  return element(
    "li",
    { className: "row" },
    swatch,
    element("span", { className: "name" }, name),
    element("span", { className: "muted" }, amount),
  );
}
