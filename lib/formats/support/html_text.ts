// @ts-types="@types/html-to-text"
import { convert } from "html-to-text";
import { runLibrary } from "../../parsing/limits.ts";
import { settleStruck } from "../../text/struck.ts";
import { raised } from "../../text/superscript.ts";
import { encloseStruckHtml } from "./struck_html.ts";

const HEADINGS = [1, 2, 3, 4, 5, 6].map((level) => `h${level}`);

/** The text that a page shows. */
export function htmlText(html: string): string {
  const selectors = [
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "img", format: "skip" },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].map((selector) => ({
      selector,
      format: "inlineSurround",
      options: { suffix: " " },
    })),
  ];
  const limits = { maxInputLength: Infinity, maxDepth: 500 };
  const withPowers = html.replace(/(?<=<sup>)[-−+\d]+(?=<\/sup>)/gi, raised);
  const source = encloseStruckHtml(withPowers);
  return settleStruck(runLibrary(() => convert(source, { wordwrap: false, selectors, limits })));
}
