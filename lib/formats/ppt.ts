/** PowerPoint 97-2003, by slide. Records are those of Microsoft's [MS-PPT]. */
import { count } from "../base/words.ts";
import { decode } from "../text/decode.ts";
import { runParser } from "./limits.ts";
import { type Content, slideSection } from "./parts.ts";
import { corrupt, locked } from "./problem.ts";
import type { Ole } from "./support/ole.ts";

const TYPE = {
  slideAtom: 0x03ef,
  slidePersist: 0x03f3,
  wideText: 0x0fa0,
  narrowText: 0x0fa8,
  slideList: 0x0ff0,
  userEdit: 0x0ff5,
};
const LIST = { slides: 0, notes: 2 };
const ENCRYPTED_TOKEN = 0xf3d1c4df;

interface Node {
  type: number;
  instance: number;
  isContainer: boolean;
  start: number;
  end: number;
}

/** A presentation's slides in order, each with its notes. */
export function readPpt(ole: Ole): Content {
  const user = new DataView(ole.stream("Current User")!.buffer);
  if (user.getUint32(12, true) === ENCRYPTED_TOKEN) throw locked();
  const sections = runParser(() => {
    const deck = new Deck(ole.stream("PowerPoint Document")!, user.getUint32(16, true));
    const notes = new Map(deck.pages(LIST.notes).map(({ id, text }) => [id, text]));
    return deck.pages(LIST.slides).map(({ text, notesId }, index) =>
      slideSection(index, text, notes.get(notesId) ?? "")
    );
  });
  return { facts: ["PowerPoint presentation", count(sections.length, "slide")], sections };
}

class Deck {
  #view: DataView;
  #offsets = new Map<number, number>();
  #document: Node;

  /** A file is a chain of saves. The newest one to name an object says where it is. */
  constructor(private bytes: Uint8Array, newestEdit: number) {
    this.#view = new DataView(bytes.buffer);
    for (let edit = newestEdit, last = Infinity; edit > 0 && edit < last;) {
      const { type, start } = this.#node(edit);
      if (type !== TYPE.userEdit) throw corrupt();
      this.#readDirectory(this.#node(this.#long(start + 12)));
      [last, edit] = [edit, this.#long(start + 8)];
    }
    this.#document = this.#object(this.#long(newestEdit + 8 + 16));
  }

  /** The slides or the notes pages. Text is partly in their list and partly in their drawings. */
  pages(instance: number): { id: number; notesId: number; text: string }[] {
    const list = this.#children(this.#document)
      .find((node) => node.type === TYPE.slideList && node.instance === instance);
    const groups: Node[][] = [];
    for (const node of list ? this.#children(list) : []) {
      if (node.type === TYPE.slidePersist) groups.push([]);
      groups.at(-1)?.push(node);
    }
    return groups.map((listed) => {
      const page = this.#object(this.#long(listed[0]!.start));
      const atom = this.#children(page).find(({ type }) => type === TYPE.slideAtom);
      // A lone asterisk stands for a field, such as the slide's number.
      const lines = [...listed, page].flatMap((node) => this.#lines(node))
        .filter((line) => !/^\s*\*?$/.test(line));
      const notesId = atom ? this.#long(atom.start + 16) : 0;
      return { id: this.#long(listed[0]!.start + 12), notesId, text: lines.join("\n") };
    });
  }

  #lines(node: Node): string[] {
    if (node.isContainer) return this.#children(node).flatMap((child) => this.#lines(child));
    if (node.type !== TYPE.wideText && node.type !== TYPE.narrowText) return [];
    const encoding = node.type === TYPE.wideText ? "utf-16le" : "windows-1252";
    return decode(this.bytes.subarray(node.start, node.end), encoding).split(/[\r\v]/);
  }

  #readDirectory({ start: at, end }: Node): void {
    while (at < end) {
      const run = this.#long(at);
      at += 4;
      for (let id = run & 0xfffff, left = run >>> 20; left > 0; id++, left--, at += 4) {
        if (!this.#offsets.has(id)) this.#offsets.set(id, this.#long(at));
      }
    }
  }

  #children({ start, end }: Node): Node[] {
    const nodes: Node[] = [];
    for (let at = start; at + 8 <= end; at = nodes.at(-1)!.end) nodes.push(this.#node(at));
    return nodes;
  }

  #object(id: number): Node {
    const offset = this.#offsets.get(id);
    if (offset === undefined) throw corrupt();
    return this.#node(offset);
  }

  #node(at: number): Node {
    const head = this.#long(at);
    return {
      type: head >>> 16,
      instance: (head >>> 4) & 0xfff,
      isContainer: (head & 0xf) === 0xf,
      start: at + 8,
      end: at + 8 + this.#long(at + 4),
    };
  }

  #long(at: number): number {
    return this.#view.getUint32(at, true);
  }
}
