/** The list in which a workbook keeps its cells' texts. New text is written in its cell instead. */
import { corrupt } from "../../parsing/problem.ts";
import type { Package } from "../office/package.ts";
import { readRichText } from "./cell.ts";

const ITEM = /<((?:\w+:)?)si(?:\s*\/>|>.*?<\/\1si>)/gs;
const USE = /\st\s*=\s*["']s["'][^>]*>\s*<(?:\w+:)?v(?:\s[^>]*)?>\s*(\d+)/g;

export class SharedStrings {
  #items?: string[];
  #texts: string[] = [];

  constructor(private file: Package, private part: string) {}

  get(index: number): string {
    this.#items ??= this.file.text(this.part).match(ITEM) ?? [];
    if (this.#items[index] === undefined) throw corrupt();
    return this.#texts[index] ??= readRichText(this.#items[index]);
  }

  /** Empties those of some strings that no part uses, so that deleted text does not travel on. */
  erase(indexes: number[], parts: string[]): void {
    const unused = new Set(indexes);
    for (const part of parts) {
      if (unused.size === 0) return;
      for (const [, index] of this.file.text(part).matchAll(USE)) unused.delete(Number(index));
    }
    if (unused.size === 0) return;
    let index = 0;
    const empty = (item: string, prefix: string): string =>
      unused.has(index++) ? `<${prefix}si><${prefix}t/></${prefix}si>` : item;
    this.file.set(this.part, this.file.text(this.part).replace(ITEM, empty));
  }
}
