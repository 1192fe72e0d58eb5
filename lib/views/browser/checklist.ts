/** A plan's rows by destination, each with a tick or with what came of it. */
import { count, formatSize } from "../../base/words.ts";
import { nameKey, stripAccents } from "../../text/fold.ts";
import { formatTotal, type LeftRow, type PlanPage, type PlanRow } from "../data.ts";
import { element, fill } from "./dom.ts";
import type { Thumbnails } from "./thumbnails.ts";
import { badge, batched, foldable, joinFacts, pathText } from "./widgets.ts";

/** Up to this many rows, every destination starts open. */
const OPEN_ROWS = 40;

const fold = (text: string): string => stripAccents(nameKey(text));
const hasProblem = ({ problem }: PlanRow): boolean => problem !== undefined;

export class Checklist {
  readonly element: HTMLElement = element("div", { className: "checklist" });
  #unticked: Set<number>;
  #shown: PlanRow[] = [];
  #foldedNames: string[];
  #refreshers: (() => void)[] = [];
  #groups: Map<number, PlanRow[]>;

  constructor(
    private plan: PlanPage,
    private thumbnails: Thumbnails,
    private onChange: (unticked: number[]) => void,
  ) {
    this.#unticked = new Set(plan.unticked);
    this.#groups = Map.groupBy(plan.rows, ({ group }) => group);
    this.#foldedNames = plan.rows.map(({ from, folder, name }) => fold(`${from} ${folder}${name}`));
  }

  /** The rows that Apply would carry out. */
  get ticked(): PlanRow[] {
    return this.plan.rows.filter((row) => this.#isTicked(row));
  }

  /** The groups that cannot be done, and that the user had not unticked. */
  get stale(): number[] {
    const groups = this.plan.rows.filter(hasProblem).map(({ group }) => group);
    return groups.filter((group) => !this.#unticked.has(group));
  }

  /** How many ticked rows the filter hides. */
  get hiddenTicks(): number {
    return this.ticked.length - this.#shown.filter((row) => this.#isTicked(row)).length;
  }

  controlNamed(label: string | null): HTMLElement | undefined {
    return [...this.element.querySelectorAll("input")].find((box) => box.ariaLabel === label);
  }

  /** Shows only the rows that have this text. The others keep their ticks. */
  filter(text: string): void {
    const wanted = fold(text.trim());
    const rows = this.plan.rows.filter((_, index) => this.#foldedNames[index]!.includes(wanted));
    const stays = this.plan.stays.filter(({ path }) => fold(path).includes(wanted));
    // What went wrong comes first, and is never folded away.
    const folders = [...Map.groupBy(rows, ({ folder }) => folder)]
      .map(([name, own]) => ({ name, own, isFaulty: own.some(hasProblem) }))
      .sort((a, b) => Number(b.isFaulty) - Number(a.isFaulty) || a.name.localeCompare(b.name));
    this.#shown = rows;
    this.#refreshers = [];
    fill(
      this.element,
      rows.length + stays.length === 0 &&
        element("p", { className: "state" }, "No file matches the filter."),
      batched(folders, ({ name, own, isFaulty }, index) => {
        const isOpen = rows.length <= OPEN_ROWS || index === 0 || isFaulty || !!own[0]!.keptPicture;
        return this.#destination(name, own, isOpen);
      }),
      stays.length > 0 && leftSection(stays),
    );
  }

  #isTicked(row: PlanRow): boolean {
    return !hasProblem(row) && !this.#unticked.has(row.group);
  }

  #destination(folder: string, rows: PlanRow[], isOpen: boolean): HTMLElement {
    const clashes = rows.filter(({ isClash }) => isClash).length;
    const size = formatTotal(rows);
    const { keptPicture } = rows[0]!;
    const title = [
      keptPicture !== undefined && this.thumbnails.of(keptPicture),
      pathText(folder),
      clashes > 0 && badge(count(clashes, "clash", "clashes"), "warning"),
    ];
    const ordered = [...rows.filter(hasProblem), ...rows.filter((row) => !hasProblem(row))];
    const contents = (): HTMLElement => batched(ordered, (row) => this.#row(row));
    const made = foldable(title, joinFacts(count(rows.length, "item"), size), isOpen, contents);
    const tick = this.#tick(rows, `Everything for ${folder}`);
    if (tick) made.firstElementChild!.prepend(tick);
    return made;
  }

  #row(row: PlanRow): HTMLElement {
    const { from, name, size, isClash, isFolder, items, picture, outcome, problem, group } = row;
    const { facts = [] } = row;
    const slash = isFolder ? "/" : "";
    const isRenamed = name !== from.slice(from.lastIndexOf("/") + 1);
    const tick = this.#tick([row], from);
    const held = items !== undefined && count(items, "item");
    return element(
      tick ? "label" : "div",
      { className: isFolder ? "row folder" : "row" },
      tick,
      isFolder && element("i", { className: "folder-icon", role: "img", ariaLabel: "Folder" }),
      picture !== undefined && this.thumbnails.of(picture),
      element(
        "span",
        { className: "name" },
        // What a folder is made of, such as an archive, is no folder itself.
        pathText(row.facts ? from : from + slash),
        isRenamed && element("span", { className: "muted arrow" }, " → "),
        isRenamed && pathText(name + slash),
        isClash && badge("name taken", "warning"),
        tick && this.#groups.get(group)!.length > 1 && badge("kept together"),
        outcome && badge(outcome),
        problem && badge(problem, "error"),
        ...facts.map((fact) => element("span", { className: "facts" }, fact)),
      ),
      element(
        "span",
        { className: "muted" },
        joinFacts(held, size !== undefined && formatSize(size)),
      ),
    );
  }

  #tick(rows: PlanRow[], ariaLabel: string): HTMLInputElement | undefined {
    if (this.plan.state !== "pending") return undefined;
    const possible = rows.filter((row) => !hasProblem(row));
    const box = element("input", { type: "checkbox", ariaLabel, disabled: possible.length === 0 });
    const refresh = (): void => {
      const on = possible.filter((row) => this.#isTicked(row)).length;
      box.checked = on > 0 && on === possible.length;
      box.indeterminate = on > 0 && on < possible.length;
    };
    box.onchange = () => {
      for (const { group } of possible) this.#unticked[box.checked ? "delete" : "add"](group);
      for (const each of this.#refreshers) each();
      this.onChange([...this.#unticked]);
    };
    this.#refreshers.push(refresh);
    refresh();
    return box;
  }
}

function leftSection(stays: LeftRow[]): HTMLElement {
  const row = ({ path, reason }: LeftRow): HTMLElement => {
    const name = element("span", { className: "name" }, pathText(path), badge(reason));
    return element("div", { className: "row stay" }, name);
  };
  const total = count(stays.length, "item");
  return foldable(["Left in place"], total, stays.length <= OPEN_ROWS, () => batched(stays, row));
}
