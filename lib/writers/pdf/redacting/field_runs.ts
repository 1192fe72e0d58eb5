/** Redacts a text that is spread over several fields, as an IBAN often is. */
import type { Word } from "../../../layout/page_layout.ts";
import { findOnPage } from "../finding/on_page.ts";
import { type Control, listControls, type Widget } from "../forms/controls.ts";
import { drawMissingLooks } from "../forms/fill.ts";
import { encodeText } from "../objects/values.ts";
import { withinLimits } from "../source_pdf.ts";
import type { Search } from "./findings.ts";
import { COVER, type Tell } from "./scrubber.ts";

/** A word of a field's value. */
interface FieldWord extends Word {
  control: Control;
  /** Among the value's words. */
  place: number;
  page: number;
}

export async function redactAcrossFields({ pdf, targets }: Search, tell: Tell): Promise<void> {
  const controls = withinLimits(() => listControls(pdf));
  const all = controls.filter(({ kind }) => kind === "text")
    .flatMap((control) => control.widgets.flatMap((widget) => listWords(control, widget)));
  const covered: FieldWord[] = [];
  for (const onPage of Map.groupBy(all, ({ page }) => page).values()) {
    for (const { target, text, words } of findOnPage(onPage, targets)) {
      const own = words as FieldWord[];
      if (own.every(({ control }) => control === own[0]!.control)) continue;
      tell(target, text, "form fields");
      covered.push(...own);
    }
  }
  if (covered.length === 0) return;
  for (const [control, words] of Map.groupBy(covered, ({ control }) => control)) {
    coverWords(control, new Set(words.map(({ place }) => place)));
  }
  // Its data has the same parts.
  pdf.form?.set({ XFA: undefined });
  const typeface = await pdf.loadTypeface();
  withinLimits(() => drawMissingLooks(pdf, controls, typeface));
}

/** They are taken to share the field's width equally. */
function listWords(control: Control, { box, page }: Widget): FieldWord[] {
  const texts = control.values[0]?.match(/\S+/g) ?? [];
  const width = (box.right - box.left) / texts.length;
  return texts.map((text, place) => ({
    text,
    box: { ...box, left: box.left + width * place, right: box.left + width * (place + 1) },
    turns: 0,
    startsLine: place === 0,
    control,
    place,
    page: page.number!,
  }));
}

/** It leaves the field with no look, since that shows the old value. */
function coverWords(control: Control, places: Set<number>): void {
  let place = 0;
  const value = control.values[0]!.replace(/\S+/g, (word) => {
    return places.has(place++) ? COVER.slice(0, word.length) : word;
  });
  for (const { field } of control.widgets) field.stored.set({ V: undefined, AP: undefined });
  for (const { stored } of control.holders) {
    stored.set({ V: encodeText(value), DV: undefined, RV: undefined });
  }
}
