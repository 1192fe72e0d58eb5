/** A document's title and the like. A copy of an old invoice would name its old client in them. */
import { quote } from "../../base/words.ts";
import type { Edit } from "../../text/edit.ts";
import { findAll, listChildren } from "../office/elements.ts";
import { type Package, parseXml } from "../office/package.ts";

const CORE = "docProps/core.xml";
const DESCRIPTIVE = ["title", "subject", "keywords", "description"];
/** They have the same, and the values of the form's fields. */
const STORES = /^(docProps\/(core|custom)|customXml\/item\d+)\.xml$/;
/** A shorter text may be there by chance. */
const MIN_TELLING_CHARS = 5;

/** Gives what the preview is to say. */
export function replaceInProperties(file: Package, { oldText, newText }: Edit): string[] {
  const told: string[] = [];
  file.edit(CORE, (xml) => {
    for (const property of DESCRIPTIVE.flatMap((name) => findAll(xml, name))) {
      if (!property.textContent?.includes(oldText)) continue;
      property.textContent = property.textContent.split(oldText).join(newText);
      told.push(`Its ${property.localName} property becomes ${quote(property.textContent)}.`);
    }
  });
  return told;
}

/** For a text that the pages no longer have. */
export function warnOfProperties(file: Package, oldText: string): string[] {
  if (oldText.length < MIN_TELLING_CHARS || !/\p{L}/u.test(oldText)) return [];
  const isKept = file.names(STORES).some((name) =>
    findAll(parseXml(file.text(name)), "*").some((element) =>
      listChildren(element).length === 0 && element.textContent?.includes(oldText)
    )
  );
  return isKept
    ? [`The file's properties still have ${quote(oldText)}. Word's Inspect Document removes them.`]
    : [];
}
