/** A plan's moves by destination, each with a tick. Only what can be seen is drawn. */
import { count, formatSize } from "../../base/words.ts";
import { nameKey, stripAccents } from "../../text/fold.ts";
import type { PlanPage, PlanRow } from "../data.ts";
import { element, fill } from "./dom.ts";

const BATCH = 100;
/** Up to this many rows, every destination starts open. */
const OPEN_ROWS = 40;

const fold = (text: string): string => stripAccents(nameKey(text));

export class Checklist {
  readonly element: HTMLElement = element("div", { className: "checklist" });
  #unticked = new Set<number>();
  #refreshers: (() => void)[] = [];
  #groupSizes = new Map<number, number>();

  constructor(private plan: PlanPage, private onChange: () => void) {
    for (const { group } of plan.rows) {
      this.#groupSizes.set(group, (this.#groupSizes.get(group) ?? 0) + 1);
    }
    this.filter("");
  }

  get ticked(): PlanRow[] {
    return this.plan.rows.filter(({ group }) => !this.#unticked.has(group));
  }

  /** Shows only the rows that have this text. The others keep their ticks. */
  filter(text: string): void {
    const wanted = fold(text.trim());
    const rows = this.plan.rows.filter(({ from, folder, name }) =>
      fold(`${from}\n${folder}${name}`).includes(wanted)
    );
    const stays = this.plan.stays.filter(({ path }) => fold(path).includes(wanted));
    const folders = [...Map.groupBy(rows, ({ folder }) => folder)].sort(([a], [b]) =>
      a.localeCompare(b)
    );
    this.#refreshers = [];
    fill(
      this.element,
      rows.length + stays.length === 0 &&
        element("p", { className: "state" }, "No file matches the filter."),
      batched(
        folders,
        ([folder, own], index) =>
          this.#destination(folder, own, rows.length <= OPEN_ROWS || index === 0),
      ),
      stays.length > 0 &&
        foldable(
          ["Left in place"],
          count(stays.length, "item"),
          stays.length <= OPEN_ROWS,
          () => batched(stays, leftRow),
        ),
    );
  }

  #destination(folder: string, rows: PlanRow[], isOpen: boolean): HTMLElement {
    const clashes = rows.filter(({ isClash }) => isClash).length;
    const total = `${count(rows.length, "item")} · ${
      formatSize(rows.reduce((sum, { size }) => sum + size, 0))
    }`;
    const title = [folder, clashes > 0 && badge(count(clashes, "clash", "clashes"), "warning")];
    const made = foldable(title, total, isOpen, () => batched(rows, (row) => this.#row(row)));
    made.firstElementChild!.prepend(this.#tick(rows, `Everything for ${folder}`));
    return made;
  }

  #row(row: PlanRow): HTMLElement {
    const { from, name, size, isClash, group } = row;
    const isRenamed = name !== from.slice(from.lastIndexOf("/") + 1);
    return element(
      "label",
      { className: "row" },
      this.#tick([row], from),
      element(
        "span",
        { className: "name" },
        from,
        isRenamed && ` → ${name}`,
        isClash && badge("name taken", "warning"),
        this.#groupSizes.get(group)! > 1 && badge("kept together"),
      ),
      element("span", { className: "muted" }, formatSize(size)),
    );
  }

  #tick(rows: PlanRow[], ariaLabel: string): HTMLInputElement {
    const box = element("input", { type: "checkbox", ariaLabel });
    const refresh = (): void => {
      const off = rows.filter(({ group }) => this.#unticked.has(group)).length;
      box.checked = off === 0;
      box.indeterminate = off > 0 && off < rows.length;
    };
    box.onchange = () => {
      for (const { group } of rows) this.#unticked[box.checked ? "delete" : "add"](group);
      for (const each of this.#refreshers) each();
      this.onChange();
    };
    this.#refreshers.push(refresh);
    refresh();
    return box;
  }
}

function leftRow({ path, reason }: PlanPage["stays"][number]): HTMLElement {
  return element(
    "div",
    { className: "row stay" },
    element("span", { className: "name" }, path, badge(reason)),
  );
}

function badge(text: string, kind = ""): HTMLElement {
  return element("span", { className: `badge ${kind}` }, text);
}

function foldable(
  title: (string | HTMLElement | false)[],
  total: string,
  isOpen: boolean,
  contents: () => HTMLElement,
): HTMLElement {
  const body = element("div");
  const toggle = element(
    "button",
    { className: "toggle" },
    element("b", { className: "name" }, ...title),
    element("span", { className: "muted" }, total),
  );
  const set = (open: boolean): void => {
    toggle.ariaExpanded = String(open);
    body.hidden = !open;
    if (open && !body.firstChild) body.append(contents());
  };
  toggle.onclick = () => set(toggle.ariaExpanded !== "true");
  set(isOpen);
  return element("section", {}, element("div", { className: "row head" }, toggle), body);
}

/** The first items, and a button that draws the next ones. */
function batched<T>(items: T[], draw: (item: T, index: number) => HTMLElement): HTMLElement {
  const more = element("button", { className: "link more" });
  const list = element("div", {}, more);
  let drawn = 0;
  const drawMore = (): HTMLElement[] => {
    const next = items.slice(drawn, drawn + BATCH).map((item) => draw(item, drawn++));
    more.before(...next);
    more.textContent = `Show more (${items.length - drawn} left)`;
    more.hidden = drawn === items.length;
    return next;
  };
  more.onclick = () => drawMore()[0]?.querySelector("input")?.focus();
  drawMore();
  return list;
}
