/** Tells formats by their first bytes. This runs on every file of a search, so it does little. */

/** `extension` is in lower case, without its dot. */
export type Signature = (head: Uint8Array, extension: string) => boolean;

/** A file that has one of these texts at `offset`. */
export function magic(texts: string[], offset = 0): Signature {
  const firsts = texts.map((text) => text.charCodeAt(0));
  return (head) =>
    firsts.includes(head[offset]!) && texts.some((text) => hasAt(head, offset, text));
}

export const isZip: Signature = magic(["PK\x03\x04", "PK\x05\x06", "PK\x07\x08PK"]);

const hasOleMagic = magic(["\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"]);

/** Installers share this container, and are not worth reading whole to find that out. */
export const isOle: Signature = (head, extension) =>
  hasOleMagic(head, extension) && !["msi", "msp", "db"].includes(extension);

/** Readers accept a PDF whose header comes after some junk, so programs write them. */
export const isPdf: Signature = (head, extension) =>
  hasAt(head, 0, "%PDF-") || (extension === "pdf" && latin(head, 1024).includes("%PDF-"));

/** A gzip header alone is no file. */
export const isGzip: Signature = (head) => hasAt(head, 0, "\x1f\x8b\x08") && head.length > 18;

export const isBzip2: Signature = (head) =>
  hasAt(head, 0, "BZh") && (hasAt(head, 4, "1AY&SY") || hasAt(head, 4, "\x17rE8P"));

/** The oldest tars have no mark, only a checksum in octal. */
export const isTar: Signature = (head, extension) =>
  hasAt(head, 257, "ustar\0") || hasAt(head, 257, "ustar  \0") ||
  (extension === "tar" && /^[ 0-7]{6}/.test(latin(head.subarray(148), 6)));

/** Excel 2, 3 and 4, and later streams that were saved without their container. */
export const isOldExcel: Signature = (head) =>
  head[0] === 0x09 && head[3] === 0 && [0, 2, 4, 8].includes(head[1]!) && head[2]! <= 16 &&
  head[2]! >= 4;

/** The line that starts each message of a mailbox, such as `From me Mon Jul 20 01:01:07 2015`. */
export const MESSAGE_START =
  /^From [^\n]{0,200}\d:\d\d[^\n]{0,40}\n[!-9;-~]+:|^From ?-? ?\r?\n[!-9;-~]+:/;

export const isMailbox: Signature = (head, extension) =>
  hasAt(head, 0, "From ") && extension !== "eml" && extension !== "patch" &&
  MESSAGE_START.test(latin(head, 400)) && !/^From [0-9a-f]{40} /.test(latin(head, 46));

export const isMail: Signature = (head, extension) => {
  if (extension === "eml" || extension === "mht" || extension === "mhtml") {
    return /^(\xef\xbb\xbf)?\s*(From |[\w-]+:)/.test(latin(head, 100));
  }
  // Every header's name begins with a capital, which rules out most files at no cost.
  if (!(head[0]! >= 0x41 && head[0]! <= 0x5a) || !/^[\w-]+: /.test(latin(head, 40))) return false;
  const [headers = ""] = latin(head, head.length).split(/\r?\n\r?\n/, 1);
  return /^(MIME-Version|Received|Message-ID):/im.test(headers) &&
    /^(From|Received):/im.test(headers);
};

export const isHtml: Signature = (head, extension) =>
  extension === "html" || extension === "htm" || extension === "xhtml" ||
  (head[0] === 0x3c && /^<(!doctype html|html[\s>])/i.test(latin(head, 16)));

export type PictureKind = "JPEG" | "PNG" | "WEBP" | "GIF" | "BMP" | "TIFF" | "HEIC" | "AVIF";

const hasTiffMagic = magic(["II*\0", "MM\0*", "II+\0", "MM\0+"]);
const hasHeicBrand = magic(["ftypheic", "ftypheix", "ftypmif1"], 4);

export function pictureKind(head: Uint8Array): PictureKind | undefined {
  if (hasAt(head, 0, "\xff\xd8\xff")) return "JPEG";
  if (hasAt(head, 0, "\x89PNG\r\n\x1a\n")) return "PNG";
  if (hasAt(head, 8, "WEBPVP8")) return "WEBP";
  if (hasAt(head, 0, "GIF87a") || hasAt(head, 0, "GIF89a")) return "GIF";
  if (hasAt(head, 0, "BM") && hasAt(head, 15, "\0\0\0")) return "BMP";
  if (hasAt(head, 4, "ftypavif")) return "AVIF";
  if (hasHeicBrand(head, "")) return "HEIC";
  return hasTiffMagic(head, "") ? "TIFF" : undefined;
}

/** A camera's raw files begin as a TIFF does. */
export const isTiff: Signature = (head, extension) =>
  hasTiffMagic(head, extension) &&
  !/^(3fr|arw|cr2|dcr|dng|erf|iiq|kdc|mef|mos|nef|nrw|pef|rwl|sr[2fw])$/.test(extension);

/** One picture, as opposed to a TIFF's pages. */
export const isStill: Signature = (head) => (pictureKind(head) ?? "TIFF") !== "TIFF";

function hasAt(head: Uint8Array, offset: number, text: string): boolean {
  for (let index = 0; index < text.length; index++) {
    if (head[offset + index] !== text.charCodeAt(index)) return false;
  }
  return true;
}

function latin(bytes: Uint8Array, length: number): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}
