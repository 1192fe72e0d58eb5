/** A book, in reading order. */
import { raised } from "../../text/superscript.ts";
import type { Input } from "../input.ts";
import { facts, type Part } from "../parts.ts";
import { locked } from "../problem.ts";
import { openZip } from "../support/zip.ts";
import { eachPart, editedZip, readParts } from "./edited_zip.ts";
import { readProse } from "./prose.ts";

const POWER = /(?<=<sup\b[^<>]{0,100}>)[-−+\d]+(?=<\/sup>)/g;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  // Free books list their fonts here too; one with DRM lists its chapters.
  if (/URI="[^"]+\.x?html?"/.test(zip.text("META-INF/encryption.xml"))) throw locked();
  const parts = readParts(zip, /\.x?html?$/);
  const hasRaised = Object.values(parts).some((xml) => xml.includes("<sup"));
  const bytes = hasRaised
    ? await editedZip(zip, eachPart(parts, (xml) => xml.replace(POWER, raised)))
    : await input.bytes();
  yield facts("EPUB book");
  yield* readProse(bytes, "epub");
}
