/** Blocks as the paragraphs and tables of a Word document. */
import { escapeXml, SCHEMAS } from "../office/markup.ts";
import type { Alignment, Block, List, Picture, Span, Table } from "./blocks.ts";
import { DEEPEST_LEVEL, indentAt } from "./docx_styles.ts";
import {
  CELL_PADDING,
  COLOURS,
  fitPicture,
  measureColumns,
  shareWidth,
  type Size,
} from "./page.ts";

const DRAWING = `${SCHEMAS}/drawingml/2006`;
const EMUS_PER_POINT = 12_700;
/** Of a letter in a table, in points, with room for a font that stands in for the document's. */
const LETTER_WIDTH = 6.2;

/** Where some blocks go. */
interface Setting extends Size {
  style?: string;
  /** How many lists it is inside. */
  depth: number;
  /** The list whose item it starts. */
  list?: number;
  alignment?: Alignment;
  isBold?: boolean;
}

export class BodyWriter {
  /** The relationships of these are `link1`, `picture1` and so on. */
  readonly links: string[] = [];
  readonly pictures: Picture[] = [];
  readonly lists: List[] = [];
  /** What the next paragraph owes to the block before it. */
  #isAfter?: "page break" | "table" | "list";

  write(blocks: Block[], room: Size): string {
    const body = this.#blocks(blocks, { ...room, depth: 0 });
    // Word needs a paragraph to end on.
    return body.endsWith("</w:p>") ? body : `${body}<w:p/>`;
  }

  #blocks(blocks: Block[], setting: Setting): string {
    return blocks.map((block) => this.#block(block, setting)).join("");
  }

  #block(block: Block, setting: Setting): string {
    switch (block.kind) {
      case "paragraph":
        return this.#paragraph(this.#spans(block.spans, setting.isBold), setting);
      case "heading":
        return this.#paragraph(this.#spans(block.spans), {
          ...setting,
          style: `Heading${block.level}`,
        });
      case "code":
        return this.#paragraph(writeRun({ text: block.text }), { ...setting, style: "Code" });
      case "quote":
        return this.#blocks(block.blocks, { ...setting, style: "Quote" });
      case "rule":
        return this.#paragraph("", { ...setting, style: "Rule" });
      case "picture":
        return this.#paragraph(this.#picture(block, setting), setting);
      case "list":
        return this.#list(block, setting);
      case "table":
        return this.#table(block, setting);
      case "page break":
        this.#isAfter = "page break";
        return "";
    }
  }

  #paragraph(runs: string, { style, depth, list, alignment = "left" }: Setting): string {
    const level = Math.min(depth - 1, DEEPEST_LEVEL);
    const needsRoom = this.#isAfter && this.#isAfter !== "page break" &&
      !style?.startsWith("Heading");
    const properties = [
      style && `<w:pStyle w:val="${style}"/>`,
      this.#isAfter === "page break" && "<w:pageBreakBefore/>",
      list && `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`,
      needsRoom && `<w:spacing w:before="${this.#isAfter === "table" ? 220 : 180}"/>`,
      depth > 0 && !list && `<w:ind w:left="${indentAt(level)}"/>`,
      alignment !== "left" && `<w:jc w:val="${alignment}"/>`,
    ].filter(Boolean).join("");
    this.#isAfter = undefined;
    return `<w:p>${properties && `<w:pPr>${properties}</w:pPr>`}${runs}</w:p>`;
  }

  #spans(spans: Span[], isBold?: boolean): string {
    return spans.map((span) => {
      const run = writeRun(isBold ? { ...span, isBold } : span);
      if (!span.link) return run;
      return `<w:hyperlink r:id="link${this.links.push(span.link)}">${run}</w:hyperlink>`;
    }).join("");
  }

  #list(block: List, setting: Setting): string {
    const list = this.lists.push(block);
    const { depth } = setting;
    const width = setting.width - (indentAt(depth) - (depth && indentAt(depth - 1))) / 20;
    const inner = { ...setting, width: Math.max(width, 20), depth: depth + 1 };
    const style = block.start === undefined ? "ListBullet" : "ListNumber";
    const items = block.items.map(([first, ...rest]) =>
      this.#block(first!, { ...inner, style, list }) +
      this.#blocks(rest, { ...inner, style: "ListContinue" })
    );
    if (depth === 0) this.#isAfter ??= "list";
    return items.join("");
  }

  #table(table: Table, setting: Setting): string {
    // Word joins tables that touch, and only a paragraph can start a page.
    const needsLead = this.#isAfter && this.#isAfter !== "list";
    this.#isAfter = needsLead ? this.#isAfter : undefined;
    const lead = needsLead ? this.#paragraph("", { ...setting, style: "TableText" }) : "";
    const needs = measureColumns(table, ({ text }) => text.length * LETTER_WIDTH);
    const textWidth = Math.max(setting.width - needs.length * 2 * CELL_PADDING, needs.length);
    const widths = shareWidth(needs, textWidth);
    const twips = widths.map((width) => Math.round((width + 2 * CELL_PADDING) * 20));
    const rows = table.rows.map((row, index) => {
      const isBold = table.hasHeader && index === 0;
      const shade = isBold ? `<w:shd w:val="clear" w:color="auto" w:fill="${COLOURS.shade}"/>` : "";
      const cells = row.map((cell, column) => {
        const size = { width: widths[column]!, height: setting.height / 2 };
        const alignment = table.alignments[column];
        const inner = { ...size, depth: 0, style: "TableText", alignment, isBold };
        const content = this.#blocks(cell, inner) || this.#paragraph("", inner);
        return `<w:tc><w:tcPr><w:tcW w:w="${
          twips[column]
        }" w:type="dxa"/>${shade}</w:tcPr>${content}</w:tc>`;
      });
      const repeats = isBold ? "<w:tblHeader/>" : "";
      return `<w:tr><w:trPr>${repeats}</w:trPr>${cells.join("")}</w:tr>`;
    });
    this.#isAfter = "table";
    const grid = twips.map((width) => `<w:gridCol w:w="${width}"/>`).join("");
    return `${lead}<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/>` +
      `</w:tblPr><w:tblGrid>${grid}</w:tblGrid>${rows.join("")}</w:tbl>`;
  }

  #picture(picture: Picture, room: Size): string {
    const id = this.pictures.push(picture);
    const { width, height } = fitPicture(picture, { ...room, height: room.height * 0.88 });
    const [cx, cy] = [width, height].map((side) => Math.round(side * EMUS_PER_POINT));
    const name = `id="${id}" name="Picture ${id}"`;
    return `<w:r><w:drawing><wp:inline xmlns:wp="${DRAWING}/wordprocessingDrawing">` +
      `<wp:extent cx="${cx}" cy="${cy}"/><wp:docPr ${name} descr="${
        escapeXml(picture.description)
      }"/>` +
      `<a:graphic xmlns:a="${DRAWING}/main"><a:graphicData uri="${DRAWING}/picture">` +
      `<pic:pic xmlns:pic="${DRAWING}/picture"><pic:nvPicPr><pic:cNvPr ${name}/><pic:cNvPicPr/>` +
      `</pic:nvPicPr><pic:blipFill><a:blip r:embed="picture${id}"/><a:stretch><a:fillRect/>` +
      `</a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="${cx}" cy="${cy}"/>` +
      '</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>' +
      "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>";
  }
}

function writeRun({ text, isBold, isItalic, isStruck, isCode, link }: Span): string {
  const style = link ? "Hyperlink" : isCode && "InlineCode";
  const look = [
    style && `<w:rStyle w:val="${style}"/>`,
    isBold && "<w:b/>",
    isItalic && "<w:i/>",
    isStruck && "<w:strike/>",
  ].filter(Boolean).join("");
  const content = text.split(/([\t\n])/).map((piece) => {
    if (piece === "\t") return "<w:tab/>";
    if (piece === "\n") return "<w:br/>";
    return piece && `<w:t xml:space="preserve">${escapeXml(piece)}</w:t>`;
  });
  return `<w:r>${look && `<w:rPr>${look}</w:rPr>`}${content.join("")}</w:r>`;
}
