/** The link to the chat client that shows a view. */
import type { App, McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { type PlanViewData, VIEW_DATA_KEY } from "../../base/view_data.ts";
import { messageOf, showState } from "./dom.ts";

declare const McpApp: typeof App;

interface Result {
  content?: { type: string; text?: string }[];
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

export interface ToolReply {
  text: string;
  data?: PlanViewData;
}

export interface Host {
  /** The arguments of the call that opened the view, and its reply. */
  args: Record<string, unknown>;
  reply: ToolReply;
  /** A tool's reply. Throws it if it is an error. */
  call(name: string, args: Record<string, unknown>): Promise<ToolReply>;
  tellModel(text: string): void;
}

/** Runs a view once the call that opened it has ended. Any failure becomes the page. */
export function startView(
  name: string,
  failure: string,
  view: (host: Host) => Promise<void>,
): void {
  const app = new McpApp({ name, version: "1" });
  const fail = (error: unknown): void => showState("error", failure, messageOf(error));
  let args: Host["args"] = {};
  const call: Host["call"] = async (name, args) =>
    replyOf(await app.callServerTool({ name, arguments: args }));
  const tellModel = (text: string): void => {
    app.updateModelContext({ content: [{ type: "text", text }] })
      .catch(() => app.sendMessage({ role: "user", content: [{ type: "text", text }] }))
      .catch(() => {});
  };
  app.ontoolinput = (input) => args = input.arguments ?? {};
  app.ontoolresult = (result) => {
    Promise.resolve().then(() => view({ args, reply: replyOf(result), call, tellModel })).catch(
      fail,
    );
  };
  app.ontoolcancelled = () => showState("empty", "Cancelled", "Nothing was changed.");
  app.onhostcontextchanged = adopt;
  showState("loading", "Looking through the files…");
  app.connect().then(() => adopt(app.getHostContext() ?? {}), fail);
}

function replyOf({ content = [], isError, _meta }: Result): ToolReply {
  const text = content.map((part) => part.text ?? "").join("");
  if (isError) throw new Error(text);
  return { text, data: _meta?.[VIEW_DATA_KEY] as PlanViewData | undefined };
}

function adopt({ theme, styles }: McpUiHostContext): void {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    if (value) style.setProperty(name, value);
  }
}
