/** Why some or all of a file that could be opened was not searched. */
export const UNSEARCHED = {
  unfinished: "in part: time ran out",
  scanned: "scanned, with no text",
  partlyScanned: "in part: some pages are scanned, with no text",
  waiting: "in whole or in part: their text has not been recognised yet",
  assumedEncoding: "not UTF-8, so read as Windows-1252, which lacks letters of the query",
} as const;
