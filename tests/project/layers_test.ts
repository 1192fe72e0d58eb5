/** The shape that docs/architecture.md describes, checked against the real import graph. */
import { deepEqual, ok } from "node:assert/strict";
import { join, posix } from "node:path";
import { PROJECT } from "../../scripts/support/project.ts";
import { pathsIn } from "../../scripts/support/tree.ts";

/** Top first. A folder imports from its own row and the rows below. */
const LAYERS = [
  ["main.ts", "tools"],
  ["lib/mcp", "lib/cli", "lib/install", "lib/views"],
  ["lib/app"],
  ["lib/planners", "lib/recipes"],
  [
    "lib/changes",
    "lib/search",
    "lib/index",
    "lib/inventory",
    "lib/read",
    "lib/tables",
    "lib/records",
  ],
  ["lib/content", "lib/recognition"],
  ["lib/formats", "lib/writers", "lib/ocr"],
  ["lib/layout", "lib/pdfium", "lib/image"],
  ["lib/parsing"],
  ["lib/walk", "lib/cache", "lib/jobs"],
  ["lib/sandbox"],
  ["lib/fs"],
  ["lib/text", "lib/math"],
  ["lib/base"],
];

const files = ["main.ts"].concat(
  ["lib", "tools"].flatMap((top) => pathsIn(join(PROJECT, top)).map((path) => `${top}/${path}`)),
).filter((path) => path.endsWith(".ts"));

/** What each file imports: statically, for its types alone, or on first use. */
const specifiers = new Map(files.map((file) => {
  const code = Deno.readTextFileSync(join(PROJECT, file));
  const found = code.matchAll(
    /(?:^import |\bimport\(\s*|^(?:import|export|\})[^"\n]* from )"([^"]+)"/gm,
  );
  return [file, Array.from(found, ([, specifier]) => specifier)];
}));
const imports = [...specifiers].flatMap(([file, list]) =>
  list.filter((specifier) => /^\..*\.ts$/.test(specifier))
    .map((specifier) => [file, posix.join(posix.dirname(file), specifier)])
);

const folderOf = (file) => file.split("/").slice(0, file.startsWith("lib/") ? 2 : 1).join("/");
const layerOf = (file) => LAYERS.findIndex((row) => row.includes(folderOf(file)));

/** One circle in a graph, or nothing. */
function circleIn(edges) {
  const targets = Map.groupBy(edges, ([from]) => from);
  const cleared = new Set();
  function visit(node, trail) {
    if (trail.includes(node)) return [...trail.slice(trail.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    for (const [, next] of targets.get(node) ?? []) {
      const circle = visit(next, [...trail, node]);
      if (circle) return circle;
    }
    cleared.add(node);
  }
  return [...targets.keys()].map((node) => visit(node, [])).find(Boolean);
}

Deno.test("every file has a layer, and no import climbs one", () => {
  ok(imports.length > files.length);
  deepEqual(files.filter((file) => layerOf(file) < 0), []);
  deepEqual(imports.filter(([from, to]) => layerOf(to) < layerOf(from)), []);
});

Deno.test("no files and no folders import each other in a circle", () => {
  deepEqual(circleIn([["a", "b"], ["b", "c"], ["c", "b"]]), ["b", "c", "b"]);
  deepEqual(circleIn(imports), undefined);
  const amongFolders = imports.map((edge) => edge.map(folderOf)).filter(([from, to]) =>
    from !== to
  );
  deepEqual(circleIn(amongFolders), undefined);
});

Deno.test("only lib/mcp imports the protocol's SDK", () => {
  const usesSdk = ([, list]) =>
    list.some((name) => /^@modelcontextprotocol\/(sdk|server)/.test(name));
  deepEqual([...new Set([...specifiers].filter(usesSdk).map(([file]) => folderOf(file)))], [
    "lib/mcp",
  ]);
});
