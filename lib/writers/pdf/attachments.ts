/** The files that are attached to a PDF as a whole, which go along only with all of its pages. */
import { Buffer } from "node:buffer";
import { Numberer } from "../../text/free_name.ts";
import type { Copier } from "./copier.ts";
import type { Excerpt } from "./excerpt.ts";
import {
  decodeText,
  Dictionary,
  encodeText,
  listNameTree,
  resolve,
  type Value,
} from "./objects/values.ts";
import type { SourcePdf } from "./source_pdf.ts";

/** By its specification, the name of each. */
export function listAttachments({ catalog }: SourcePdf): Map<Dictionary, string> {
  const files = new Map(catalog.dictionaries("AF").map((file) => [file, nameAttachment(file)]));
  for (
    const [key, value] of listNameTree(catalog.dictionary("Names")?.dictionary("EmbeddedFiles"))
  ) {
    const file = resolve(value);
    if (file instanceof Dictionary) files.set(file, nameAttachment(file, decodeText(key)));
  }
  return files;
}

export function nameAttachment(file: Dictionary, otherwise = "attachment"): string {
  return file.text("UF") || file.text("F") || otherwise;
}

export class Attachments {
  #files: { name: string; file: Value }[] = [];
  #numberer = new Numberer();

  add({ pdf, isWhole }: Excerpt, copier: Copier): void {
    for (const [file, name] of isWhole ? listAttachments(pdf) : []) {
      const isTaken = (one: string): boolean => this.#files.some(({ name }) => name === one);
      const [free = name] = this.#numberer.findFree("", [name], isTaken);
      if (free !== name) copier.edit(file, { F: encodeText(free), UF: encodeText(free) });
      this.#files.push({ name: free, file: copier.admit(file) });
    }
  }

  /** As a tree of names, which must be in the order of their bytes. */
  build(): Dictionary | undefined {
    if (this.#files.length === 0) return undefined;
    const pairs = this.#files.map(({ name, file }) => [encodeText(name), file] as const);
    pairs.sort(([a], [b]) => Buffer.compare(a.asBytes(), b.asBytes()));
    return Dictionary.of({ Names: pairs.flat() });
  }
}
