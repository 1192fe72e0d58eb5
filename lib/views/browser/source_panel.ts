/** Where a row comes from: the page of its statement or receipt, with the figure outlined. */
import type { Cell, Figures, Source } from "../../base/view_data.ts";
import { printable } from "../../base/words.ts";
import { type Child, element, fill, messageOf, stateOf } from "./dom.ts";
import { drawnPage, showFirstOutline } from "./drawn_page.ts";
import type { Host } from "./host.ts";
import { pathText } from "./widgets.ts";

/** The columns whose figure is outlined, before any other column of numbers. */
const MAIN_FIGURES = ["amount", "total"];

export class SourcePanel {
  readonly element: HTMLElement = element("section", {
    className: "panel",
    hidden: true,
    ariaLabel: "Source",
  });
  #names: string[];
  #file: number;
  #place: number;
  #open?: HTMLElement;

  constructor({ header }: Figures, private host: Host) {
    this.#names = header.map((name) => name.toLowerCase());
    this.#file = this.#names.indexOf("file");
    this.#place = this.#names.indexOf("place");
    this.element.onkeydown = ({ key }) => void (key === "Escape" && this.#close());
  }

  /** Makes a row's line open its source, if it has one. */
  attach(line: HTMLTableRowElement, row: Cell[]): void {
    const file = row[this.#file];
    if (this.#place < 0 || typeof file !== "string") return;
    const cell = line.cells[this.#file]!;
    const name = `Open ${nameSource(file, row[this.#place])}`;
    fill(cell, element("button", { className: "link", ariaLabel: name }, ...cell.childNodes));
    line.className = "has-source";
    line.onclick = () => this.#show(line, row, file);
  }

  async #show(line: HTMLElement, row: Cell[], file: string): Promise<void> {
    if (this.#open) this.#open.ariaCurrent = null;
    this.#open = line;
    line.ariaCurrent = "true";
    const place = String(row[this.#place] ?? "");
    const title = element(
      "h2",
      { tabIndex: -1, className: "name" },
      pathText(printable(file)),
      place && `, ${printable(place)}`,
    );
    const body = element("div", {}, stateOf("loading", "Opening…"));
    fill(
      this.element,
      element("header", {}, title, element("button", { onclick: () => this.#close() }, "Close")),
      body,
    );
    this.element.hidden = false;
    title.focus();
    const candidates = [...MAIN_FIGURES.map((name) => row[this.#names.indexOf(name)]), ...row];
    const figure = candidates.find((cell) => typeof cell === "number");
    const cells = row.filter((_, at) => at !== this.#file && at !== this.#place);
    try {
      const source = JSON.stringify({ file, place, figure, cells });
      const found = await this.host.ask<Source>("view_figures", { ...this.host.args, source });
      fill(body, ...drawSource(found, nameSource(file, place), figure));
      await body.querySelector("img")?.decode();
      showFirstOutline(body.querySelector(".sheet") ?? body);
    } catch (error) {
      fill(body, stateOf("error", "It cannot be opened", messageOf(error)));
    }
  }

  #close(): void {
    this.element.hidden = true;
    if (!this.#open) return;
    this.#open.ariaCurrent = null;
    this.#open.querySelector("button")!.focus();
  }
}

function nameSource(file: string, place?: Cell): string {
  return printable(place ? `${file}, ${place}` : file);
}

function drawSource(source: Source, name: string, figure?: number): Child[] {
  if (source.kind === "none") return [stateOf("empty", "This file has no page or row to show")];
  if (source.kind === "rows") {
    const lines = source.rows.map(({ number, cells, isOwn }) => {
      const texts = cells.map((text) => element("td", {}, element("bdi", {}, printable(text))));
      return element(
        "tr",
        { ariaCurrent: isOwn ? "true" : null },
        element("th", { scope: "row" }, String(number)),
        ...texts,
      );
    });
    return [element("div", { className: "rows", tabIndex: 0 }, element("table", {}, ...lines))];
  }
  const { length } = source.page.outlines;
  const remark = length === 0
    ? "The figure was not found on this page as it is printed, so nothing is outlined."
    : length > 1 && `The figure is in ${length} places that fit this row.`;
  return [
    figure !== undefined && remark && element("p", { className: "muted place" }, remark),
    element("div", { className: "pages", tabIndex: 0 }, drawnPage(source.page, name)),
  ];
}
