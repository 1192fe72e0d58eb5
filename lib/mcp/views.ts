/** MCP Apps: pages that a client shows beside a tool's result. Other clients never hear of them. */
// @ts-types="@modelcontextprotocol/sdk/server/index"
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { quote } from "../format.ts";
import type { Tool } from "../tool/tool.ts";

const EXTENSION = "io.modelcontextprotocol/ui";
const mimeType = "text/html;profile=mcp-app";
const TITLES = { map: "Disk map", plan: "Plan to approve" };

const uriOf = (view: string): string => `ui://fileclerk/${view}.html`;

export function hasViews(server: Server): boolean {
  return server.getClientCapabilities()?.extensions?.[EXTENSION] !== undefined;
}

/** What ties a listed tool to its view, or keeps it from the model. */
export function viewMeta({ view, isForViews }: Tool): { _meta?: Record<string, unknown> } {
  if (isForViews) return { _meta: { ui: { visibility: ["app"] } } };
  return view ? { _meta: { ui: { resourceUri: uriOf(view) } } } : {};
}

export function serveViews(server: Server): void {
  const views = Object.entries(TITLES).map(([name, title]) => ({
    uri: uriOf(name),
    name,
    title,
    mimeType,
  }));
  server.setRequestHandler(
    ListResourcesRequestSchema,
    () => ({ resources: hasViews(server) ? views : [] }),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const view = views.find((view) => view.uri === uri);
    if (!view) throw new McpError(ErrorCode.InvalidParams, `Unknown resource ${quote(uri)}.`);
    const text = (await import("../views/pages.ts")).chatPage(view.name, view.title);
    return { contents: [{ uri, mimeType, text, _meta: { ui: { prefersBorder: true } } }] };
  });
}
