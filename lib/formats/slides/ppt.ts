/** PowerPoint 97-2003, by slide. Records are those of Microsoft's [MS-PPT]. */
import { constants, inflateSync } from "node:zlib";
import { count } from "../../base/words.ts";
import { MAX_EXPANSION_BYTES, runLibrary, runParser } from "../../parsing/limits.ts";
import { corrupt, locked } from "../../parsing/problem.ts";
import { decode } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import { asides, facts, type Part, slide } from "../parts.ts";
import { Bytes } from "../support/bytes.ts";
import { embeddedObject } from "../support/embedded.ts";
import { openOle } from "../support/ole.ts";

const TYPE = {
  slideAtom: 0x03ef,
  slidePersist: 0x03f3,
  textHeader: 0x0f9f,
  wideText: 0x0fa0,
  narrowText: 0x0fa8,
  string: 0x0fba,
  margins: 0x0fd9,
  slideList: 0x0ff0,
  userEdit: 0x0ff5,
  object: 0x1011,
  tagData: 0x138b,
  comment: 0x2ee0,
};
const LIST = { slides: 0, masters: 1, notes: 2 };
/** The kind of text that is not a title's, a body's or a note's. */
const FREE_TEXT = 4;
const ENCRYPTED_TOKEN = 0xf3d1c4df;
const MAX_NESTING = 100;

interface Node {
  type: number;
  instance: number;
  isContainer: boolean;
  start: number;
  end: number;
}

export async function* extract(input: Input): AsyncGenerator<Part> {
  const ole = await input.once(openOle);
  const user = new Bytes(ole.stream(/^Current User$/) ?? new Uint8Array());
  if (user.long(12) === ENCRYPTED_TOKEN) throw locked();
  const stream = new Bytes(ole.stream(/^PowerPoint Document$/)!);
  const deck = runParser(() => new Deck(stream, user.long(16)));
  for (const [index, object] of deck.objects().entries()) {
    yield await embeddedObject(`object ${index + 1}`, object());
  }
  yield* runParser(() => {
    const notes = new Map(deck.pages(LIST.notes).map(({ id, text }) => [id, text]));
    const slides = deck.pages(LIST.slides)
      .map(({ text, notesId }, index) => slide(index, text, notes.get(notesId) ?? ""));
    const beside = asides({
      "headers and footers": deck.margins(),
      "master slides": deck.pages(LIST.masters).map(({ text }) => text),
    });
    return [facts("PowerPoint presentation", count(slides.length, "slide")), ...slides, ...beside];
  });
}

class Deck {
  #offsets = new Map<number, number>();
  #document: Node;

  /** A file is a chain of saves. The newest one to name an object says where it is. */
  constructor(private bytes: Bytes, newestEdit: number) {
    let newer = Infinity;
    for (let edit = newestEdit; edit > 0 && edit < newer; edit = bytes.long(edit + 16)) {
      if (this.#node(edit).type !== TYPE.userEdit) throw corrupt();
      this.#readDirectory(this.#node(bytes.long(edit + 20)));
      newer = edit;
    }
    this.#document = this.#object(bytes.long(newestEdit + 24));
  }

  /** Slides, masters or notes. Their text is partly in their list and partly in their drawings. */
  pages(instance: number): { id: number; notesId: number; text: string }[] {
    const list = this.#children(this.#document)
      .find((node) => node.type === TYPE.slideList && node.instance === instance);
    const groups: Node[][] = [];
    for (const node of list ? this.#children(list) : []) {
      if (node.type === TYPE.slidePersist) groups.push([]);
      groups.at(-1)?.push(node);
    }
    return groups.map((listed) => {
      const page = this.#object(this.bytes.long(listed[0]!.start));
      const atom = this.#children(page).find(({ type }) => type === TYPE.slideAtom);
      // A lone asterisk stands for a field, such as the slide's number.
      const lines = this.#lines([...listed, page], instance === LIST.masters)
        .filter((line) => !/^\s*\*?$/.test(line));
      const notesId = atom ? this.bytes.long(atom.start + 16) : 0;
      return { id: this.bytes.long(listed[0]!.start + 12), notesId, text: lines.join("\n") };
    });
  }

  /** The headers and footers that are set for the whole presentation. */
  margins(): string[] {
    const margins = this.#children(this.#document).filter(({ type }) => type === TYPE.margins);
    return this.#lines(margins, false);
  }

  /** A way to get each embedded object's bytes. */
  objects(): (() => Uint8Array)[] {
    const nodes = [...this.#offsets.values()].filter((at) => at + 8 <= this.bytes.length)
      .map((at) => this.#node(at));
    return nodes.filter(({ type }) => type === TYPE.object).map(
      ({ instance, start, end }) => () => {
        if (instance === 0) return this.bytes.run(start, end - start);
        const packed = this.bytes.run(start + 4, end - start - 4);
        // PowerPoint leaves the stream without its last block.
        const options = {
          finishFlush: constants.Z_SYNC_FLUSH,
          maxOutputLength: MAX_EXPANSION_BYTES,
        };
        return runLibrary(() => inflateSync(packed, options));
      },
    );
  }

  /** `isMaster` leaves out the prompts that stand in for a slide's title and body. */
  #lines(nodes: Node[], isMaster: boolean, depth = 0): string[] {
    if (depth > MAX_NESTING) throw corrupt();
    let isPrompt = false;
    return nodes.flatMap((node) => {
      const { type, start, isContainer } = node;
      if (type === TYPE.textHeader) isPrompt = isMaster && this.bytes.long(start) !== FREE_TEXT;
      if (type === TYPE.margins) return this.#strings(node);
      if (type === TYPE.comment) return `[Comment] ${this.#strings(node).slice(0, 2).join(": ")}`;
      if (isContainer || type === TYPE.tagData) {
        return this.#lines(this.#children(node), isMaster, depth + 1);
      }
      const isText = type === TYPE.wideText || type === TYPE.narrowText;
      return isText && !isPrompt ? this.#text(node).split(/[\r\v]/) : [];
    });
  }

  #strings(container: Node): string[] {
    const strings = this.#children(container).filter(({ type }) => type === TYPE.string);
    return strings.map((node) => this.#text(node));
  }

  #text({ type, start, end }: Node): string {
    const encoding = type === TYPE.narrowText ? "windows-1252" : "utf-16le";
    return decode(this.bytes.run(start, end - start), encoding);
  }

  #readDirectory({ start, end }: Node): void {
    for (let at = start; at < end;) {
      const run = this.bytes.long(at);
      const first = run & 0xfffff;
      const objects = run >>> 20;
      for (let index = 0; index < objects; index++) {
        const offset = this.bytes.long(at + 4 + index * 4);
        if (!this.#offsets.has(first + index)) this.#offsets.set(first + index, offset);
      }
      at += 4 + objects * 4;
    }
  }

  #children({ start, end }: Node): Node[] {
    const nodes: Node[] = [];
    const last = Math.min(end, this.bytes.length) - 8;
    for (let at = start; at <= last; at = nodes.at(-1)!.end) nodes.push(this.#node(at));
    return nodes;
  }

  #object(id: number): Node {
    const offset = this.#offsets.get(id);
    if (offset === undefined) throw corrupt();
    return this.#node(offset);
  }

  #node(at: number): Node {
    const head = this.bytes.long(at);
    return {
      type: head >>> 16,
      instance: (head >>> 4) & 0xfff,
      isContainer: (head & 0xf) === 0xf,
      start: at + 8,
      end: at + 8 + this.bytes.long(at + 4),
    };
  }
}
