import type { PlanViewData } from "../../base/view_data.ts";
import { showState } from "./dom.ts";
import { showGroups } from "./groups.ts";
import { type Host, startView } from "./host.ts";
import { PlanView } from "./plan_view.ts";

startView("FileClerk plan", "This cannot be shown", async (host) => {
  const { text } = host.reply;
  const data = await dataOf(host);
  if (data?.kind === "preview") return await new PlanView({ plan_id: data.planId }, host).open();
  if (data?.kind === "groups") return showGroups(data, host);
  if (data?.kind === "nothing") return showState("empty", "Nothing to do", text);
  if (data?.operationId) return await new PlanView({ operation_id: data.operationId }, host).open();
  showState("empty", data?.heading ?? "FileClerk", text);
});

/** Some hosts pass on only a reply's text. The server remembers what went with it. */
async function dataOf({ reply, call }: Host): Promise<PlanViewData | undefined> {
  if (reply.data) return reply.data;
  const answer = await call("view_plan", { reply: reply.text });
  return JSON.parse(answer.text) ?? undefined;
}
