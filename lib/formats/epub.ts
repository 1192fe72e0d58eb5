import type { Content } from "./parts.ts";
import { locked } from "./problem.ts";
import { readProse } from "./prose.ts";
import type { Zip } from "./support/zip.ts";

/** A book, in reading order. */
export function readEpub(zip: Zip): Content {
  const bytes = zip.checkedBytes();
  // Free books list their fonts here too; one with DRM lists its chapters.
  if (/URI="[^"]+\.x?html?"/.test(zip.text("META-INF/encryption.xml"))) throw locked();
  return { facts: ["EPUB book"], sections: readProse(bytes, "epub") };
}
