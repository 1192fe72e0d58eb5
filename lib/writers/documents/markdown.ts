/** Markdown as blocks. Raw HTML stays text. */
import { decodeHTMLStrict } from "entities";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { runParser } from "../../parsing/limits.ts";
import { withLineFeeds } from "../../text/lines.ts";
import { type Block, paragraph, type Picture, type Span, walkBlocks } from "./blocks.ts";

/** Gives the picture that a path or a `data:` address stands for. */
export type LoadPicture = (source: string) => Promise<Omit<Picture, "description">>;

type Look = Omit<Span, "text">;

const PAGE_BREAK = /^ {0,3}(?:\\(?:pagebreak|newpage)|<!--\s*page ?break\s*-->|\f) *$/im;
const SAFE_LINK = /^(https?:\/\/|mailto:|tel:)/i;
const REMOTE = /^((?!file:)[a-z][a-z\d+.-]+:)?\/\//i;
const PICTURE = /^!\[([^\]\n]*)\]\(((?:[^()<>"\n]|\([^()\n]*\))+\.[a-z]{3,4})\)/i;
const WIDTH = /^\{\s*width\s*=\s*"?(\d+(?:[.,]\d+)?)\s*(cm|mm|in|pt|px)"?\s*\}/;
const POINTS: Record<string, number> = { cm: 72 / 2.54, mm: 7.2 / 2.54, in: 72, pt: 1, px: 0.75 };
/** The lengths at which an editor wraps prose. The lines of an address are shorter. */
const WRAPPED_LINE = /^.{60,120}$/;

/** `notes` say what will not look as its writer may expect. */
export async function readMarkdown(
  text: string,
  loadPicture: LoadPicture,
): Promise<{ blocks: Block[]; notes: string[] }> {
  const reader = new Reader();
  const source = withLineFeeds(text.replace(/^\ufeff/, ""));
  const blocks = runParser(() => reader.readBlocks(lex(source)));
  for (const block of walkBlocks(blocks)) {
    if (block.kind !== "picture") continue;
    const loaded = await loadPicture(reader.sources.get(block)!);
    const scale = block.width ? block.width / loaded.width : 1;
    Object.assign(block, loaded, { width: loaded.width * scale, height: loaded.height * scale });
  }
  return { blocks, notes: [...reader.notes] };
}

function lex(source: string): Token[] {
  const extensions = { renderers: {}, childTokens: {}, inline: [lexSpacedPicture] };
  return new Lexer({ gfm: true, extensions }).lex(source);
}

/** Markdown wants `<>` around a path with spaces, and few writers know it. */
function lexSpacedPicture(source: string): Tokens.Image | undefined {
  const [raw, text = "", href = ""] = PICTURE.exec(source) ?? [];
  if (!raw || !href.includes(" ")) return undefined;
  return { type: "image", raw, href: href.trim(), text, title: null, tokens: [] };
}

/** The stars of `5*3*2` and of `ES12**34**56` are meant to be seen. */
function isInsideWord(tokens: Token[], index: number): boolean {
  const sides = (tokens[index - 1]?.raw.at(-1) ?? " ") + (tokens[index + 1]?.raw[0] ?? " ");
  return /^[\p{sc=Latin}\d]{2}$/u.test(sides) && (tokens[index]!.type === "em" || /\d/.test(sides));
}

class Reader {
  readonly notes = new Set<string>();
  /** Where each picture is still to be loaded from. */
  readonly sources = new Map<Picture, string>();

  readBlocks(tokens: Token[]): Block[] {
    return tokens.flatMap((token) => this.#readBlock(token as MarkedToken));
  }

  #readBlock(token: MarkedToken): Block[] {
    switch (token.type) {
      case "heading":
        return this.#readLine(token.tokens).map((block) =>
          block.kind === "paragraph" ? { ...block, kind: "heading", level: token.depth } : block
        );
      case "paragraph":
      case "text":
      case "html":
        return this.#readProse(token);
      case "list": {
        const items = token.items.map((item) => this.#readItem(item));
        return [{ kind: "list", start: token.ordered ? Number(token.start) : undefined, items }];
      }
      case "table":
        return [this.#readTable(token)];
      case "blockquote":
        return [{ kind: "quote", blocks: this.readBlocks(token.tokens) }];
      case "code":
        return [{ kind: "code", text: token.text }];
      case "hr":
        return [{ kind: "rule" }];
      case "def":
        // A footnote or a form's blank has the shape of a link's definition, and is to be seen.
        return /[/.:#]\w/.test(token.href) && token.tag[0] !== "^"
          ? []
          : [paragraph(token.raw.trim())];
      default:
        return [];
    }
  }

  #readProse(token: Tokens.Paragraph | Tokens.Text | Tokens.HTML | Tokens.Tag): Block[] {
    const stretches = token.raw.split(PAGE_BREAK);
    if (stretches.length > 1) {
      return stretches.flatMap((stretch, index): Block[] => [
        ...index > 0 ? [{ kind: "page break" } as const] : [],
        ...this.readBlocks(lex(stretch)),
      ]);
    }
    if (token.type === "html") return this.#readLine([{ ...token, raw: token.raw.trim() }]);
    const lines = token.text.split("\n").slice(0, -1);
    return this.#readLine(token.tokens ?? [token], lines.every((line) => WRAPPED_LINE.test(line)));
  }

  #readItem({ tokens, task, checked }: Tokens.ListItem): Block[] {
    const blocks = this.readBlocks(tokens);
    if (blocks[0]?.kind !== "paragraph") blocks.unshift(paragraph(""));
    const [first] = blocks;
    if (task && first?.kind === "paragraph") first.spans.unshift({ text: checked ? "☑ " : "☐ " });
    return blocks;
  }

  #readTable({ header, rows, align, raw }: Tokens.Table): Block {
    // The parser drops the cells that have no column.
    const long = raw.split("\n").find((line) => countCells(line) > header.length);
    if (long) {
      throw new UserError(
        `a table's row has more cells than its header: ${quote(long)}. In a cell, write | as \\|`,
      );
    }
    const hasHeader = header.some(({ text }) => text !== "") || rows.length === 0;
    return {
      kind: "table",
      hasHeader,
      alignments: align.map((side) => side ?? "left"),
      rows: (hasHeader ? [header, ...rows] : rows).map((row) =>
        row.map(({ tokens }) => this.#readLine(tokens))
      ),
    };
  }

  /** A paragraph, which each picture in it cuts in two. */
  #readLine(tokens: Token[], isWrapped = false): Block[] {
    const blocks: Block[] = [];
    for (const inline of this.#readInlines(tokens, {}, isWrapped)) {
      const last = blocks.at(-1);
      if ("kind" in inline) blocks.push(inline);
      else if (last?.kind === "paragraph") last.spans.push(inline);
      else {
        const rest = last?.kind === "picture" ? takeWidth(last, inline.text) : inline.text;
        if (rest !== "") blocks.push({ kind: "paragraph", spans: [{ ...inline, text: rest }] });
      }
    }
    for (const block of blocks) {
      const last = block.kind === "paragraph" && block.spans.at(-1);
      if (last) last.text = last.text.replace(/\n$/, "");
    }
    return blocks;
  }

  #readInlines(tokens: Token[], look: Look, isWrapped: boolean): (Span | Picture)[] {
    const inside = (token: { tokens: Token[] }, more: Look): (Span | Picture)[] =>
      this.#readInlines(token.tokens, { ...look, ...more }, isWrapped);
    return (tokens as MarkedToken[]).flatMap((token, index) => {
      switch (token.type) {
        case "strong":
        case "em":
          if (isInsideWord(tokens, index)) return { ...look, text: token.raw };
          return inside(token, token.type === "em" ? { isItalic: true } : { isBold: true });
        case "del":
          // One tilde means "about".
          if (token.raw.startsWith("~~")) return inside(token, { isStruck: true });
          return [{ ...look, text: "~" }, ...inside(token, {}), { ...look, text: "~" }];
        case "link":
          if (token.raw.startsWith("[^")) return { ...look, text: token.raw };
          if (SAFE_LINK.test(token.href)) return inside(token, { link: token.href });
          this.notes.add("Only links to the web, to mail and to phones are kept as links");
          return inside(token, {});
        case "image":
          return this.#readPicture(token, look);
        case "codespan":
          return { ...look, text: token.text, isCode: true };
        case "escape":
          return { ...look, text: token.text };
        case "br":
          return { ...look, text: "\n" };
        case "checkbox":
          return [];
        case "html":
          this.notes.add("HTML is printed as the text that it is");
          return { ...look, text: token.raw };
        default:
          return {
            ...look,
            text: decodeHTMLStrict(token.raw.replace(/ *\n */g, isWrapped ? " " : "\n")),
          };
      }
    });
  }

  #readPicture({ href, text }: Tokens.Image, look: Look): Span | Picture {
    if (REMOTE.test(href)) {
      this.notes.add("Nothing is fetched, so a picture on the web becomes a link to it");
      return { ...look, text: text || href, link: SAFE_LINK.test(href) ? href : undefined };
    }
    const empty = { bytes: new Uint8Array(), type: "png", width: 0, height: 0 } as const;
    const picture: Picture = { kind: "picture", ...empty, description: text };
    this.sources.set(picture, href);
    return picture;
  }
}

/** Gives a picture the `{width=5cm}` that follows it, and returns the rest of that text. */
function takeWidth(picture: Picture, text: string): string {
  const [given = "", amount, unit] = WIDTH.exec(text) ?? [];
  if (amount) picture.width = Number(amount.replace(",", ".")) * POINTS[unit!]!;
  return text.slice(given.length).trimStart();
}

function countCells(line: string): number {
  return line.replace(/\\./g, "x").replace(/^\s*\||[|\s]+$/g, "").split("|").length;
}
