/** Draws what the server says of a plan. After anything that may change it, it asks again. */
import { count } from "../../base/words.ts";
import { formatTotal, type PlanPage } from "../data.ts";
import { ActionButton } from "./action_button.ts";
import { Checklist } from "./checklist.ts";
import { cellDifferences, lineDifferences } from "./differences.ts";
import { element, fill, messageOf, stateOf } from "./dom.ts";
import type { Host } from "./host.ts";
import { PlanSource, type Subject } from "./plan_source.ts";
import { PagesPanel } from "./planned_pages.ts";
import { Thumbnails } from "./thumbnails.ts";
import { joinFacts } from "./widgets.ts";

/** How often to ask while a plan is being applied, and at most when the user comes back to it. */
const ASK_AGAIN_MS = 2000;

interface Setting {
  /** When the plan was previewed. */
  since?: number;
  /** Where to draw it, if it is a part of another view. */
  root?: HTMLElement;
}

export class PlanView {
  #source: PlanSource;
  #root: HTMLElement;
  #plan!: PlanPage;
  #list!: Checklist;
  #askedAt = 0;
  #heading = element("h1", { tabIndex: -1 });
  #place = element("p", { className: "muted place" });
  #filter = element("input", {
    type: "search",
    placeholder: "Filter by name",
    ariaLabel: "Filter by name",
  });
  #warnings = element("div");
  #rows = element("div");
  #result = element("div");
  #problem = element("p", { className: "banner error", role: "alert" });
  #status = element("span", { className: "muted", role: "status" });
  #details = element("div");
  #apply = new ActionButton("Apply", () => this.#applyTicked(), () => this.#onSilence());
  #undo = new ActionButton("Undo", () => this.#undoAll(), () => this.#onSilence());

  constructor(subject: Subject, private host: Host, { since, root }: Setting = {}) {
    this.#source = new PlanSource(subject, host, since);
    this.#root = root ?? document.querySelector("main")!;
    this.#apply.element.className = "primary";
    this.#filter.oninput = () => {
      this.#list.filter(this.#filter.value);
      this.#drawFooter();
    };
  }

  async open(): Promise<void> {
    await this.#refresh();
    // The chat, or another copy of this view, may have applied or undone it meanwhile.
    const onReturn = (): void => {
      if (Date.now() > this.#askedAt + ASK_AGAIN_MS) this.#refresh().catch(() => {});
    };
    addEventListener("focus", onReturn);
    document.addEventListener("visibilitychange", onReturn);
    document.documentElement.addEventListener("pointerenter", onReturn);
  }

  async #refresh(): Promise<void> {
    this.#askedAt = Date.now();
    const plan = await this.#source.fetch();
    if (plan.state === "applying") setTimeout(() => this.#refresh().catch(() => {}), ASK_AGAIN_MS);
    if (JSON.stringify(plan) === JSON.stringify(this.#plan)) return;
    this.#plan = plan;
    if (plan.state === "expired") {
      fill(
        this.#root,
        stateOf("empty", plan.heading, "Nothing was changed. Ask for a new preview."),
      );
    } else if (plan.state === "applying") {
      fill(this.#root, stateOf("loading", plan.heading));
    } else {
      this.#draw(plan);
    }
  }

  #draw(plan: PlanPage): void {
    const hadFocus = document.hasFocus();
    const focused = document.activeElement as HTMLElement;
    const list = new Checklist(
      plan,
      new Thumbnails(this.host),
      (unticked) => this.#onTick(unticked),
    );
    list.filter(this.#filter.value);
    const scrolled = this.#list?.element.scrollTop ?? 0;
    this.#list = list;
    fill(this.#heading, plan.heading);
    const title = plan.heading !== plan.title && `${plan.title} · `;
    fill(this.#place, title, "In ", element("bdi", {}, plan.base));
    const banners = plan.warnings.map((text) =>
      element("p", { className: "banner warning" }, text)
    );
    fill(
      this.#warnings,
      ...banners,
      plan.note && element("p", { className: "muted note" }, plan.note),
    );
    this.#filter.hidden = plan.rows.length + plan.stays.length <= 1;
    fill(this.#rows, list.element);
    if (!this.#root.contains(this.#heading)) this.#showFrame();
    this.#drawResult(plan);
    list.element.scrollTop = scrolled;
    this.#drawFooter();
    const isLost = !focused.isConnected || focused.hidden;
    if (hadFocus && isLost) (list.controlNamed(focused.ariaLabel) ?? this.#heading).focus();
  }

  /** What a pending plan would make. It does not change, so it is drawn once. */
  #drawResult({ state, rows, diff, differences }: PlanPage): void {
    if (state !== "pending") return fill(this.#result);
    if (this.#result.firstChild) return;
    const paged = rows.filter(({ output, problem }) => output !== undefined && !problem);
    fill(
      this.#result,
      paged.length > 0 && new PagesPanel(paged, this.#source.subject, this.host).element,
      differences && cellDifferences(differences),
      diff && lineDifferences(diff),
    );
  }

  #showFrame(): void {
    fill(
      this.#root,
      element("header", {}, this.#heading, this.#filter),
      this.#place,
      this.#warnings,
      this.#rows,
      this.#result,
      this.#problem,
      element("footer", {}, this.#status, this.#apply.element, this.#undo.element),
      this.#details,
    );
  }

  #drawFooter(): void {
    const { state, rows, stays, verb, operationId } = this.#plan;
    const { ticked, hiddenTicks } = this.#list;
    const stale = rows.filter(({ problem }) => problem).length;
    const isPending = state === "pending";
    const parts = [
      isPending && `${ticked.length} of ${count(rows.length, "item")} ticked to ${verb}`,
      isPending && formatTotal(ticked),
      isPending && stale > 0 && `${stale} can no longer be done`,
      stays.length > 0 && `${stays.length} left in place`,
    ];
    fill(this.#status, joinFacts(...parts));
    const hidden = hiddenTicks > 0 ? ` (${hiddenTicks} hidden by the filter)` : "";
    this.#apply.set(`Apply to ${ticked.length}${hidden}`, ticked.length > 0);
    this.#apply.element.hidden = !isPending;
    this.#undo.element.hidden = operationId === undefined;
  }

  #onTick(unticked: number[]): void {
    this.#plan.unticked = unticked;
    this.#drawFooter();
    this.#source.save(unticked).then(() => fill(this.#problem), (error) => {
      fill(this.#problem, `The ticks were not saved, so use Apply here: ${messageOf(error)}`);
    });
  }

  #applyTicked(): Promise<void> {
    const groups = [...new Set(this.#list.ticked.map(({ group }) => group))];
    const { subject } = this.#source;
    const id = Object.values(subject)[0];
    const news = `The user applied plan ${id} in the plan view. Do not apply it again.`;
    return this.#act("view_apply", { ...subject, groups, stale: this.#list.stale }, news);
  }

  #undoAll(): Promise<void> {
    const args = { operation_id: this.#plan.operationId, confirm: true };
    return this.#act(
      "undo",
      args,
      "The user pressed Undo in the plan view. This is what came of it:",
    );
  }

  /** Both are safe to try twice: the server refuses the second, and the state shows the first. */
  async #act(tool: string, args: Record<string, unknown>, news: string): Promise<void> {
    const { state } = this.#plan;
    let failure: unknown;
    fill(this.#problem);
    try {
      const { text } = await this.host.call(tool, args);
      this.host.tellModel(`${news}\n\n${text}`);
      const reply = element("pre", { tabIndex: 0 }, text);
      fill(this.#details, element("details", {}, element("summary", {}, "Details"), reply));
    } catch (error) {
      failure = error;
    }
    await this.#refresh().catch((error) => failure ??= error);
    fill(this.#problem, failure !== undefined && this.#plan.state === state && messageOf(failure));
  }

  #onSilence(): void {
    fill(this.#problem, "There is no reply yet. It may still finish, and it is safe to try again.");
    const { state } = this.#plan;
    this.#refresh().then(() => this.#plan.state !== state && fill(this.#problem), () => {});
  }
}
