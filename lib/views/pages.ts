/** Whole pages, with everything inlined. `deno task generate` makes the scripts from `browser/`. */
import appLibrary from "@modelcontextprotocol/ext-apps/app-with-deps" with { type: "text" };
import style from "./browser/style.css" with { type: "text" };
import figures from "./built/figures.js" with { type: "text" };
import map from "./built/map.js" with { type: "text" };
import plan from "./built/plan.js" with { type: "text" };
import savedMap from "./built/saved_map.js" with { type: "text" };
import type { DiskMap } from "../inventory/map_data.ts";

const SCRIPTS: Record<string, string> = { figures, map, plan };
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** A view for a chat client. */
export function chatPage(view: string, title: string): string {
  // An inline module cannot be imported, so the library hands its class over as a global.
  const [, localName] = /([\w$]+) as App[,}]/.exec(appLibrary)!;
  return page(title, [
    `${appLibrary}\n;globalThis.McpApp=${localName};`,
    SCRIPTS[view]!,
  ]);
}

/** A disk map that needs no server. */
export function savedMapPage(data: DiskMap): string {
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return page("Disk map", [savedMap], `<script type="application/json" id="data">${json}</script>`);
}

function page(title: string, scripts: string[], data = ""): string {
  const inert = (script: string): string => script.replace(/<(?=\/script|!--)/gi, "\\x3c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title} · FileClerk</title>
<style>${style}</style>
<main><p class="state" role="status">Loading…</p></main>
${data}${scripts.map((script) => `<script type="module">${inert(script)}</script>`).join("\n")}
</html>
`;
}
