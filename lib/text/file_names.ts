/** What a file's name alone tells. */

/** Whether a browser or a torrent client is, or was, still writing this file. */
export function isUnfinishedDownload(name: string): boolean {
  return /\.(crdownload|part|partial|download|opdownload|!ut|!qb)$/i.test(name);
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
