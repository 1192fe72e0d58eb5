import { showState } from "./dom.ts";
import { showGroups } from "./groups.ts";
import { type Host, startView, type ToolReply } from "./host.ts";
import type { PlanViewData } from "../../base/view_data.ts";
import { PlanView } from "./plan_view.ts";

const UNKNOWN =
  "FileClerk has no record of this call, so it cannot say whether files were changed. " +
  "Ask for the list of changes.";

startView("FileClerk plan", "This cannot be shown", showReply, async (host) => {
  showState("loading", "Cancelled. Asking what had been done…");
  const reply = await host.ask<ToolReply | null>("view_plan", {
    cancelled: JSON.stringify(host.args),
  });
  const { plan_id } = host.args;
  if (reply?.data?.kind === "outcome" && reply.data.operationId) {
    host.tellModel(`The call was cancelled, but it had already changed files:\n\n${reply.text}`);
  }
  if (reply?.data) return await showReply({ ...host, reply });
  if (typeof plan_id === "string") return await new PlanView({ plan_id }, host).open();
  showState("empty", "Cancelled", reply?.text ?? UNKNOWN);
});

async function showReply(host: Host): Promise<void> {
  const { text } = host.reply;
  // Some hosts pass on only a reply's text. The server remembers what went with it.
  const data = (host.reply.data ?? await host.ask("view_plan", { reply: text })) as
    | PlanViewData
    | null;
  if (data?.kind === "preview") {
    return await new PlanView({ plan_id: data.planId }, host, { since: data.since }).open();
  }
  if (data?.kind === "groups") return showGroups(data, host);
  if (data?.kind === "nothing") return showState("empty", "Nothing to do", text);
  if (data?.operationId) return await new PlanView({ operation_id: data.operationId }, host).open();
  showState("empty", data?.heading ?? "FileClerk", text);
}
