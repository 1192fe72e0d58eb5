import { count, formatSize } from "../../base/words.ts";
import type { PlanPage } from "../data.ts";
import { Checklist } from "./checklist.ts";
import { element, fill, messageOf, show, showState } from "./dom.ts";
import { type Host, startView } from "./host.ts";

startView("FileClerk plan", "The plan cannot be shown", async (host) => {
  const id = field("plan_id", host.reply);
  if (id) showPlan(await fetchPlan(id, host), id, host);
  else if (field("operation_id", host.reply)) showOutcome(host.reply, host);
  else showState("empty", "Nothing to do", host.reply);
});

/** The last line of that form. A name cannot forge one, since its line breaks are spelled out. */
function field(name: string, reply: string): string | undefined {
  return [...reply.matchAll(new RegExp(`^${name}: ([\\w-]+)$`, "gm"))].at(-1)?.[1];
}

async function fetchPlan(plan_id: string, { call }: Host): Promise<PlanPage> {
  const pages: PlanPage[] = [];
  for (let offset: number | undefined = 0; offset !== undefined; offset = pages.at(-1)!.next) {
    pages.push(JSON.parse(await call("view_plan", { plan_id, offset })));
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
      `The user applied plan ${plan_id} in the plan view. Do not apply it again.\n\n${reply}`,
    );
    showOutcome(reply, host);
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
function showOutcome(reply: string, host: Host, canUndo = true): void {
  const operation_id = field("operation_id", reply);
  const [undo, problem] = actionButton("Undo", async () => {
    const undone = await host.call("undo", { operation_id, confirm: true });
    host.tellModel(`The user applied a plan in the plan view, then undid it there.\n\n${undone}`);
    showOutcome(undone, host, false);
  });
  const heading = element("h1", { tabIndex: -1 }, reply.split(/, in |\n/)[0]);
  const open = /^(Not done|Could not put back) \(/m.test(reply);
  show(
    element("header", {}, heading, canUndo && undo),
    problem,
    element(
      "details",
      { open },
      element("summary", {}, "Details"),
      element("pre", { tabIndex: 0 }, reply),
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
