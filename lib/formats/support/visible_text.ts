import { Parser } from "htmlparser2";
import { runParser } from "../../parsing/limits.ts";
import { settleStruck } from "../../text/struck.ts";
import { raised } from "../../text/superscript.ts";
import { encloseStruckHtml } from "./struck_html.ts";

/** Tags that may fall inside a word. Any other separates words. */
const INLINE =
  /^(a|abbr|b|bd[io]|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|nobr|s|samp|small|span|strike|strong|su[bp]|time|tt|u|var|wbr|o:p)$/;

/** The words that a page shows, each on its line of the source. Blocks end in `separator`. */
export function visibleText(html: string, separator = " "): string {
  const source = encloseStruckHtml(html);
  const pieces: string[] = [];
  const depth = { unseen: 0, raised: 0 };
  // Line ends before this place in the source have been written.
  let nextLineEnd = source.indexOf("\n");
  const catchUp = (position: number): void => {
    while (nextLineEnd >= 0 && nextLineEnd < position) {
      pieces.push("\n");
      nextLineEnd = source.indexOf("\n", nextLineEnd + 1);
    }
  };
  const passTag = (name: string, step: number): void => {
    if (name === "script" || name === "style") depth.unseen += step;
    if (name === "sup") depth.raised += step;
    if (!INLINE.test(name)) pieces.push(separator);
  };
  const parser: Parser = new Parser({
    onopentag(name, { alt }) {
      passTag(name, 1);
      if (alt) pieces.push(`${alt.replaceAll("\n", " ")} `);
    },
    onclosetag: (name) => passTag(name, -1),
    ontext(text) {
      if (depth.unseen > 0) return;
      const isEntity = source[parser.startIndex] === "&" && text === "\n";
      let position = parser.startIndex;
      for (const line of isEntity ? [" "] : text.split("\n")) {
        catchUp(position);
        pieces.push(depth.raised > 0 ? raised(line) : line);
        position += line.length + 1;
      }
    },
  });
  runParser(() => parser.end(source));
  return settleStruck(pieces.join("")).replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
}
