/** Copies objects out of one PDF, with all that they lead to, but never crosses to another page. */
import type { Excerpt } from "./excerpt.ts";
import {
  Dictionary,
  type Entries,
  Link,
  resolve,
  type Slot,
  type Value,
} from "./objects/values.ts";
import type { ObjectWriter } from "./objects/writer.ts";
import { withoutPhotoTags } from "./photo_tags.ts";

/** These lead to the whole file. */
const BARRED_TYPES = ["/Catalog", "/Pages", "/Page", "/Outlines", "/Thread", "/Bead"];
const FIELD_TYPES = ["/Btn", "/Tx", "/Ch", "/Sig"];

type Container = Dictionary | Value[];

export class Copier {
  #slots = new Map<Container, Slot>();
  #waiting: Container[] = [];
  #edits = new Map<Dictionary, Entries>();

  constructor(private excerpt: Excerpt, private writer: ObjectWriter) {}

  /** Has references to an object lead to a slot that the caller fills. */
  redirect(object: Dictionary, slot: Slot): void {
    this.#slots.set(object, slot);
  }

  /** Changes an object's copy, so it must come before `flush`. The object itself stays as it is. */
  edit(object: Dictionary, changes: Entries): void {
    this.#edits.set(object, { ...this.#edits.get(object), ...changes });
  }

  /** Copies an object to a slot of its own. Annotations and fields get into the file only so. */
  admit(object: Container): Slot {
    const known = this.#slots.get(object);
    if (known) return known;
    const slot = this.writer.reserve();
    this.#slots.set(object, slot);
    this.#waiting.push(object);
    return slot;
  }

  /** Where an object's copy is, if anything has led to it. */
  find(object: Value): Slot | undefined {
    return object instanceof Dictionary ? this.#slots.get(object) : undefined;
  }

  /** A value as the new file will have it. What it leads to is written by `flush`. */
  copy(given: Value | undefined): Value {
    const value = resolve(given);
    if (Array.isArray(value)) {
      return given instanceof Link ? this.admit(value) : this.#copyAll(value);
    }
    if (!(value instanceof Dictionary)) return value;
    const known = this.#slots.get(value);
    if (known) return known;
    if (this.#isBarred(value)) return null;
    return value.isShared ? this.admit(value) : this.copyEntries(value);
  }

  /** A dictionary itself, rather than a reference to it. */
  copyEntries(original: Dictionary): Dictionary {
    const revised = this.#revise(original);
    const copy = Dictionary.of({}, revised.stream);
    for (const [key, value] of revised.entries) {
      const copied = this.copy(value);
      if (copied !== null) copy.entries.set(key, copied);
    }
    return copy;
  }

  flush(): void {
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) {
      const copy = Array.isArray(next) ? this.#copyAll(next) : this.copyEntries(next);
      this.writer.fill(this.#slots.get(next)!, copy);
    }
  }

  #copyAll(values: Value[]): Value[] {
    return values.map((value) => this.copy(value));
  }

  #isBarred(object: Dictionary): boolean {
    const { excerpt } = this;
    const type = object.name("Type") ?? "";
    if (BARRED_TYPES.includes(type) || excerpt.pdf.pageTree.has(object)) return true;
    if (object.name("S") === "/GoTo") return !excerpt.findDestination(object);
    return isAnnotation(object) || isField(object);
  }

  #revise(original: Dictionary): Dictionary {
    const edits = this.#edits.get(original);
    let object = edits ? original.with(edits) : original;
    // A destination's name may tell of another page, or be one that another input has too.
    if (object.name("S") === "/GoTo") {
      object = object.with({ D: this.excerpt.findDestination(object), SD: undefined });
    } else if (object.has("Dest") && isAnnotation(object)) {
      object = object.with({ Dest: this.excerpt.findDestination(object) });
    }
    // A picture's XMP can say where it was taken, and a program's private data hold the whole file.
    if (object.dictionary("Metadata")?.isStream || object.has("PieceInfo")) {
      object = object.with({ Metadata: undefined, PieceInfo: undefined });
    }
    return object.isStream ? withoutPhotoTags(object) : object;
  }
}

function isAnnotation(object: Dictionary): boolean {
  return !object.isStream && object.has("Subtype") && Array.isArray(object.get("Rect"));
}

function isField(object: Dictionary): boolean {
  if (FIELD_TYPES.includes(object.name("FT") ?? "")) return true;
  return (object.has("Kids") || object.has("Parent")) && object.text("T") !== undefined;
}
