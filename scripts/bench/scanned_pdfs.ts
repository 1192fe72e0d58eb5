/** Shrinking a scan beside Ghostscript, and making it searchable beside OCRmyPDF. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { made } from "./data.ts";
import { heading, median, megabytes, output, row, spread, timed } from "./measure.ts";
import type { Launch } from "./race.ts";

const MANUAL = "/usr/share/debian-reference/debian-reference.es.pdf";
const GHOSTSCRIPT = "gs -q -sDEVICE=pdfwrite -dPDFSETTINGS=/ebook -o theirs.pdf 50.pdf";
const OCRMYPDF = "ocrmypdf -q -l spa --rotate-pages --output-type pdf -O0 50.pdf theirs.pdf";

/** Pages of a manual as a colour scanner gives them: 300 dpi, off-white, grainy and a little crooked. */
const MAKE_SCANS = `pdftoppm -r 300 -f 40 -l 89 ${MANUAL} page && /usr/bin/python3 - <<'END'
import glob, random
from PIL import Image, ImageChops, ImageFilter
random.seed(1)
def scan(name):
    page = Image.open(name).rotate(random.uniform(-0.6, 0.6), Image.BILINEAR, fillcolor="white")
    paper = Image.new("RGB", page.size, (246, 243, 236))
    grain = Image.effect_noise(page.size, 4).convert("RGB")
    lit = ImageChops.multiply(page.filter(ImageFilter.GaussianBlur(0.7)), paper)
    return ImageChops.add(lit, grain, offset=-128)
for at, name in enumerate(sorted(glob.glob("page-*.ppm"))):
    scan(name).save("50.pdf", resolution=300, quality=75, append=at > 0)
# Twin pictures would be stored once, so each copy gets another density in its JPEGs' headers.
header = lambda n: b"JFIF" + bytes([0, 1, 1, 0, 0, n, 0, n])
for n in range(1, 11):
    open(f"copy-{n}.pdf", "wb").write(open("50.pdf", "rb").read().replace(header(1), header(n)))
END
rm page-*.ppm && qpdf --empty --pages copy-*.pdf -- 500.pdf && rm copy-*.pdf`;

export async function scannedPdfs(launch: Launch): Promise<void> {
  const root = await made("scanned-pdfs", async (folder) => void await shell(folder, MAKE_SCANS));
  const sizeOf = (name: string): number => Deno.statSync(join(root, name)).size;

  /** A new server, with the preview's work and the confirmation's both on the clock. */
  async function convert(path: string, options: object): Promise<{ time: number; peak: number }> {
    for (const name of ["ours.pdf", ".fileclerk"]) {
      rmSync(join(root, name), { recursive: true, force: true });
    }
    await using server = await launch(root);
    const [time] = await timed(async () => {
      const request = { inputs: [{ path }], to: "ours.pdf", ...options, confirm: true };
      let reply = await server.ask("convert_files", request);
      const plan_id = /^Not finished.*plan_id: "(\w+)"/.exec(reply)?.[1];
      while (reply.startsWith("Not finished")) {
        reply = await server.ask("convert_files", { plan_id });
      }
    });
    return { time, peak: megabytes(server.pid) };
  }

  async function compare(
    command: string,
    ask: (copies: number) => object,
    read: Reader,
    rounds = 1,
  ): Promise<void> {
    const [ours, theirs]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      theirs.push((await timed(() => shell(root, command)))[0]);
      ours.push((await convert("50.pdf", ask(1))).time);
    }
    const outcomes = [];
    for (const name of ["ours.pdf", "theirs.pdf"]) {
      outcomes.push(
        `${sizeOf(name)} bytes, ${await countRightWords(await read(root, name))} words`,
      );
    }
    const ratio = (median(ours) / median(theirs)).toPrecision(2);
    const long = await convert("500.pdf", ask(10));
    const at500 = `${Math.round(long.time / 1000)} s, ${long.peak} MB`;
    row(command.split(" ")[0]!, spread(ours), spread(theirs), `${ratio}x`, ...outcomes, at500);
  }

  heading("Peer", "FileClerk", "Its time", "Ratio", "Our result", "Its result", "500 pages");
  await compare(
    GHOSTSCRIPT,
    (copies) => ({ max_size: `${sizeOf("theirs.pdf") * copies}B` }),
    recognise,
    5,
  );
  await compare(
    OCRMYPDF,
    () => ({ searchable: true }),
    (folder, name) => shell(folder, `pdftotext ${name} -`),
  );
}

type Reader = (folder: string, name: string) => Promise<string>;

function shell(folder: string, command: string): Promise<string> {
  return output("sh", "-c", `cd "$0" && ${command}`, folder);
}

function recognise(folder: string, name: string): Promise<string> {
  const read = "OMP_THREAD_LIMIT=1 xargs -P2 -I{} tesseract {} {} -l spa";
  return shell(
    folder,
    `pdftoppm -r 200 -gray ${name} seen && ls seen-* | ${read}; cat seen-*.txt; rm seen-*`,
  );
}

/** Those of the manual's own words that a text has, each as often as the manual does at most. */
async function countRightWords(text: string): Promise<number> {
  const tally = (all: string): Map<string, string[]> =>
    Map.groupBy(all.match(/[\p{L}\d]+/gu) ?? [], String);
  const found = tally(text);
  const truth = tally(await output("pdftotext", "-f", "40", "-l", "89", MANUAL, "-"));
  return [...truth].reduce(
    (sum, [word, { length }]) => sum + Math.min(length, found.get(word)?.length ?? 0),
    0,
  );
}
