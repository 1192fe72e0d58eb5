/** The result of a query: its checks, a chart, its rows, and the source of the one that is chosen. */
import type { Figures, PlanViewData } from "../../base/view_data.ts";
import { count } from "../../base/words.ts";
import { ActionButton } from "./action_button.ts";
import { chartPanel } from "./chart_panel.ts";
import { element, fill, messageOf, show, stateOf } from "./dom.ts";
import { figuresTable } from "./figures_table.ts";
import type { Host } from "./host.ts";
import { PlanView } from "./plan_view.ts";
import { SourcePanel } from "./source_panel.ts";

/** The lines that need no attention: what was read, and the routine notes. */
const READ = /^From \d/;
const ROUTINE = /^Notes: /;

export function showFigures(figures: Figures, host: Host, warning?: string): void {
  const { rows, notes, offset, total, canSave } = figures;
  const isWhole = rows.length === total;
  const extent = isWhole || rows.length === 0
    ? count(rows.length, "row")
    : `Rows ${offset + 1} to ${offset + rows.length} of ${total ?? "very many"}`;
  const warnings = [warning ?? [], notes.filter((note) => !ROUTINE.test(note) && !READ.test(note))]
    .flat();
  const routine = notes.filter((note) => ROUTINE.test(note));
  const sources = new SourcePanel(figures, host);
  const saving = element("section", {
    className: "panel",
    hidden: true,
    ariaLabel: "Save as Excel",
  });
  const save = new ActionButton("Save as Excel", () => offerWorkbook(saving, host), () => {});
  show(
    element("header", {}, element("h1", {}, extent), canSave && rows.length > 0 && save.element),
    element(
      "p",
      { className: "muted place" },
      "In ",
      element("bdi", {}, String(host.args.path ?? "")),
    ),
    ...notes.filter((note) => READ.test(note)).map((text) =>
      element("p", { className: "muted place" }, text)
    ),
    saving,
    ...warnings.map((text) => element("p", { className: "banner warning" }, text)),
    isWhole && rows.length > 1 && chartPanel(figures, host),
    rows.length > 0 && figuresTable(figures, host.locale, sources),
    !isWhole && rows.length > 0 &&
      element("p", { className: "muted note" }, "Sorting orders only the rows that are shown."),
    sources.element,
    ...routine.map((text) => element("p", { className: "muted note" }, text)),
  );
}

/** It only previews. The plan's own view then applies it, and can undo it. */
async function offerWorkbook(panel: HTMLElement, host: Host): Promise<void> {
  try {
    const request = { ...host.args, save: true };
    const { text, viewData } = await host.ask<{ text: string; viewData: PlanViewData }>(
      "view_figures",
      request,
    );
    if (viewData.kind !== "preview") throw new Error(text);
    const root = element("div");
    await new PlanView({ plan_id: viewData.planId }, host, { since: viewData.since, root }).open();
    fill(panel, root);
  } catch (error) {
    fill(panel, stateOf("error", "It cannot be saved", messageOf(error)));
  }
  panel.hidden = false;
  panel.querySelector("h1")?.focus();
}
