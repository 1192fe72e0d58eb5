/** Makes a form's fields a part of its pages. Notes and links stay as they are. */
import type { Matrix } from "../../../pdfium/page_object.ts";
import { mapBox, readBox, readMatrix, readRectangle, spellNumbers } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import type { EditablePdf } from "../editable.ts";
import { Dictionary } from "../objects/values.ts";

const HIDDEN = 0b100010;

/** Every field must have its look. */
export function flattenForm(pdf: EditablePdf): void {
  const resources = pdf.form?.dictionary("DR");
  // The tags for screen readers refer to them too.
  for (const { stored } of pdf.listFields()) pdf.substitute(stored, undefined);
  for (const page of pdf.pages) {
    const { widgets = [], others } = Object.groupBy(page.owner.dictionaries("Annots"), (one) => {
      return one.name("Subtype") === "/Widget" ? "widgets" : "others";
    });
    if (widgets.length === 0) continue;
    page.drawOver(widgets.map((widget) => drawWidget(widget, page, resources)).join("\n"));
    page.owner.set({ Annots: others });
  }
  pdf.catalog.set({ AcroForm: undefined });
}

/** The look that an annotation has now, and what takes that from its own space to the page's. */
export function placeLook(
  annotation: Dictionary,
): { look: Dictionary; matrix: Matrix } | undefined {
  const normal = annotation.dictionary("AP")?.dictionary("N");
  const look = normal?.isStream
    ? normal
    : normal?.dictionary(annotation.name("AS")?.slice(1) ?? "");
  const own = readRectangle(look?.numbers("BBox") ?? []);
  const place = readRectangle(annotation.numbers("Rect"));
  if (!look?.isStream || !own || !place) return undefined;
  const from = mapBox(readMatrix(look.numbers("Matrix")), readBox(own));
  const across = (place[2] - place[0]) / (from.right - from.left);
  const up = (place[3] - place[1]) / (from.bottom - from.top);
  return {
    look,
    matrix: [across, 0, 0, up, place[0] - from.left * across, place[1] - from.top * up],
  };
}

function drawWidget(widget: Dictionary, page: Surface, formResources?: Dictionary): string {
  const placed = placeLook(widget);
  if (!placed || (widget.number("F") ?? 0) & HIDDEN) return "";
  const { look, matrix } = placed;
  const Resources = look.get("Resources") ?? formResources ?? new Dictionary();
  const drawn = look.with({ Type: "/XObject", Subtype: "/Form", Resources, OC: widget.get("OC") });
  return `q ${spellNumbers(...matrix)} cm ${page.use("XObject", drawn)} Do Q`;
}
