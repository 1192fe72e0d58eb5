import { type Content, sideSections } from "./parts.ts";
import { readProse } from "./prose.ts";
import { elements, textsOf } from "./support/xml.ts";
import type { Zip } from "./support/zip.ts";

/** A Word document, with its headers, footers and comments. */
export function readDocx(zip: Zip): Content {
  const body = readProse(zip.checkedBytes(), "docx");
  const partsNamed = (pattern: RegExp): string[] =>
    [...zip.entries.keys()].filter((name) => pattern.test(name)).sort()
      .flatMap((name) => textsOf(zip.text(name)));
  const remarks = zip.text("word/comments.xml");
  const authors = elements(remarks, "w:comment").map((comment) => comment["w:author"]);
  const sides = sideSections({
    header: partsNamed(/^word\/header\d*\.xml$/),
    footer: partsNamed(/^word\/footer\d*\.xml$/),
    comments: textsOf(remarks, { each: /^w:comment$/ })
      .map((text, index) => authors[index] ? `${authors[index]}: ${text}` : text),
  });
  return { facts: ["Word document"], sections: [...body, ...sides] };
}
