// @ts-types="@types/html-to-text"
import { convert } from "html-to-text";
import { runParser } from "./limits.ts";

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
  return runParser(() => convert(html, { wordwrap: false, selectors, limits }));
}
