/** A form's fields in words, for whoever is to fill them. */
import { count, listSome, printable, quote } from "../../../base/words.ts";
import { readLetteredWords } from "../../../formats/pdf/page_text.ts";
import type { Interruptible } from "../../../fs/source.ts";
import type { EditablePdf } from "../editable.ts";
import { withOnlyPage } from "../pixels/jobs.ts";
import { withinLimits } from "../source_pdf.ts";
import { type Control, listControls, type Widget } from "./controls.ts";
import { Labels } from "./labels.ts";

const MAX_CHOICES = 60;
const MAX_HINT_CHARS = 200;

/** By page, a line for each field. Only the `wanted` pages are looked at. */
export async function describeFields(
  pdf: EditablePdf,
  wanted: Set<number>,
  work: Interruptible,
): Promise<Map<number, string[]>> {
  const controls = withinLimits(() => listControls(pdf));
  const widgetsByPage = Map.groupBy(controls.flatMap(({ widgets }) => widgets), ({ page }) => page);
  const lines = new Map<number, string[]>();
  for (const [page, widgets] of widgetsByPage) {
    if (!wanted.has(page.number!)) continue;
    await work.checkpoint();
    const words = await withOnlyPage(pdf.isolate(page), readLetteredWords);
    const labels = new Labels(words, widgets.map(({ box }) => box));
    const own = controls.filter((one) =>
      one.kind !== "button" && one.widgets.some((widget) => widget.page === page)
    );
    lines.set(
      page.number!,
      own.map((control) => {
        const isButton = control.kind === "checkbox" || control.kind === "radio";
        const label = (widget?: Widget): string =>
          widget?.page === page ? labels.find(widget.box, isButton) : "";
        return describeField(control, page.number!, label);
      }),
    );
  }
  return lines;
}

function describeField(
  control: Control,
  page: number,
  findWords: (widget?: Widget) => string,
): string {
  const { name, kind, widgets, maxLength, values } = control;
  const label = kind === "radio" ? "" : widgets.map(findWords).find(Boolean);
  const hint = control.tooltip.slice(0, MAX_HINT_CHARS).toWellFormed();
  const choices = (kind === "checkbox" ? [] : control.choices).map(({ stored, shown }) => {
    const beside = kind === "radio" && findWords(widgets.find(({ state }) => state === stored));
    return beside && beside !== shown ? `${quote(shown)} (${printable(beside)})` : quote(shown);
  });
  const facts = [
    kind,
    `page ${page}`,
    control.is("readOnly") && "read-only",
    kind === "text" && control.is("multiline") && "several lines",
    kind === "list" && control.is("multiple") && "several choices",
    kind === "dropdown" && control.is("editable") && "or any text",
    maxLength && `at most ${count(maxLength, "character")}`,
    label && `label ${quote(label)}`,
    hint && hint !== name && hint !== label && `hint ${quote(hint)}`,
    choices.length > 0 && `choices ${listSome(choices, MAX_CHOICES)}`,
  ];
  return `[Field] ${quote(name)} (${facts.filter(Boolean).join("; ")}): ${
    describeValue(control, values)
  }`;
}

function describeValue(control: Control, values: string[]): string {
  if (control.kind === "checkbox") return String(values.length > 0);
  if (control.kind === "signature" && control.inherit("V")) return "signed";
  return values.map(quote).join(", ") || "empty";
}
