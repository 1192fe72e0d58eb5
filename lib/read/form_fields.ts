/** A form's fields, which a reading shows under each page. They are no part of the text that is searched. */
import { UserError } from "../base/errors.ts";
import type { Document } from "../content/document.ts";
import type { Located } from "../content/locate.ts";
import { FORM } from "../formats/parts.ts";
import { EditablePdf } from "../writers/pdf/editable.ts";
import { describeFields } from "../writers/pdf/forms/listing.ts";

export async function withFormFields<Whole extends Document>(
  document: Whole,
  { input, reader }: Located,
): Promise<Whole> {
  const numbers = document.sections.map(({ place }) => place.kind === "page" ? place.number : 0);
  try {
    const pdf = await EditablePdf.open(await input.source(), input.keyring);
    // Many programs give every PDF a form, with nothing in it.
    if (!pdf.form?.list("Fields").length) {
      return { ...document, facts: document.facts.filter((fact) => fact !== FORM) };
    }
    const lines = await describeFields(pdf, new Set(numbers), reader.work);
    const sections = document.sections.map((section, at) => {
      const own = numbers[at + 1] === numbers[at] ? [] : lines.get(numbers[at]!) ?? [];
      return { ...section, text: [section.text, ...own].filter(Boolean).join("\n") };
    });
    return { ...document, sections };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...document, gaps: [...document.gaps, "its fields could not be listed"] };
  }
}
