/** Which of a document's pictures are worth recognising. */
import { imageMeta } from "image-meta";
import { Buffer } from "node:buffer";
import { ifPossible } from "../../base/errors.ts";
import { pictureKind } from "../../parsing/signatures.ts";
import { isIcon } from "../media/icon.ts";
import type { Pasted } from "../parts.ts";

/** In pixels. A bullet is smaller than the first, and most logos than the second. */
const MIN_AREA = { content: 8000, decoration: 1_000_000 };
/** A drawing is smaller than this, unless it wraps a bitmap. */
export const MIN_METAFILE_BYTES = 100_000;

/** A picture, unless it is too small to matter where it is. A header or a master has `decoration`. */
export function choosePicture(
  read: () => Uint8Array,
  role: keyof typeof MIN_AREA = "content",
): Pasted[] {
  const bytes = read();
  if (!pictureKind(bytes) || isIcon(bytes)) return [];
  const { width, height } = ifPossible(() => imageMeta(bytes)) ?? {};
  return width && height && width * height < MIN_AREA[role] ? [] : [{ bytes: read }];
}

/** The pictures that a page holds as `data:` URIs, each once. Those of its styles are decoration. */
export function findInlinePictures(html: string): Pasted[] {
  const uris = html.matchAll(/(url\(\s*["']?)?data:image\/[^,"'<>]{0,100};base64,([^"'<>)]*)/gi);
  const inStyle = new Map(Array.from(uris, ([, url, data]) => [data!, url !== undefined]));
  return [...inStyle].flatMap(([data, isInStyle]) => {
    const read = (): Uint8Array =>
      Buffer.from(ifPossible(() => decodeURIComponent(data)) ?? data, "base64");
    return choosePicture(read, isInStyle ? "decoration" : "content");
  });
}
