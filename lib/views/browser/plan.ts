import { count, formatSize } from "../../base/words.ts";
import type { PlanPage } from "../data.ts";
import { Checklist } from "./checklist.ts";
import { element, fill, messageOf, show, showState } from "./dom.ts";
import { type Host, startView, type ToolReply } from "./host.ts";

startView("FileClerk plan", "The plan cannot be shown", async (host) => {
  const reply = await withData(host.reply, host);
  const { text, data } = reply;
  if (data?.kind === "preview") showPlan(await fetchPlan(data.planId, host), data.planId, host);
  else if (data?.kind === "nothing") showState("empty", "Nothing to do", text);
  else showOutcome(reply, host);
});

/** Some hosts pass on only a reply's text. The server remembers what went with it. */
async function withData(reply: ToolReply, { call }: Host): Promise<ToolReply> {
  if (reply.data) return reply;
  const answer = await call("view_plan", { reply: reply.text });
  return { ...reply, data: JSON.parse(answer.text) ?? undefined };
}

async function fetchPlan(plan_id: string, { call }: Host): Promise<PlanPage> {
  const pages: PlanPage[] = [];
  let offset: number | undefined = 0;
  while (offset !== undefined) {
    const { text } = await call("view_plan", { plan_id, offset });
    const page: PlanPage = JSON.parse(text);
    pages.push(page);
    offset = page.next;
  }
  return {
    ...pages[0]!,
    rows: pages.flatMap(({ rows }) => rows),
    stays: pages.flatMap(({ stays }) => stays),
  };
}

function showPlan(plan: PlanPage, plan_id: string, host: Host): void {
  const status = element("span", { className: "muted", role: "status" });
  const list = new Checklist(plan, refresh);
  const [apply, problem] = actionButton("Apply", async () => {
    const groups = [...new Set(list.ticked.map(({ group }) => group))];
    const reply = await host.call("view_apply", { plan_id, groups });
    host.tellModel(
      `The user applied plan ${plan_id} in the plan view. Do not apply it again.\n\n${reply.text}`,
    );
    showOutcome(await withData(reply, host), host);
  });
  const filter = element("input", {
    type: "search",
    placeholder: "Filter by name",
    ariaLabel: "Filter by name",
  });
  filter.oninput = () => list.filter(filter.value);

  function refresh(): void {
    const { ticked } = list;
    const size = formatSize(ticked.reduce((sum, row) => sum + row.size, 0));
    status.textContent = `${ticked.length} of ${
      count(plan.rows.length, "item")
    } ticked to ${plan.verb} · ${size}`;
    if (plan.stays.length > 0) status.append(` · ${plan.stays.length} left in place`);
    apply.disabled = ticked.length === 0;
  }

  apply.className = "primary";
  refresh();
  show(
    element("header", {}, element("h1", {}, plan.title), filter),
    ...plan.warnings.map((warning) => element("p", { className: "banner warning" }, warning)),
    list.element,
    problem,
    element("footer", {}, status, apply),
  );
}

/** What was done or undone, with the whole reply a click away. */
function showOutcome({ text, data }: ToolReply, host: Host): void {
  const outcome = data?.kind === "outcome" ? data : undefined;
  const operation_id = outcome?.operationId;
  const [undo, problem] = actionButton("Undo", async () => {
    const undone = await host.call("undo", { operation_id, confirm: true });
    host.tellModel(
      `The user applied a plan in the plan view, then undid it there.\n\n${undone.text}`,
    );
    showOutcome(await withData(undone, host), host);
  });
  const heading = element("h1", { tabIndex: -1 }, outcome?.heading ?? "FileClerk");
  const open = outcome?.hasProblems ?? true;
  show(
    element("header", {}, heading, operation_id !== undefined && undo),
    problem,
    element(
      "details",
      { open },
      element("summary", {}, "Details"),
      element("pre", { tabIndex: 0 }, text),
    ),
  );
}

/** A button that cannot be pressed twice at once, and the place where its failure is shown. */
function actionButton(label: string, act: () => Promise<void>): [HTMLButtonElement, HTMLElement] {
  const problem = element("p", { className: "banner error", role: "alert" });
  const button = element("button", {}, label);
  button.onclick = async () => {
    const page = document.querySelector("main")!;
    page.inert = true;
    fill(button, "Working…");
    await act().catch((error) => fill(problem, messageOf(error)));
    fill(button, label);
    page.inert = false;
    (button.isConnected ? button : page.querySelector("h1"))?.focus();
  };
  return [button, problem];
}
