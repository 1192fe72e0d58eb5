/** What a file's name alone tells. */
import { categoryOf, extensionOf } from "./categories.ts";

export const MAX_NAME_BYTES = 255;
/** Google Takeout cuts a name to this many characters before `.json`. */
export const TAKEOUT_NAME_CHARS = 46;

/** The length of a name as file systems count it. */
export function nameBytes(name: string): number {
  return new TextEncoder().encode(name).length;
}

/** Whether a browser or a torrent client is, or was, still writing this file. */
export function isUnfinishedDownload(name: string): boolean {
  return /\.(crdownload|part|partial|download|opdownload|!ut|!qb)$/i.test(name);
}

const LEFTOVER_NAMES = [
  /\.(te?mp|bak\d*|backup|bk[kp]?|old|orig|sw[op]|wbk|xlk|asd)$|^~|~$/i,
  /(\.(te?mp|old|orig)|[._ -](bak|backup))\d*\.\w+$/i,
  /^(backup of|autorecovery save of|copia de seguridad de|c(ó|o\u0301)pia de seguran\S+ de) /i,
  // What Excel saves to before it renames, and macOS' name for the same.
  /^[\dA-F]{8}$|\.sb-[\da-f]{8}-\w{6}$/,
];

/** Whether a name is that of a program's temporary or backup copy, which nobody opens. */
export function isLeftoverName(name: string): boolean {
  return isUnfinishedDownload(name) || LEFTOVER_NAMES.some((shape) => shape.test(name));
}

/** Whether a file manager leaves this file in a folder that it has merely shown. */
export function isLitter(name: string): boolean {
  return /^(\.DS_Store|Thumbs\.db)$/i.test(name);
}

/** Whether a name has the mark that a browser or a file manager gives to a second copy. */
export function isCopyName(name: string): boolean {
  return /(\(\d{1,3}\)|[ _(-](copy|copia|c(ó|o\u0301)pia)( \d+)?\)?)(\.tar)?(\.\w+)?$|^(copy of|c(o|ó|o\u0301)pia de) /i
    .test(name);
}

/** A name's stem and its ending, which for `x.tar.gz` has two parts. */
export function splitName(name: string): [stem: string, ending: string] {
  const ending = /(?<=.)(\.tar)?\.[^.\s]{1,16}$/is.exec(name)?.[0] ?? "";
  return [name.slice(0, name.length - ending.length), ending];
}

/** What follows the stem in a companion's name. Google Takeout cuts a long stem short in its records. */
export function findEnding(name: string, stem: string): string {
  const isCut = stem.length > TAKEOUT_NAME_CHARS && name.endsWith(".json") &&
    !name.startsWith(stem);
  return name.slice(isCut ? TAKEOUT_NAME_CHARS : stem.length);
}

/** Whether a name promises a document that is not plain text. */
export function hasDocumentName(name: string): boolean {
  return /\.(pdf|doc[xm]?|xls[xmb]?|pp[ts]x?|od[tsp]|epub|vsdx)$/i.test(name);
}

/** Whether a name promises a file that is there only to hold others. */
export function hasArchiveName(name: string): boolean {
  return /\.(zip|7z|rar|tar|t[gbx]z|tbz2|gz|bz2|xz|mbox)$/i.test(name);
}

/** Whether a name is that of one part of an archive, which cannot be read without the others. */
export function hasPartName(name: string): boolean {
  return /\.((7z|zip|rar|tar(\.\w+)?)\.\d{3}|[zr]0\d|part\d+\.rar)$/i.test(name);
}

/** Whether a name promises an archive, or a message that may have attachments. */
export function hasContainerName(name: string): boolean {
  return hasArchiveName(name) || /\.(eml|msg)$/i.test(name);
}

/** What follows the last `/` of a path. */
export function lastName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`, and none for an empty path. */
export function pathsTo(path: string): string[] {
  const names = path === "" ? [] : path.split("/");
  return names.map((_, last) => names.slice(0, last + 1).join("/"));
}

/** Whether a path ends in what Office, LibreOffice or macOS leaves beside a real file. */
export function isByproduct(path: string): boolean {
  return /(^|\/)(~\$|\.~lock\.|\._)[^/]*$/.test(path);
}

/** Whether a name promises nothing but tables. */
export function hasTableName(name: string): boolean {
  return /\.(csv|tsv|txt|xls[xmb]?|ods)(\.gz)?$/i.test(name);
}

/** Whether a name promises a picture that can be decoded. */
export function hasPictureName(name: string): boolean {
  return /\.(jpe?g|jfif|png|webp|gif|bmp|tiff?|hei[cf]|avif)$/i.test(name);
}

const OTHER_SPELLINGS: Record<string, string> = {
  jpeg: "jpg",
  jfif: "jpg",
  tiff: "tif",
  heif: "heic",
  mpeg: "mpg",
  m4v: "mp4",
  tgz: "gz",
};

/** Whether a new name's extension claims what only converting the file could make true. */
export function promisesAnotherFormat(name: string, newName: string): boolean {
  const names = [name, newName];
  const [before, after] = names.map(extensionOf).map((one) => OTHER_SPELLINGS[one] ?? one);
  const isBinary = (one: string): boolean =>
    hasDocumentName(one) || ["Images", "Videos", "Audio", "Archives"].includes(categoryOf(one));
  return before !== after && names.some(isBinary) &&
    names.every((one) => categoryOf(one) !== "Other");
}

/** Whether a name promises a format that text can never be. Endings that may be either are not here. */
export function hasBinaryName(name: string): boolean {
  const media = /\.(mp[34]|m4[av]|mov|avi|mkv|webm|wm[av]|wav|flac|aac|ogg|opus|ico|psd)$/i;
  const others = /\.(pages|numbers|mobi|exe|msi|dll|dmg|apk|iso|jar|ttf|otf|woff2?|sqlite3?|zst)$/i;
  const isPacked = hasArchiveName(name) && !/\.mbox$/i.test(name);
  return isPacked || hasDocumentName(name) || hasPictureName(name) || media.test(name) ||
    others.test(name);
}
