/** MCP Apps: pages that a client shows beside a tool's result. Other clients are offered none. */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Tool } from "../app/tool.ts";
import { quote } from "../base/words.ts";

const EXTENSION = "io.modelcontextprotocol/ui";
const mimeType = "text/html;profile=mcp-app";
const TITLES = { map: "Disk map", plan: "Plan to approve", figures: "Figures" };

/** How the server declares that it has views. */
export const VIEWS_EXTENSION = { [EXTENSION]: { mimeTypes: [mimeType] } };

const uriOf = (view: string): string => `ui://fileclerk/${view}.html`;

/** Since 2026-07-28 each request says what its client can do; before, `initialize` did. */
export function hasViews(server: Server, { mcpReq }: ServerContext): boolean {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const declared = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
  const capabilities = declared ?? server.getClientCapabilities();
  return capabilities?.extensions?.[EXTENSION] !== undefined;
}

/** What ties a listed tool to its view, or keeps it from the model. */
export function viewMeta({ view, isForViews }: Tool): { _meta?: Record<string, unknown> } {
  if (isForViews) return { _meta: { ui: { visibility: ["app"] } } };
  if (!view) return {};
  // Older hosts read only the flat key.
  const resourceUri = uriOf(view);
  return { _meta: { ui: { resourceUri }, "ui/resourceUri": resourceUri } };
}

export function serveViews(server: Server): void {
  const views = Object.entries(TITLES).map(([name, title]) => ({
    uri: uriOf(name),
    name,
    title,
    mimeType,
  }));
  server.setRequestHandler("resources/list", (_request, context) => ({
    resources: hasViews(server, context) ? views : [],
  }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const view = views.find((view) => view.uri === uri);
    if (!view) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown resource ${quote(uri)}.`);
    }
    const { chatPage } = await import("../views/pages.ts");
    const text = chatPage(view.name, view.title);
    return { contents: [{ uri, mimeType, text, _meta: { ui: { prefersBorder: true } } }] };
  });
}
