/** The form of a new PDF, out of those of its inputs. Its fields can still be edited. */
import type { Copier } from "./copier.ts";
import type { Excerpt } from "./excerpt.ts";
import { type Field, findInherited, isSignature, listFields, listLineage } from "./fields.ts";
import { FreeNames } from "./free_names.ts";
import { spellKey } from "./objects/parser.ts";
import { Dictionary, encodeText, type Entries, type Value } from "./objects/values.ts";

/** In a field's default appearance, such as `/Helv 12 Tf 0 g`. */
const FONT = /(?<=\/)[^\s/]+(?=\s+[-\d.]+\s+Tf)/;

export class Form {
  #tops: Value[] = [];
  #fonts = new Dictionary();
  #settings: Entries = {};
  #fieldNames = new FreeNames();
  #fontNames = new FreeNames();

  add(excerpt: Excerpt, copier: Copier): void {
    const form = excerpt.pdf.catalog.dictionary("AcroForm") ?? new Dictionary();
    const fields = listFields(excerpt);
    for (const field of fields) {
      const slot = copier.admit(field.stored);
      if (!field.parent) this.#tops.push(slot);
      copier.edit(field.stored, reviseField(field, form, excerpt));
    }
    this.#keepNamesApart(fields, copier);
    this.#takeFonts(fields, form, excerpt, copier);
    if (fields.length > 0 && form.get("NeedAppearances") === true) {
      this.#settings.NeedAppearances = true;
    }
    for (const key of excerpt.isIntact ? ["XFA", "CO", "DA", "Q"] : []) {
      this.#settings[key] = copier.copy(form.get(key)) ?? undefined;
    }
  }

  build(): Dictionary | undefined {
    if (this.#tops.length === 0 && !this.#settings.XFA) return undefined;
    const DR = Dictionary.of({ Font: this.#fonts });
    return Dictionary.of({ Fields: this.#tops, DR, ...this.#settings });
  }

  /** Fields of one name share one value, so a second copy of a form gets other names. */
  #keepNamesApart(fields: Field[], copier: Copier): void {
    const named = fields.filter((field) =>
      field.stored.has("T") && !findInherited(field.parent, "T")
    );
    const names = named.map(({ stored }) => stored.text("T") ?? "");
    const free = this.#fieldNames.claimAll(names);
    for (const [index, name] of names.entries()) {
      if (free.get(name) !== name) {
        copier.edit(named[index]!.stored, { T: encodeText(free.get(name)!) });
      }
    }
  }

  /** A field names the font in which to draw a new value. Two forms may mean two fonts by one name. */
  #takeFonts(fields: Field[], form: Dictionary, { isIntact }: Excerpt, copier: Copier): void {
    const fontsOf = (owner: Dictionary): Dictionary | undefined =>
      owner.dictionary("DR")?.dictionary("Font");
    const fonts = new Map(isIntact ? fontsOf(form)?.entries : []);
    const looks = new Map<Dictionary, string>();
    for (const field of fields) {
      const look = field.stored.text("DA") ?? (field.parent ? undefined : form.text("DA"));
      if (look === undefined) continue;
      looks.set(field.stored, look);
      const name = spellKey(FONT.exec(look)?.[0] ?? "");
      const owners = [form, ...listLineage(field).map(({ stored }) => stored)];
      const font = owners.map((owner) => fontsOf(owner)?.get(name)).find(Boolean);
      if (font) fonts.set(name, font);
    }
    const free = this.#fontNames.claimAll([...fonts.keys()]);
    for (const [name, font] of fonts) this.#fonts.entries.set(free.get(name)!, copier.copy(font));
    for (const [field, look] of looks) {
      const DA = look.replace(FONT, (name) => free.get(spellKey(name)) ?? name);
      copier.edit(field, { DA: encodeText(DA) });
    }
  }
}

function reviseField(field: Field, form: Dictionary, excerpt: Excerpt): Entries {
  const { stored, parent, kids } = field;
  // A field's own resources may be those of every page.
  const changes: Entries = { DR: undefined, Parent: parent?.stored };
  if (stored.has("Kids") || kids.length > 0) changes.Kids = kids.map((kid) => kid.stored);
  if (!parent) changes.Q = stored.get("Q") ?? form.get("Q");
  // A signature vouches for the bytes of its own file.
  if (isSignature(field)) Object.assign(changes, { V: undefined, Lock: undefined });
  // A calculation names other fields, which may be gone or be another form's.
  if (!excerpt.isIntact) changes.AA = stored.dictionary("AA")?.with({ C: undefined });
  const isButtons = findInherited(field, "FT")?.name("FT") === "/Btn";
  const hasLostKids = kids.length < stored.dictionaries("Kids").length;
  return isButtons && hasLostKids ? { ...changes, ...forgetOtherButtons(field) } : changes;
}

/** A group of radio buttons knows all its choices, and the one that was made may be on another page. */
function forgetOtherButtons({ stored, kids }: Field): Entries {
  const kept = new Set(kids.map((kid) => kid.stored));
  const isShown = (state = ""): boolean =>
    [...kept].some((kid) => kid.dictionary("AP")?.dictionary("N")?.has(state.slice(1)));
  const all = stored.list("Kids");
  const choices = stored.list("Opt").filter((_, index) => kept.has(all[index] as Dictionary));
  return {
    V: isShown(stored.name("V")) ? stored.get("V") : undefined,
    DV: isShown(stored.name("DV")) ? stored.get("DV") : undefined,
    Opt: stored.has("Opt") ? choices : undefined,
  };
}
