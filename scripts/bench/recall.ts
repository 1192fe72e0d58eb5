/** How many of the words that pdftotext finds in the PDFs are in what read_file gives. */
import { join } from "node:path";
import { pdfs } from "./data.ts";
import { heading, output, row } from "./measure.ts";
import type { Launch } from "./peers.ts";

export const wordsOf = (text: string): string[] =>
  text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** How many of some words are in a text, each of whose words may answer for only one. */
export function countFound(words: string[], text: string): number {
  const unused = Map.groupBy(wordsOf(text), (word) => word);
  return words.filter((word) => unused.get(word)?.pop()).length;
}

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export async function recall(launch: Launch): Promise<void> {
  const folder = await pdfs();
  await using server = await launch(folder);
  const shares: number[] = [];
  let [wanted, found] = [0, 0];
  for (const { name: path } of Deno.readDirSync(folder)) {
    const reference = output("pdftotext", join(folder, path), "-");
    let text = "";
    for (let offset: string | undefined = "0"; offset;) {
      const reply = await server.ask("read_file", { path, offset, max_chars: 36_000 });
      text += reply.slice(reply.indexOf("\n\n") + 2).replace(/\n\n\[Truncated: [^]*$/, "");
      offset = /\n\[Truncated: .*offset: (\d+)\]/.exec(reply)?.[1];
    }
    const theirs = wordsOf(await reference);
    const recovered = countFound(theirs, text.replace(/^--- Page \d+ ---$/gm, ""));
    [wanted, found] = [wanted + theirs.length, found + recovered];
    shares.push(theirs.length === 0 ? 1 : recovered / theirs.length);
  }
  heading("PDFs", "pdftotext's words", "Recovered", "Files under 97%", "Worst file");
  row(
    shares.length,
    wanted,
    percent(found / wanted),
    shares.filter((share) => share < 0.97).length,
    percent(Math.min(...shares)),
  );
}
