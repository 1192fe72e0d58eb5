/** What OpenDocument's texts, sheets and slides have in common. */
import { locked } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { asides, type Child, type TextPart } from "../parts.ts";
import { embeddedInZip } from "./embedded.ts";
import { extractTexts } from "./xml.ts";
import { openZip, type Zip } from "./zip.ts";

/** Refuses a file that has a password, which encrypts its parts one by one. */
export async function openUnlocked(input: Input): Promise<Zip> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  if (zip.text("META-INF/manifest.xml").includes(":encryption-data")) throw locked();
  return zip;
}

/** The objects that another program made. */
export function foreignObjects(zip: Zip): AsyncGenerator<Child> {
  return embeddedInZip(zip, /^Object \d+$/);
}

/** The pages' headers and footers, and the text of charts and other objects of the suite's own. */
export function marginsAndObjects(zip: Zip): TextPart[] {
  const styles = zip.text("styles.xml");
  // Fields hold the sheet's name, the page's number and the like, or a stand-in for them.
  const except = /^text:(sheet-name|page-number|page-count|date|time|title|file-name)$/;
  return asides({
    header: extractTexts(styles, { each: /^style:header(-left|-first)?$/, except }),
    footer: extractTexts(styles, { each: /^style:footer(-left|-first)?$/, except }),
    objects: zip.names(/^[^/]+\/content\.xml$/).flatMap((name) => extractTexts(zip.text(name))),
  });
}
