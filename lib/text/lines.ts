/** Text with every kind of line end as LF. */
export function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** How many line ends there are in text. */
export function countLineEnds(text: string): number {
  let ends = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) ends++;
  return ends;
}

/** A row of a table, as every document shows one. */
export function printCells(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}
