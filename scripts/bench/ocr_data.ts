/** Pictures for the benchmark of text recognition, with the words that are in them. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { emptyFolder, PROJECT } from "../support/project.ts";
import { DATA } from "./data.ts";
import { output } from "./measure.ts";

export interface Sample {
  name: string;
  text: string;
  /** As tesseract calls it. */
  language: string;
}

export interface Pictures {
  folder: string;
  samples: Sample[];
}

const MANUALS: [language: string, path: string, pages: number[]][] = [
  ["spa", "/usr/share/debian-reference/debian-reference.es.pdf", [60, 110, 160]],
  ["spa", "/usr/share/doc/maint-guide-es/maint-guide.es.pdf", [15, 30, 45]],
  ["por", "/usr/share/debian-reference/debian-reference.pt.pdf", [70, 120, 170]],
  ["por", "/usr/share/doc/debian/FAQ/debian-faq.pt.pdf.gz", [20, 35, 50]],
  ["eng", "/usr/share/debian-reference/debian-reference.en.pdf", [50, 80, 130, 150, 190, 210]],
];
const RECEIPTS = resolve(PROJECT, Deno.env.get("FILECLERK_RECEIPTS") ?? "../shared/receipts");
const PHOTOS = "/usr/share/backgrounds/mate/nature";

async function scratch(name: string): Promise<string> {
  const folder = join(DATA, "ocr", name);
  await emptyFolder(folder);
  return folder;
}

/** Pages of manuals at 200 dpi, turned clockwise by each of `degrees` in turn. */
export async function manuals(...degrees: number[]): Promise<Pictures> {
  const folder = await scratch(`manuals-${degrees.join("-")}`);
  const pdf = join(DATA, "ocr", "manual.pdf");
  const samples: Sample[] = [];
  for (const [language, path, pages] of MANUALS) {
    const stored = await Deno.readFile(path);
    await Deno.writeFile(pdf, path.endsWith(".gz") ? gunzipSync(stored) : stored);
    for (const page of pages) {
      const range = ["-f", `${page}`, "-l", `${page}`, pdf];
      const stem = join(folder, `${samples.length}`);
      await output("pdftoppm", "-r", "200", "-gray", "-jpeg", "-singlefile", ...range, stem);
      const turn = degrees[samples.length % degrees.length];
      if (turn) await output("mogrify", "-rotate", `${turn}`, `${stem}.jpg`);
      const text = await output("pdftotext", ...range, "-");
      samples.push({ name: `${samples.length}.jpg`, text, language });
    }
  }
  return { folder, samples };
}

/** Each `N.jpg` has an `N.csv`, whose lines are eight coordinates and then a text. */
export function receipts(): Pictures | undefined {
  if (!existsSync(RECEIPTS)) return undefined;
  const names = [...Deno.readDirSync(RECEIPTS)].map(({ name }) => name);
  const samples = names.filter((name) => name.endsWith(".jpg")).map((name) => {
    const labels = Deno.readTextFileSync(join(RECEIPTS, name.replace(/jpg$/, "csv")));
    return { name, text: labels.replace(/^(-?\d+,){8}/gm, ""), language: "eng" };
  });
  return { folder: RECEIPTS, samples };
}

/** Photos of nature, enlarged to 12 megapixels with a sensor's noise. None has a thumbnail. */
export async function photos(copies: number): Promise<{ folder: string; count: number }> {
  const folder = await scratch("photos");
  const enlarge = "-strip -resize 4000x3000! -attenuate 0.3 +noise gaussian -quality 88".split(" ");
  let count = 0;
  for (const { name } of Deno.readDirSync(PHOTOS)) {
    const enlarged = join(DATA, "ocr", name);
    if (!existsSync(enlarged)) {
      await output("convert", join(PHOTOS, name), ...enlarge, "-sampling-factor", "2x2", enlarged);
    }
    for (let copy = 0; copy < copies; copy++) {
      const path = join(folder, `${count++}.jpg`);
      await Deno.copyFile(enlarged, path);
      // So that no two are the same file.
      await Deno.writeTextFile(path, path, { append: true });
    }
  }
  return { folder, count };
}
