// @ts-types="@types/d3-hierarchy"
import { hierarchy, type HierarchyRectangularNode, treemap } from "d3-hierarchy";
import { count, formatSize, printable } from "../../base/words.ts";
import type { MapNode } from "../../inventory/map_data.ts";
import { element } from "./dom.ts";

type Tile = HierarchyRectangularNode<MapNode>;

const LABEL_HEIGHT = 20;
const MIN_LABEL_WIDTH = 48;
/** Of a label that is set tight, on one line. */
const LINE_HEIGHT = 13;
const LEVELS = 3;

/** A node's categories, heaviest first. */
export function splitOf({ split }: MapNode): [string, number][] {
  return Object.entries(split).filter(([, size]) => size > 0).sort(([, a], [, b]) => b - a);
}

export function colourOf(category = "Other"): string {
  return `var(--${category})`;
}

/** The tiles of a folder's children. A subfolder is a button, with its contents drawn inside. */
export function cutTiles(
  folder: MapNode,
  width: number,
  height: number,
  open: (child: MapNode) => void,
): HTMLElement[] {
  const layout = treemap<MapNode>().size([width, height]).round(true)
    .paddingInner(({ depth }) => depth === 0 ? 3 : 1)
    .paddingTop((tile) => tile.depth === 1 && hasRoom(tile) ? LABEL_HEIGHT : 0);
  const root = layout(hierarchy(folder).sum(({ children, size }) => children ? 0 : size));
  return (root.children ?? []).filter(isVisible).map((tile) => {
    const { kind, size, files, name } = tile.data;
    const label = kind === "rest" ? count(files, "smaller file") : printable(name);
    const title = `${label}, ${formatSize(size)}`;
    const made = kind === "folder"
      ? element(
        "button",
        { onclick: () => open(tile.data), ariaLabel: `Open ${title}` },
        ...innerTiles(tile, tile),
      )
      : element("div", { role: "img", ariaLabel: title, tabIndex: 0 });
    made.dataset.key = `tile ${kind} ${name}`;
    const fit = chooseLabel(tile);
    if (fit) {
      made.append(
        element(
          "span",
          { className: `label ${fit}` },
          element("b", {}, label),
          element("span", {}, formatSize(size)),
        ),
      );
    }
    return place(Object.assign(made, { title }), tile, root, kind);
  });
}

function innerTiles(tile: Tile, frame: Tile): HTMLElement[] {
  const parts = (tile.children ?? []).filter(isVisible);
  if (tile.depth < LEVELS && parts.length > 0) {
    return parts.flatMap((part) => innerTiles(part, frame));
  }
  return [place(element("span"), tile, frame, "inner")];
}

function place(
  made: HTMLElement,
  { x0, y0, x1, y1, data }: Tile,
  frame: Tile,
  kind: string,
): HTMLElement {
  made.className = `tile ${kind}`;
  const box = { left: x0 - frame.x0, top: y0 - frame.y0, width: x1 - x0, height: y1 - y0 };
  for (const [side, pixels] of Object.entries(box)) made.style.setProperty(side, `${pixels}px`);
  const category = kind === "trash" ? "Trash" : splitOf(data)[0]?.[0];
  if (kind !== "folder") made.style.backgroundColor = colourOf(category);
  return made;
}

function isVisible({ x0, y0, x1, y1 }: Tile): boolean {
  return x1 - x0 >= 2 && y1 - y0 >= 2;
}

function hasRoom({ x0, y0, x1, y1 }: Tile): boolean {
  return x1 - x0 >= MIN_LABEL_WIDTH && y1 - y0 >= LABEL_HEIGHT * 1.5;
}

/** How a tile's name and size fit on it, if they do. Only whole lines are shown. */
function chooseLabel(tile: Tile): "stacked" | "line" | "tight" | "upright" | undefined {
  const [width, height] = [tile.x1 - tile.x0, tile.y1 - tile.y0];
  if (width < MIN_LABEL_WIDTH) {
    return width >= LINE_HEIGHT && height >= MIN_LABEL_WIDTH ? "upright" : undefined;
  }
  if (hasRoom(tile) && tile.data.kind === "folder") return "line";
  if (height >= 2 * LABEL_HEIGHT) return "stacked";
  return height >= LINE_HEIGHT ? "tight" : undefined;
}
