/** A book, in reading order. */
import { locked } from "../../parsing/problem.ts";
import { raised } from "../../text/superscript.ts";
import type { Input } from "../input.ts";
import { facts, type Part, type Request } from "../parts.ts";
import { openZip } from "../support/zip.ts";
import { eachPart, editedZip, readParts } from "./edited_zip.ts";
import { readProse, readProseTables } from "./prose.ts";

const POWER = /(?<=<sup\b[^<>]{0,100}>)[-−+\d]+(?=<\/sup>)/g;

export async function* extract(input: Input, { withTables }: Request): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  // Free books list their fonts here too; one with DRM lists its chapters.
  if (/URI="[^"]+\.x?html?"/.test(zip.text("META-INF/encryption.xml"))) throw locked();
  const parts = readParts(zip, /\.x?html?$/);
  const hasRaised = Object.values(parts).some((xml) => xml.includes("<sup"));
  const bytes = hasRaised
    ? await editedZip(zip, eachPart(parts, (xml) => xml.replace(POWER, raised)))
    : await input.bytes();
  if (withTables) return yield* readProseTables(bytes, "epub");
  yield facts("EPUB book");
  yield* readProse(bytes, "epub");
}
