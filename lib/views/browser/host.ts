/** The link to the chat client that shows a view. */
import type { App, McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { type Figures, type PlanViewData, VIEW_DATA_KEY } from "../../base/view_data.ts";
import { messageOf, showState } from "./dom.ts";

declare const McpApp: typeof App;

interface Result {
  content?: { type: string; text?: string }[];
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

export interface ToolReply {
  text: string;
  data?: PlanViewData | Figures;
}

export interface Host {
  /** The arguments of the call that opened the view, and its reply. */
  args: Record<string, unknown>;
  reply: ToolReply;
  /** A tool's reply. Throws it if it is an error. */
  call(name: string, args: Record<string, unknown>): Promise<ToolReply>;
  /** The same, for a tool that answers in JSON. */
  ask<T>(name: string, args: Record<string, unknown>): Promise<T>;
  tellModel(text: string): void;
  /** How the user's region writes numbers: `es-ES`. */
  locale: string;
}

type View = (host: Host) => Promise<void>;

/** The window gets it when the host's look has changed. */
export const THEME_EVENT = "themechange";

export function findTheme(): string {
  const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  return document.documentElement.style.colorScheme || (isDark ? "dark" : "light");
}

/** Runs a view once the call that opened it has ended. Any failure becomes the page. */
export function startView(
  name: string,
  failure: string,
  view: View,
  onCancelled: View = () => Promise.resolve(showState("empty", "Cancelled")),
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
  const ask: Host["ask"] = async (name, args) => JSON.parse((await call(name, args)).text);
  let hasEnded = false;
  const run = async (shown: View, result: Result): Promise<void> => {
    hasEnded = true;
    const locale = chooseLocale(app.getHostContext()?.locale);
    await shown({ args, reply: replyOf(result), call, ask, tellModel, locale });
  };
  app.ontoolresult = (result) => void run(view, result).catch(fail);
  // A host reports any cancellation, even of a call that had already been answered.
  app.ontoolcancelled = () => void (hasEnded || run(onCancelled, {}).catch(fail));
  app.onhostcontextchanged = adopt;
  showState("loading", "Looking through the files…");
  app.connect().then(() => adopt(app.getHostContext() ?? {}), fail);
}

function replyOf({ content = [], isError, _meta }: Result): ToolReply {
  const text = content.map((part) => part.text ?? "").join("");
  if (isError) throw new Error(text);
  return { text, data: _meta?.[VIEW_DATA_KEY] as ToolReply["data"] };
}

function adopt({ theme, styles }: McpUiHostContext): void {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    if (value) style.setProperty(name, value);
  }
  dispatchEvent(new Event(THEME_EVENT));
}

function chooseLocale(given?: string): string {
  try {
    return new Intl.NumberFormat(given?.replace("_", "-")).resolvedOptions().locale;
  } catch {
    return chooseLocale();
  }
}
