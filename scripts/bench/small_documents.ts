/** Folders of small PDF, Word and text files, whose text is drawn from real manuals. */
import { join } from "node:path";
import { docx } from "../support/docx.ts";
import { pdf } from "../support/pdf.ts";
import { zip } from "../support/zip.ts";
import { made, manuals } from "./data.ts";
import { linesOf, output } from "./measure.ts";

const LINES_PER_FILE = 25;
const FILES_PER_FOLDER = 100;

/** A word that is in one file in a thousand, of every kind. */
export const RARE_WORD = "zarzaparrilla";

export type Files = Record<string, Uint8Array>;

export function smallDocuments(count: number): Promise<string> {
  return made(`small-${count}`, async (folder) => {
    const lines = await manualLines();
    for (let first = 0; first < count; first += FILES_PER_FOLDER) {
      const inner = join(folder, `${first / FILES_PER_FOLDER}`);
      Deno.mkdirSync(inner);
      for (const [name, bytes] of Object.entries(someFiles(lines, first))) {
        Deno.writeFileSync(join(inner, name), bytes);
      }
    }
  });
}

/** The same files, a folder to a ZIP and five of those to another ZIP. */
export function zippedDocuments(count: number): Promise<string> {
  return made(`zipped-${count}`, async (folder) => {
    const lines = await manualLines();
    for (let outer = 0; outer < count; outer += FILES_PER_FOLDER * 5) {
      const zips = [0, 1, 2, 3, 4].map((number) => {
        return [`${number}.zip`, zip(someFiles(lines, outer + number * FILES_PER_FOLDER))];
      });
      Deno.writeFileSync(join(folder, `${outer}.zip`), zip(Object.fromEntries(zips)));
    }
  });
}

export async function manualLines(): Promise<string[]> {
  const folder = await manuals();
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  const texts = await Promise.all(
    names.map((name) => output("pdftotext", join(folder, name), "-")),
  );
  return linesOf(texts.join("\n"))
    .map((line) => line.replace(/[^\p{L}\d.,]+|[^\0-\xff]/gu, " ").slice(0, 80).trim())
    .filter((line) => line.split(" ").length > 8);
}

function someFiles(lines: string[], first: number): Files {
  const files: Files = {};
  for (let number = first; number < first + FILES_PER_FOLDER; number++) {
    const start = number * 7919 % (lines.length - LINES_PER_FILE);
    const own = [`Documento ${number}`, ...lines.slice(start, start + LINES_PER_FILE)];
    if (number % 1000 === 0) own.push(RARE_WORD);
    if (number % 3 === 0) files[`${number}.pdf`] = pdf([own.join("\n")]);
    else if (number % 3 === 1) files[`${number}.docx`] = docx(own);
    else files[`${number}.txt`] = new TextEncoder().encode(own.join("\n"));
  }
  return files;
}
