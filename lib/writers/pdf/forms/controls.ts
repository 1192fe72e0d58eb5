/** A form's fields as a person meets them: each with its kind, its choices and its places. */
import { ifPossible } from "../../../base/errors.ts";
import type { Box } from "../../../layout/box.ts";
import { decode } from "../../../text/decode.ts";
import { invert, mapBox, readBox } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import type { EditablePdf } from "../editable.ts";
import { type Field, findInherited, listLineage } from "../fields.ts";
import { decodeStream } from "../objects/streams.ts";
import {
  decodeName,
  decodeText,
  Dictionary,
  isText,
  resolve,
  type Value,
} from "../objects/values.ts";

export type Kind = "text" | "checkbox" | "radio" | "dropdown" | "list" | "signature" | "button";

const FLAGS = {
  readOnly: 1,
  multiline: 13,
  password: 14,
  radio: 16,
  button: 17,
  dropdown: 18,
  editable: 19,
  multiple: 22,
  comb: 25,
};
export const OFF = "/Off";

/** One place where a field is shown. */
export interface Widget {
  field: Field;
  page: Surface;
  box: Box;
  /** Of a box or a radio button: the name of its look when it is on. */
  state: string;
}

export interface Choice {
  /** What the file stores: a text, or the name of a state. */
  stored: string;
  /** What a person sees or types. */
  shown: string;
}

export class Control {
  readonly widgets: Widget[] = [];
  /** Those that hold its value. Careless programs make several of one name. */
  readonly holders: Set<Field> = new Set();

  constructor(readonly name: string, private field: Field) {}

  get kind(): Kind {
    const type = this.inherit("FT");
    if (type === "/Sig") return "signature";
    if (type === "/Ch") return this.is("dropdown") ? "dropdown" : "list";
    if (type !== "/Btn") return "text";
    if (this.is("button")) return "button";
    // Boxes of one name and several states exclude each other, as radio buttons do.
    const states = new Set(this.widgets.map(({ state }) => state));
    return this.is("radio") || states.size > 1 ? "radio" : "checkbox";
  }

  get maxLength(): number | undefined {
    return Number(this.inherit("MaxLen")) || undefined;
  }

  /** What its author has a viewer say of it. */
  get tooltip(): string {
    return spellValue(this.inherit("TU") ?? null).trim();
  }

  get choices(): Choice[] {
    const listed = [this.inherit("Opt") ?? []].flat().map((option) => {
      const [stored = "", shown = stored] = [resolve(option)].flat().map(spellValue);
      return { stored, shown };
    });
    if (this.inherit("FT") !== "/Btn") return listed;
    const kids = this.field.stored.list("Kids");
    const buttons = this.widgets.map(({ state, field }): [string, Choice] => {
      const shown = listed[kids.indexOf(field.stored)]?.shown ?? decodeName(state);
      return [state, { stored: state, shown }];
    });
    return [...new Map(buttons).values()];
  }

  /** As they are shown. A list may have several, and an empty field has none. */
  get values(): string[] {
    const { choices } = this;
    return [this.inherit("V") ?? []].flat().map(resolve).flatMap((value) => {
      const stored = typeof value === "string" ? value : spellValue(value);
      const shown = choices.find((choice) => choice.stored === stored)?.shown ?? spellValue(value);
      return stored === OFF || shown === "" ? [] : [shown];
    });
  }

  is(flag: keyof typeof FLAGS): boolean {
    return (Number(this.inherit("Ff")) >> (FLAGS[flag] - 1) & 1) === 1;
  }

  inherit(key: string): Value | undefined {
    return findInherited(this.field, key)?.get(key);
  }
}

/** Those that some page shows, in the form's own order. */
export function listControls(pdf: EditablePdf): Control[] {
  const pages = new Map(
    pdf.pages.flatMap((page) => page.owner.dictionaries("Annots").map((one) => [one, page])),
  );
  const controls = new Map<string, Control>();
  for (const field of pdf.listFields()) {
    const page = pages.get(field.stored);
    const named = listLineage(field).filter(({ stored }) => stored.has("T"));
    const [holder] = named;
    if (!page || !holder) continue;
    const name = named.map(({ stored }) => spellName(stored.text("T") ?? "")).reverse().join(".");
    const typed = findInherited(holder, "FT") ? holder : field;
    if (!controls.has(name)) controls.set(name, new Control(name, typed));
    const box = mapBox(invert(page.frame().matrix), readBox(field.stored.numbers("Rect")));
    controls.get(name)!.widgets.push({ field, page, box, state: findOnState(field.stored) });
    controls.get(name)!.holders.add(holder);
  }
  return [...controls.values()];
}

/** LibreOffice escapes the UTF-8 of a field's name as if it were a PDF name: `direcci#C3#B3n`. */
function spellName(stored: string): string {
  return stored.replace(
    /(#[89A-F][\dA-F])+/g,
    (bytes) => ifPossible(() => decodeURIComponent(bytes.replaceAll("#", "%"))) ?? bytes,
  );
}

function findOnState(widget: Dictionary): string {
  const looks = widget.dictionary("AP")?.children().filter((look) => !look.isStream) ?? [];
  const states = looks.flatMap((look) => Array.from(look.entries.keys(), (key) => `/${key}`));
  return [...states, widget.name("AS") ?? OFF].find((state) => state !== OFF) ?? "/Yes";
}

function spellValue(given: Value): string {
  const value = resolve(given);
  if (isText(value)) return decodeText(value).replace(/\r\n?/g, "\n");
  if (typeof value === "string") return decodeName(value);
  return value instanceof Dictionary && value.isStream ? decode(decodeStream(value)) : "";
}
