/** The pictures that were pasted into a document. They are recognised as a PDF's figures are. */
import type { Input } from "../formats/input.ts";
import type { Image, Pasted } from "../formats/parts.ts";
import type { Place } from "../formats/place.ts";
import type { Format } from "../formats/registry.ts";
import { corrupt } from "../parsing/problem.ts";
import type { Document, Section } from "./document.ts";

/** A document with no more text than this is only a wrapper for its scans. */
const CAPTION_CHARS = 50;
const UNDRAWABLE = "a pasted picture is in a form that cannot be recognised (EMF, WMF or PICT)";

export async function listPasted(input: Input, format: Format): Promise<Pasted[]> {
  return format.pasted ? await input.once(format.pasted) : [];
}

/** A document with a section for each picture, after its text or after that of its slide or sheet. */
export function withPasted(document: Document, pictures: Pasted[]): Document {
  if (pictures.length === 0) return document;
  const characters = document.sections.reduce((sum, { text }) => sum + text.length, 0);
  const role = characters < CAPTION_CHARS ? { isScanned: true } : { hasFigure: true };
  const drawable = pictures.filter(({ bytes }) => bytes);
  const left = new Set(drawable.map(({ slide, sheet }, index): Section => {
    return { place: { kind: "picture", number: index + 1, slide, sheet }, text: "", ...role };
  }));
  const sections = document.sections.flatMap((section) => {
    const own = [...left].filter(({ place }) => isOn(place, section.place));
    for (const picture of own) left.delete(picture);
    return [section, ...own];
  });
  const gaps = drawable.length < pictures.length ? [...document.gaps, UNDRAWABLE] : document.gaps;
  return { ...document, sections: [...sections, ...left], gaps };
}

export async function openPasted(
  input: Input,
  format: Format,
  { number }: { number: number },
): Promise<Pick<Image, "pixels" | "print">> {
  const drawable = (await listPasted(input, format)).filter(({ bytes }) => bytes);
  const bytes = drawable[number - 1]?.bytes?.();
  if (!bytes) throw corrupt();
  const { decodePicture } = await import("../image/pixels.ts");
  return {
    pixels: (side) => decodePicture(bytes, { side }),
    print: (area) => decodePicture(bytes, { area }),
  };
}

function isOn(picture: Place, page: Place): boolean {
  if (picture.kind !== "picture") return false;
  if (page.kind === "slide") return page.number === picture.slide;
  return page.kind === "sheet" && page.name === picture.sheet;
}
