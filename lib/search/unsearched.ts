import { UNREAD } from "../content/unread.ts";

/** Why some or all of a file that could be opened was not searched. */
export const UNSEARCHED = {
  ...UNREAD,
  unfinished: "in part: time ran out",
  assumedEncoding: "not UTF-8, so read as Windows-1252, which lacks letters of the query",
} as const;
