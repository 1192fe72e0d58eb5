import { UNREAD } from "../content/unread.ts";

/** Why some or all of a file that could be opened was not searched. */
export const UNSEARCHED = {
  ...UNREAD,
  onlyAsWritten: "in part: web pages too large to lay out were searched only as their source",
  unfinished: "in part: time ran out",
  assumedEncoding: "not UTF-8, so read as Windows-1252, which lacks letters of the query",
} as const;
