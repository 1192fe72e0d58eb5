/** The pages of the files that a plan would make, one file at a time. */
import type { DrawnPage, PlannedPages } from "../../base/view_data.ts";
import { count } from "../../base/words.ts";
import type { PlanRow } from "../data.ts";
import { element, fill, messageOf, stateOf } from "./dom.ts";
import { drawnPage, OUTLINE_NAMES, showFirstOutline } from "./drawn_page.ts";
import type { Host } from "./host.ts";
import { LazyFrames } from "./lazy.ts";
import type { Subject } from "./plan_source.ts";
import { badge, pathText } from "./widgets.ts";

/** Pages that were drawn longer ago are let go, and drawn again when they come back into sight. */
const PAGES_HELD = 24;

export class PagesPanel {
  readonly element: HTMLElement = element("section", {
    className: "panel",
    ariaLabel: "Pages as they will be",
  });
  #body = element("div");
  #tools = element("span", { className: "tools" });
  #output = -1;

  constructor(rows: PlanRow[], private subject: Subject, private host: Host) {
    const options = rows.map(({ name, output }) =>
      element("option", { value: String(output) }, name)
    );
    const chooser = element("select", { ariaLabel: "File to show" }, ...options);
    chooser.onchange = () => this.#open(Number(chooser.value));
    const title = element(
      "span",
      { className: "name" },
      rows.length > 1 ? chooser : pathText(rows[0]!.name),
      " as it will be",
    );
    fill(this.element, element("header", {}, title, this.#tools), this.#body);
    this.#open(rows[0]!.output!);
  }

  async #open(output: number): Promise<void> {
    this.#output = output;
    fill(this.#tools);
    fill(this.#body, stateOf("loading", "Making the pages…"));
    try {
      const planned = await this.#ask<PlannedPages>(output);
      if (planned) this.#draw(planned, output);
    } catch (error) {
      if (this.#output === output) {
        fill(this.#body, stateOf("error", "The pages cannot be shown", messageOf(error)));
      }
    }
  }

  /** The server answers `null` while a long file is being made. Nothing comes once another is chosen. */
  async #ask<T>(output: number, page?: number): Promise<T | undefined> {
    while (this.#output === output) {
      const answer = await this.host.ask<T | null>("view_plan", { ...this.subject, output, page });
      if (answer && this.#output === output) return answer;
    }
  }

  #draw({ shapes, marked, caveat }: PlannedPages, output: number): void {
    const lazy = new LazyFrames();
    const held: (() => void)[] = [];
    let wanted = marked[0];
    const figures = shapes.map((shape, index) => {
      const number = index + 1;
      const name = `Page ${number} of ${shapes.length}`;
      const frame = element("div", { className: "frame" });
      frame.style.aspectRatio = String(shape);
      const caption = element("figcaption", { className: "muted" }, name);
      const load = async (): Promise<void> => {
        const drawn = await this.#ask<DrawnPage>(output, number).catch((error) => {
          fill(frame, stateOf("error", "This page cannot be shown", messageOf(error)));
        });
        if (!drawn) return;
        const kinds = new Set(drawn.outlines.map(({ kind }) => kind));
        fill(caption, name, ...Array.from(kinds, (kind) => badge(OUTLINE_NAMES[kind], kind)));
        fill(frame, drawnPage(drawn, name));
        await frame.querySelector("img")!.decode();
        if (wanted === number) showFirstOutline(frame);
        held.push(() => {
          fill(frame);
          lazy.add(frame, load);
        });
        if (held.length > PAGES_HELD) held.shift()!();
      };
      lazy.add(frame, load);
      return element("figure", {}, caption, frame);
    });
    const pages = element("div", {
      className: "pages",
      tabIndex: 0,
      role: "group",
      ariaLabel: "Pages",
    }, ...figures);
    const goTo = (number: number): void => {
      wanted = number;
      pages.scrollTop = figures[number - 1]!.offsetTop;
      showFirstOutline(figures[number - 1]!);
    };
    pages.onwheel = pages.ontouchmove = pages.onkeydown = () => void (wanted = undefined);
    let turn = 0;
    const next = element(
      "button",
      { onclick: () => goTo(marked[++turn % marked.length]!) },
      "Next changed page",
    );
    const changed = marked.length > 0 ? `, ${marked.length} changed` : "";
    fill(
      this.#tools,
      element("span", { className: "muted" }, count(shapes.length, "page") + changed),
      marked.length > 1 && next,
    );
    fill(this.#body, caveat && element("p", { className: "muted place" }, caveat), pages);
    if (wanted) goTo(wanted);
  }
}
