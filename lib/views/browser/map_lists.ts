/** The lists beside a map, which reach what is too small for a tile. */
import { formatSize, printable } from "../../base/words.ts";
import type { DiskMap, MapNode } from "../../inventory/map_data.ts";
import { type Child, element } from "./dom.ts";
import { colourOf, splitOf } from "./treemap.ts";
import { batched } from "./widgets.ts";

const LARGEST_SHOWN = 8;

export function drawLists(map: DiskMap, open: (folder: MapNode) => void): Child[] {
  return [drawLegend(map), foldersIn(map.top, open), largestIn(map.top)];
}

function drawLegend({ top, trash }: DiskMap): Child {
  const total = top.size + (trash?.size ?? 0);
  const shares = [...splitOf(top), ...trash ? [["Trash", trash.size] as const] : []];
  const rows = shares.map(([category, size]) => {
    const share = Math.round(100 * size / total);
    return drawRow(category, category, `${share || "<1"}% · ${formatSize(size)}`);
  });
  return rows.length > 0 && section("By type", element("ul", {}, ...rows));
}

function foldersIn(
  { children = [], undrawn = [] }: MapNode,
  open: (folder: MapNode) => void,
): Child {
  const folders = [...children.filter(({ kind }) => kind === "folder"), ...undrawn];
  const rows = batched(folders, (folder) => {
    const row = element(
      "button",
      { className: "row", onclick: () => open(folder) },
      element("i", { className: "folder-icon" }),
      element("span", { className: "name" }, printable(folder.name)),
      element("span", { className: "muted" }, formatSize(folder.size)),
    );
    row.dataset.key = `row ${folder.name}`;
    return row;
  });
  return folders.length > 0 && section("Folders", element("nav", { ariaLabel: "Folders" }, rows));
}

function largestIn(folder: MapNode): Child {
  const largest = filesIn(folder, "").sort(([, a], [, b]) => b.size - a.size);
  const rows = largest.slice(0, LARGEST_SHOWN).map(([path, file]) => {
    const row = drawRow(splitOf(file)[0]?.[0], printable(file.name), formatSize(file.size));
    row.title = printable(path);
    return row;
  });
  return rows.length > 0 && section("Largest files", element("ul", {}, ...rows));
}

function filesIn({ children = [] }: MapNode, prefix: string): [path: string, MapNode][] {
  return children.flatMap((child) => {
    const path = prefix + child.name;
    return child.kind === "file" ? [[path, child]] : filesIn(child, `${path}/`);
  });
}

function section(title: string, list: HTMLElement): HTMLElement {
  return element("section", {}, element("h2", {}, title), list);
}

function drawRow(category: string | undefined, name: string, amount: string): HTMLElement {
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
