/** The pictures in a zipped document, with the slide or the sheet that first shows each. */
import { ifPossible } from "../../base/errors.ts";
import type { Input } from "../input.ts";
import type { Pasted } from "../parts.ts";
import { listedIn, readLinks } from "./office_links.ts";
import { choosePicture, MIN_METAFILE_BYTES } from "./pasted.ts";
import { elements } from "./xml.ts";
import { openZip, type Zip } from "./zip.ts";

type Where = Omit<Pasted, "bytes">;
type Shown = [part: string, where: Where];

const PICTURE = /\.(jpe?g|jfif|png|gif|bmp|tiff?|webp|hei[cf]|avif)$/i;
const METAFILE = /\.(em[fz]|wm[fz]|pi?ct)$/i;
/** Pictures of the document itself, or small copies of its other pictures. */
const PREVIEW = /^(docProps|Thumbnails|QuickLook)\/|^preview[^/]*$|^Data\/(.*-small|[ms]t)-/;
/** Where Excel keeps the pictures that are inside cells, and Word those of its notes. */
const OTHER_CONTENT = /^(xl\/(richData\/richValueRel|cellimages)|word\/(foot|end)notes)\.xml$/;

export async function findPasted(input: Input): Promise<Pasted[]> {
  const zip = await input.once(openZip);
  const isPicture = (name: string): boolean => PICTURE.test(name) || METAFILE.test(name);
  const parts = new Set(
    zip.names(/\.\w+$/).filter((name) => isPicture(name) && !PREVIEW.test(name)),
  );
  if (parts.size === 0) return [];
  const shown = [...inWord(zip), ...inSlides(zip), ...inSheets(zip), ...inOpenDocument(zip)];
  const content = shown.filter(([part]) => parts.delete(part));
  return [
    ...content.flatMap(([part, where]) =>
      choose(zip, part, "content").map((one) => ({ ...one, ...where }))
    ),
    ...[...parts].flatMap((part) => choose(zip, part, "decoration")),
  ];
}

function choose(zip: Zip, part: string, role: "content" | "decoration"): Pasted[] {
  const entry = zip.entry(part)!;
  if (METAFILE.test(part)) {
    return role === "content" && entry.size >= MIN_METAFILE_BYTES ? [{}] : [];
  }
  const read = (): Uint8Array => zip.unpack(entry);
  // One that cannot be unpacked is named as damaged when its turn comes.
  return ifPossible(() => choosePicture(read, role)) ?? [{ bytes: read }];
}

function inWord(zip: Zip): Shown[] {
  const parts = [...zip.names(/^word\/document\d*\.xml$/), ...zip.names(OTHER_CONTENT)];
  return parts.flatMap((part) => shownBy(zip, part, {}));
}

function inSlides(zip: Zip): Shown[] {
  return listedIn(zip, "ppt/presentation.xml", "p:sldId")
    .flatMap(({ part }, index) => shownBy(zip, part, { slide: index + 1 }));
}

function inSheets(zip: Zip): Shown[] {
  return listedIn(zip, "xl/workbook.xml", "sheet").flatMap(({ part, name }) => {
    const drawings = readLinks(zip, part).filter(({ type }) => type === "drawing");
    return drawings.flatMap((drawing) => shownBy(zip, drawing.part, { sheet: name }));
  });
}

function inOpenDocument(zip: Zip): Shown[] {
  const content = zip.text("content.xml");
  const isText = content.includes("<office:text");
  const isSheets = content.includes("<office:spreadsheet");
  const shown: Shown[] = [];
  let where: Where = {};
  const tags = /<(draw:page|table:table|draw:image)\s[^<>]*>/g;
  for (const [tag, name] of content.matchAll(tags)) {
    const [attributes = {}] = elements(tag, name!);
    if (name === "draw:image") shown.push([attributes["xlink:href"] ?? "", where]);
    else if (isSheets) where = { sheet: attributes["table:name"] };
    else if (name === "draw:page" && !isText) where = { slide: (where.slide ?? 0) + 1 };
  }
  return shown;
}

/** The pictures that a part links to, in the order in which it shows them. */
function shownBy(zip: Zip, part: string, where: Where): Shown[] {
  const images = readLinks(zip, part).filter(({ type }) => type === "image");
  if (images.length === 0) return [];
  const parts = new Map(images.map(({ id, part }) => [id, part]));
  const uses = zip.text(part).matchAll(/:(?:embed|id)="([^"]*)"/g);
  return [...uses].flatMap(([, id]): Shown[] => parts.has(id!) ? [[parts.get(id!)!, where]] : []);
}
