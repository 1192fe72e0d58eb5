/** The styles and the lists of a new Word document. Lengths are in twentieths of a point. */
import { CELL_PADDING, COLOURS } from "./page.ts";

export const INDENT = 360;
export const DEEPEST_LEVEL = 8;

const HEADING_SIZES = [18, 14, 12, 11, 11, 11];
const BULLETS = ["•", "◦", "▪"];
const FIXED_WIDTH = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas" w:cs="Consolas"/>';
const LINE = `w:val="single" w:sz="4" w:space="0" w:color="${COLOURS.rule}"`;

/** The content of `w:styles`. The names are Word's own, which it translates. */
export function listStyles(): string {
  const headings = HEADING_SIZES.map((size, index) =>
    paragraphStyle(
      `Heading${index + 1}`,
      `heading ${index + 1}`,
      '<w:keepNext/><w:keepLines/><w:spacing w:before="240" w:after="120"/>' +
        `<w:outlineLvl w:val="${index}"/>`,
      `<w:b/><w:sz w:val="${size * 2}"/>`,
      '<w:next w:val="Normal"/>',
    )
  );
  const quiet = `<w:color w:val="${COLOURS.quiet}"/>`;
  const tight = '<w:spacing w:after="60"/>';
  return [
    "<w:docDefaults><w:rPrDefault><w:rPr>",
    '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="22"/>',
    "</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:widowControl/>",
    '<w:spacing w:after="180" w:line="269" w:lineRule="auto"/>',
    "</w:pPr></w:pPrDefault></w:docDefaults>",
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal">',
    '<w:name w:val="Normal"/><w:qFormat/></w:style>',
    ...headings,
    paragraphStyle("ListBullet", "List Bullet", tight),
    paragraphStyle("ListNumber", "List Number", tight),
    paragraphStyle("ListContinue", "List Continue", tight),
    paragraphStyle("Quote", "Quote", `<w:ind w:left="${INDENT}" w:right="${INDENT}"/>`, quiet),
    paragraphStyle("Code", "Plain Text", "", `${FIXED_WIDTH}<w:sz w:val="19"/>`),
    paragraphStyle(
      "TableText",
      "Table Text",
      '<w:spacing w:before="50" w:after="40" w:line="240" w:lineRule="auto"/>',
      '<w:sz w:val="20"/>',
    ),
    paragraphStyle("Rule", "Rule", `<w:pBdr><w:bottom ${LINE}/></w:pBdr>`, '<w:sz w:val="4"/>'),
    paragraphStyle("Footer", "footer", '<w:jc w:val="center"/>', `${quiet}<w:sz w:val="18"/>`),
    characterStyle(
      "Hyperlink",
      "Hyperlink",
      `<w:color w:val="${COLOURS.link}"/><w:u w:val="single"/>`,
    ),
    characterStyle("InlineCode", "HTML Code", FIXED_WIDTH),
    tableStyle(),
  ].join("");
}

/** The content of `w:numbering`. Each list counts by itself, and is known by its place here, from 1. */
export function listNumberings(lists: { start?: number }[]): string {
  const kinds = lists.map(({ start }, index) => {
    const levels = Array.from({ length: DEEPEST_LEVEL + 1 }, (_, level) => {
      const [format, mark] = start === undefined
        ? ["bullet", BULLETS[level % BULLETS.length]]
        : ["decimal", `%${level + 1}.`];
      return `<w:lvl w:ilvl="${level}"><w:start w:val="${start ?? 1}"/>` +
        `<w:numFmt w:val="${format}"/><w:lvlText w:val="${mark}"/><w:lvlJc w:val="left"/>` +
        `<w:pPr><w:ind w:left="${indentAt(level)}" w:hanging="${INDENT}"/></w:pPr></w:lvl>`;
    });
    return `<w:abstractNum w:abstractNumId="${index}">${levels.join("")}</w:abstractNum>`;
  });
  const uses = lists.map((_, index) =>
    `<w:num w:numId="${index + 1}"><w:abstractNumId w:val="${index}"/></w:num>`
  );
  return [...kinds, ...uses].join("");
}

/** Where the text of a list's item starts. */
export function indentAt(level: number): number {
  return INDENT * (level + 1.5);
}

function paragraphStyle(id: string, name: string, layout: string, look = "", next = ""): string {
  return `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>` +
    `<w:basedOn w:val="Normal"/>${next}<w:qFormat/>` +
    `<w:pPr>${layout}</w:pPr><w:rPr>${look}</w:rPr></w:style>`;
}

function characterStyle(id: string, name: string, look: string): string {
  return `<w:style w:type="character" w:styleId="${id}"><w:name w:val="${name}"/>` +
    `<w:rPr>${look}</w:rPr></w:style>`;
}

function tableStyle(): string {
  const borders = ["top", "left", "bottom", "right", "insideH", "insideV"]
    .map((side) => `<w:${side} ${LINE}/>`);
  const margins = ["left", "right"].map((side) =>
    `<w:${side} w:w="${CELL_PADDING * 20}" w:type="dxa"/>`
  );
  return '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:tblPr>' +
    `<w:tblBorders>${borders.join("")}</w:tblBorders>` +
    `<w:tblCellMar>${margins.join("")}</w:tblCellMar></w:tblPr></w:style>`;
}
