/** Text that is crossed out stays in sight, between Markdown's marks: `Rent is ~~950~~975`. */

export const STRUCK_MARK = "~~";

/** A stretch of text with one formatting. */
export interface Run {
  text: string;
  isStruck?: boolean;
}

/** Marks each line of a text as struck, and leaves the spaces at its ends outside. */
export function markStruck(text: string): string {
  return text.replace(/\S(?:.*\S)?/g, (words) => `${STRUCK_MARK}${words}${STRUCK_MARK}`);
}

/** The text of some runs. Struck neighbours share one pair of marks. */
export function joinRuns(runs: Iterable<Run>): string {
  let joined = "";
  let struck = "";
  for (const { text, isStruck } of runs) {
    if (isStruck) {
      struck += text;
    } else if (text !== "") {
      joined += struck === "" ? text : markStruck(struck) + text;
      struck = "";
    }
  }
  return joined + markStruck(struck);
}
