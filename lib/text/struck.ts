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

/** Wraps a struck piece in noncharacters, for text that goes through other steps before it is marked. */
export function encloseStruck(text: string): string {
  return `\ufdd0${text}\ufdd1`;
}

/** The pieces of a text, of which every second one was enclosed. */
export function splitStruck(text: string): string[] {
  return text.split(/\ufdd0([^\ufdd0\ufdd1]*)\ufdd1/);
}

/** Marks the pieces that were enclosed. Those with only spaces between them share their marks. */
export function settleStruck(text: string): string {
  if (!/[\ufdd0\ufdd1]/.test(text)) return text;
  const pieces = splitStruck(text.replace(/\ufdd1( *)\ufdd0/g, "$1"));
  const marked = pieces.map((piece, index) => index % 2 === 1 ? markStruck(piece) : piece);
  return marked.join("").replace(/[\ufdd0\ufdd1]/g, "");
}
