/** The fields of a form that belong to some pages. */
import type { Excerpt } from "./excerpt.ts";
import type { Dictionary } from "./objects/values.ts";

/** A node of a form's tree: a group of fields, a field, or a place where one is shown. */
export interface Field {
  stored: Dictionary;
  parent?: Field;
  /** Those that are kept. */
  kids: Field[];
}

/** Parents come before their kids. A field that no page shows belongs only to the whole file. */
export function listFields(excerpt: Excerpt): Field[] {
  const form = excerpt.pdf.catalog.dictionary("AcroForm");
  const widgets = excerpt.annotations().filter((one) => one.name("Subtype") === "/Widget");
  const fields = new Map<Dictionary, Field>();
  const enter = (stored: Dictionary, parent?: Field): void => {
    if (fields.has(stored)) return;
    const field = { stored, parent, kids: [] };
    fields.set(stored, field);
    for (const kid of stored.dictionaries("Kids")) enter(kid, field);
  };
  for (const listed of form?.dictionaries("Fields") ?? []) {
    enter(findTop(listed));
    enter(listed, fields.get(listed.dictionary("Parent") ?? listed));
  }
  // Programs that cut pages often leave them out of the form's list, or out of their parent's.
  for (const widget of widgets) {
    enter(findTop(widget));
    enter(widget, fields.get(widget.dictionary("Parent") ?? widget));
  }
  const shown = new Set(widgets.flatMap((widget) => listLineage(fields.get(widget))));
  const kept = [...fields.values()].filter((field) => excerpt.isWhole || shown.has(field));
  for (const field of kept) field.parent?.kids.push(field);
  return kept;
}

/** The field itself, then its parents. */
export function listLineage(field: Field | undefined): Field[] {
  return field ? [field, ...listLineage(field.parent)] : [];
}

/** The nearest of a field and its parents that has an entry. */
export function findInherited(field: Field | undefined, key: string): Dictionary | undefined {
  return listLineage(field).find(({ stored }) => stored.has(key))?.stored;
}

/** A form may have a place for a signature, and nothing in it. */
export function isSignature(field: Field): boolean {
  const isPlace = findInherited(field, "FT")?.name("FT") === "/Sig";
  return isPlace && field.stored.dictionary("V") !== undefined;
}

/** Whether a form exists only as XFA data, behind pages that stand in for it. */
export function isXfaOnly(catalog: Dictionary): boolean {
  const form = catalog.dictionary("AcroForm");
  if (!form?.has("XFA")) return false;
  return catalog.get("NeedsRendering") === true || form.list("Fields").length === 0;
}

function findTop(node: Dictionary): Dictionary {
  const chain = new Set([node]);
  for (const one of chain) chain.add(one.dictionary("Parent") ?? one);
  return [...chain].at(-1)!;
}
