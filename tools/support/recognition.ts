import type { Context } from "../../lib/app/tool.ts";
import { count, formatDuration } from "../../lib/base/words.ts";
import { RECOGNISED_MARK } from "../../lib/content/document.ts";
import type { Backlog } from "../../lib/recognition/queue.ts";

export const RECOGNISED_NOTE =
  `${RECOGNISED_MARK} marks text recognised in a picture: digits may be misread.`;

/** Says what still waits for recognition and how to get it, or nothing if nothing does. */
export function backlogNote({ pages, pictures, seconds }: Backlog, context: Context): string {
  const left = [
    pages > 0 && count(pages, "scanned page"),
    pictures > 0 && count(pictures, "picture"),
  ]
    .filter(Boolean).join(" and ");
  if (left === "") return "";
  const time = formatDuration(seconds);
  return `NOT READ YET: ${left}, about ${time} of text recognition. ${adviceFor(context)}`;
}

function adviceFor({ isTerminal, recognition }: Context): string {
  if (!recognition.outlivesCall) {
    return "With --no-cache it ends with the call: ask about fewer files.";
  }
  if (isTerminal) return "To do it all, run: fileclerk index FOLDER";
  return "It goes on in the background; the same call again gives the rest.";
}
