/** A Rich Text document, with its headers, footers and comments where they are written. */
import { Buffer } from "node:buffer";
import { truncated } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { type Child, facts, type Part, type Pasted, type Request } from "../parts.ts";
import { Bytes } from "../support/bytes.ts";
import { embeddedObject, packagedFile } from "../support/embedded.ts";
import { choosePicture, MIN_METAFILE_BYTES } from "../support/pasted.ts";
import { readProse, readProseTables } from "./prose.ts";

/** Groups that the parser would drop. Without their first word they are read in place. */
const SIDE_GROUP = /(?<!\\)\{\s*\\(?:\*\\)?(header|footer|annotation)[lrf]?(?![a-z])/g;
const LABELS: Record<string, string> = {
  header: "Header",
  footer: "Footer",
  annotation: "Comment",
};
/** `\*` lets a reader skip a group, but programs also write it before mere formatting. */
const NEEDLESS_STAR = /(?<![\\{]|\{\s{1,4})\\\*|(?<!\\)\\\*(?=\\cs\d)/g;
const PICTURE_KIND = /\\(pngblip|jpegblip|emfblip|wmetafile|macpict|dibitmap)/g;
/** More digits than a picture's id has. */
const PICTURE_DIGITS = /(?<=[\s}])[\da-f]{40}/gi;

export async function* extract(input: Input, { withTables }: Request): AsyncGenerator<Part> {
  const source = Buffer.from(await input.bytes()).toString("latin1");
  const braces = source.replace(/\\[\\{}]|[^\\{}]+|\\/g, "");
  const isOpen = braces.replaceAll("}", "").length * 2 > braces.length;
  if (isOpen && !/\\bin\d/.test(source)) throw truncated();
  let objects = 0;
  for (const [, digits = ""] of source.matchAll(/\\objdata\s([\s\da-f]+)/gi)) {
    objects++;
    yield await objectOf(`object ${objects}`, Buffer.from(digits.replace(/\s+/g, ""), "hex"));
  }
  const edited = source
    .replace(SIDE_GROUP, (_, group: string) => `{[${LABELS[group]}] `)
    .replace(NEEDLESS_STAR, "")
    .replace(/(?<!\\)\\(?:striked1|deleted1?)(?![a-z\d])/g, "\\strike")
    .replace(/(?<!\\)\\deleted0/g, "\\strike0");
  const withRaised = edited.includes("\\super") ? strikeSuperscripts(edited) : undefined;
  if (withTables) return yield* readProseTables(Buffer.from(edited, "latin1"), "rtf", withRaised);
  yield facts("Rich Text document");
  yield* readProse(Buffer.from(edited, "latin1"), "rtf", withRaised);
}

function strikeSuperscripts(source: string): Uint8Array {
  const edited = source
    .replace(/(?<!\\)\\strike1?(?![a-z\d])/g, "\\strike0")
    .replace(/(?<!\\)\\super(?![a-z])/g, "\\strike")
    .replace(/(?<!\\)\\nosupersub(?![a-z])/g, "\\strike0");
  return Buffer.from(edited, "latin1");
}

/** The pictures, less the copies of them that Word adds for older programs. */
export async function findPasted(input: Input): Promise<Pasted[]> {
  const source = Buffer.from(await input.bytes()).toString("latin1");
  const pasted: Pasted[] = [];
  for (const { index, 1: kind } of source.matchAll(PICTURE_KIND)) {
    // The digits follow the last control word or inner group, and end with the picture's group.
    PICTURE_DIGITS.lastIndex = index;
    const start = PICTURE_DIGITS.exec(source)?.index;
    if (start === undefined) break;
    const digits = source.slice(start, source.indexOf("}", start));
    if (/png|jpeg/.test(kind!)) {
      pasted.push(...choosePicture(() => Buffer.from(digits.replace(/\s+/g, ""), "hex")));
    } else if (digits.length >= MIN_METAFILE_BYTES * 2 && !isCopy(source, index)) {
      pasted.push({});
    }
  }
  return pasted;
}

function isCopy(source: string, picture: number): boolean {
  const start = source.lastIndexOf("{\\pict", picture);
  return /\\(nonshppict|result)\b/.test(source.slice(Math.max(0, start - 40), start));
}

/** An object's data: a version, a kind, three names with their lengths, then the object. */
async function objectOf(stem: string, record: Buffer): Promise<Child> {
  const bytes = new Bytes(record);
  let at = 8;
  for (let names = 0; names < 3 && at + 4 <= bytes.length; names++) at += 4 + bytes.long(at);
  const object = at + 4 <= bytes.length ? bytes.run(at + 4, bytes.long(at)) : record;
  const isPackage = record.toString("latin1", 12, 20) === "Package\0";
  return isPackage ? packagedFile(stem, object) : await embeddedObject(stem, object);
}
