/** A Visio drawing: the text of its shapes, by page. */
import { count } from "../../base/words.ts";
import type { Input } from "../input.ts";
import { asides, facts, type Part } from "../parts.ts";
import { embeddedInZip } from "../support/embedded.ts";
import { readLinks } from "../support/office_links.ts";
import { elements, extractTexts } from "../support/xml.ts";
import { openZip } from "../support/zip.ts";

const PAGES = "visio/pages/pages.xml";

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  yield* embeddedInZip(zip, /^visio\/embeddings\/[^/]+$/);
  const links = readLinks(zip, PAGES);
  const listed = elements(zip.text(PAGES), "Rel")
    .flatMap((page) => links.find(({ id }) => id === page["r:id"])?.part ?? []);
  const pages = [...new Set([...listed, ...zip.names(/^visio\/pages\/page\d+\.xml$/)])];
  yield facts("Visio drawing", count(pages.length, "page"));
  for (const [index, part] of pages.entries()) {
    const [text = ""] = extractTexts(zip.text(part));
    yield { kind: "text", place: { kind: "page", number: index + 1 }, text };
  }
  const comment = /^CommentEntry$/;
  yield* asides({
    // A shape shows its master's text until it is given its own.
    "master shapes": zip.names(/^visio\/masters\/master\d+\.xml$/).flatMap((part) =>
      extractTexts(zip.text(part))
    ),
    "comments": extractTexts(zip.text("visio/comments.xml"), { each: comment, plain: comment }),
  });
}
