/** What an edit changes: the lines of a text or of a Word document, or the cells of a workbook. */
import { diffWordsWithSpace } from "diff";
import type { Difference } from "../../base/difference.ts";
import { type Child, element } from "./dom.ts";
import { batched } from "./widgets.ts";

const WORDS_MS = 20;

interface Line {
  sign: string;
  text: string;
  /** The line that replaces it, or that it replaces. */
  twin?: string;
}

export function cellDifferences(differences: Difference[]): HTMLElement {
  return frame(batched(differences, ({ place, before, after }) => {
    const isReplaced = before !== undefined && after !== undefined;
    const values = element(
      "span",
      { className: "name" },
      before !== undefined && element("del", {}, before),
      isReplaced && element("span", { className: "muted" }, " → "),
      after !== undefined && element("ins", {}, after),
    );
    return element(
      "div",
      { className: "line" },
      element("bdi", { className: "muted cell-name" }, place),
      values,
    );
  }));
}

export function lineDifferences(diff: string): HTMLElement {
  return frame(batched(pairLines(readLines(diff)), ({ sign, text, twin }) => {
    if (sign === "@") return element("hr");
    const kind = { "-": "removed", "+": "added" }[sign] ?? "";
    return element(
      "div",
      { className: `line ${kind}` },
      element("span", { className: "muted sign" }, sign.replace("-", "−")),
      element("span", { className: "name" }, ...markWords({ sign, text, twin })),
    );
  }));
}

function frame(list: HTMLElement): HTMLElement {
  return element("div", {
    className: "differences",
    tabIndex: 0,
    role: "group",
    ariaLabel: "Differences",
  }, list);
}

/** What comes before the first hunk is the files' names, or a remark. */
function readLines(diff: string): Line[] {
  const lines = diff.trimEnd().split("\n");
  const first = lines.findIndex((line) => line.startsWith("@@"));
  const head = first < 0
    ? lines
    : lines.slice(0, first).filter((line) => !/^(---|\+\+\+) /.test(line));
  const body = first < 0 ? [] : lines.slice(first + 1).filter((line) => !line.startsWith("\\"));
  return [
    ...head.map((text) => ({ sign: " ", text })),
    ...body.map((line) =>
      /^[-+@ ]/.test(line) ? { sign: line[0]!, text: line.slice(1) } : { sign: " ", text: line }
    ),
  ];
}

/** Lines that are replaced by as many others are compared one to one. */
function pairLines(lines: Line[]): Line[] {
  const signs = lines.map(({ sign }) => sign).join("");
  for (const { 1: removed, 2: added, index } of signs.matchAll(/(?<!-)(-+)(\++)/g)) {
    if (removed!.length !== added!.length) continue;
    for (let at = index; at < index + removed!.length; at++) {
      const [before, after] = [lines[at]!, lines[at + removed!.length]!];
      [before.twin, after.twin] = [after.text, before.text];
    }
  }
  return lines;
}

function markWords({ sign, text, twin }: Line): Child[] {
  const pieces = twin !== undefined && diffWordsWithSpace(twin, text, { timeout: WORDS_MS });
  if (!pieces) return [text];
  return pieces.filter(({ removed }) => !removed).map(({ added, value }) => {
    return added ? element(sign === "-" ? "del" : "ins", {}, value) : value;
  });
}
