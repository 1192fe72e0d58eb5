/** `tools/list` and `tools/call`. */
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
  type Tool as ListedTool,
} from "@modelcontextprotocol/server";
import type { Catalogue, NamedTool } from "../app/catalogue.ts";
import { listedSchema } from "../app/schema.ts";
import type { Session } from "../app/session.ts";
import type { Reply } from "../app/tool.ts";
import { VIEW_DATA_KEY } from "../base/view_data.ts";
import { quote } from "../base/words.ts";
import { hasViews, viewMeta } from "./views.ts";

const PROGRESS_MS = 200;

export function serveTools(
  server: Server,
  catalogue: Catalogue,
  session: Session,
  readOnly: boolean,
): void {
  const listed = (withViews: boolean): NamedTool[] =>
    catalogue.listed
      .filter(({ tool }) => withViews || !tool.isForViews)
      .filter(({ tool }) => !readOnly || tool.effect === "reads");

  server.setRequestHandler("tools/list", (_request, context) => {
    const withViews = hasViews(server, context);
    return { tools: listed(withViews).map((entry) => describeTool(entry, withViews)) };
  });

  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const withViews = hasViews(server, context);
    const entry = catalogue.find(params.name);
    if (!entry || (entry.tool.isForViews && !withViews)) {
      throw unknownTool(params.name, listed(withViews));
    }
    const options = {
      signal: context.mcpReq.signal,
      progress: progressSender(context),
      hasViews: withViews,
    };
    const reply = await session.call(entry, params.arguments ?? {}, options);
    const data = withViews && (reply.viewData ?? reply.figures);
    const meta = data && { _meta: { [VIEW_DATA_KEY]: data } };
    return { ...toResult(reply), ...meta };
  });
}

function unknownTool(name: string, listed: NamedTool[]): ProtocolError {
  const names = listed.map((entry) => entry.name).join(", ");
  const message = `Unknown tool ${quote(name)}. The tools are: ${names}.`;
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

function describeTool(entry: NamedTool, withViews: boolean): ListedTool {
  const { title, description, effect, isForViews } = entry.tool;
  const hints = effect === "reads"
    ? { readOnlyHint: true }
    : { readOnlyHint: false, destructiveHint: effect === "changes" };
  // No model reads of a view's tool, and its arguments are checked all the same.
  const manual = isForViews
    ? { inputSchema: { type: "object" as const } }
    : { title, inputSchema: listedSchema(entry) as ListedTool["inputSchema"] };
  return {
    name: entry.name,
    description,
    ...manual,
    annotations: { ...hints, openWorldHint: false },
    ...withViews && viewMeta(entry.tool),
  };
}

/** Text and pictures only: given `structuredContent`, some clients show the model nothing else. */
function toResult({ text, pictures = [], isError }: Reply): CallToolResult {
  const images = pictures.map(({ data, mimeType }) => ({ type: "image" as const, data, mimeType }));
  return { content: [{ type: "text", text }, ...images], ...isError && { isError } };
}

function progressSender({ mcpReq }: ServerContext): (message: string) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  let due = performance.now() + PROGRESS_MS / 2;
  return (message) => {
    if (progressToken === undefined || performance.now() < due) return;
    due = performance.now() + PROGRESS_MS;
    progress++;
    const params = { progressToken, progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
