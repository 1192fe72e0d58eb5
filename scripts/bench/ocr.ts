/** Text recognition beside Debian's tesseract, on the same pictures and cores. */
import { join } from "node:path";
import type { Connection } from "../support/client.ts";
import { emptyCache } from "./data.ts";
import {
  childrenProcessorMs,
  heading,
  megabytes,
  numberIn,
  processorMs,
  row,
  timed,
} from "./measure.ts";
import { manuals, photos, type Pictures, receipts, type Sample } from "./ocr_data.ts";
import type { Launch } from "./race.ts";
import { countFound, percent, wordsOf } from "./recall.ts";

interface Times {
  /** Processor time, and the time that passes with every core at work. */
  milliseconds: number;
  elapsed: number;
}

/** Its times are for each picture. */
interface Result extends Times {
  /** Of the words that are there. */
  share: number;
}

type Options = (sample: Sample) => string[];
const TOLD: Options = ({ language }) => ["-l", language];
const UNTOLD: Options = () => ["-l", "eng+spa+por", "--psm", "1"];

export async function ocr(launch: Launch): Promise<void> {
  const upright = await manuals(0);
  const sets: [string, Pictures | undefined, Record<string, Options>][] = [
    ["Manuals", upright, { "told the language": TOLD, "told nothing": UNTOLD }],
    ["The same, turned", await manuals(90, 180, 270), { "told nothing": UNTOLD }],
    ["Receipts", receipts(), { "told the language": TOLD }],
  ];
  heading(
    "Pictures",
    "Words",
    "A page",
    "Peak memory",
    "tesseract",
    "Words",
    "A page",
    "Ratio",
    "Elapsed",
  );
  let page = 0;
  for (const [title, pictures, peers] of sets) {
    if (!pictures) continue;
    const ours = await fileClerk(launch, pictures);
    page ||= ours.milliseconds;
    for (const [told, options] of Object.entries(peers)) {
      const theirs = await tesseract(pictures, options);
      const ratios = [ours.milliseconds / theirs.milliseconds, ours.elapsed / theirs.elapsed]
        .map((ratio) => `${ratio.toFixed(2)}x`);
      const name = `${title} (${pictures.samples.length})`;
      row(name, ...cellsOf(ours), `${ours.memory} MB`, told, ...cellsOf(theirs), ...ratios);
    }
  }
  await holidayPhotos(launch, page);
}

function cellsOf({ share, milliseconds }: Result): string[] {
  return [percent(share), `${(milliseconds / 1000).toFixed(2)} s`];
}

/** Searches a folder that the cache does not know, again and again until nothing waits. */
async function searchAll(server: Connection): Promise<Times & { reply: string }> {
  const before = processorMs(server.pid);
  const [elapsed, reply] = await timed(async () => {
    while (true) {
      const reply = await server.ask("search_in_files", { path: ".", query: "no such text" });
      if (!reply.includes("NOT READ YET")) return reply;
    }
  });
  return { milliseconds: processorMs(server.pid) - before, elapsed, reply };
}

async function fileClerk(
  launch: Launch,
  { folder, samples }: Pictures,
): Promise<Result & { memory: number }> {
  emptyCache();
  await using server = await launch(folder);
  const times = await searchAll(server);
  const texts = new Map<Sample, string>();
  for (const sample of samples) {
    const reply = await server.ask("read_file", { path: sample.name, as_text: true });
    texts.set(sample, reply.replace(/^[^]*?\n\n.*/, ""));
  }
  return { ...resultOf(texts, times), memory: megabytes(server.pid) };
}

/** One process for each core, each with one thread, which is how it gets through most pages. */
async function tesseract({ folder, samples }: Pictures, options: Options): Promise<Result> {
  const texts = new Map<Sample, string>();
  const left = samples.values();
  async function takeSamples(): Promise<void> {
    for (const sample of left) {
      const args = [join(folder, sample.name), "-", ...options(sample)];
      const env = { OMP_THREAD_LIMIT: "1" };
      const { stdout } = await new Deno.Command("tesseract", { args, env }).output();
      // pdftotext, too, joins a word that is split at the end of a line.
      texts.set(
        sample,
        new TextDecoder().decode(stdout).replace(/(?<=\p{Ll}{2})-\n(?=\p{Ll}{2})/gu, ""),
      );
    }
  }
  const before = childrenProcessorMs();
  const [elapsed] = await timed(() =>
    Promise.all(Array.from({ length: navigator.hardwareConcurrency }, takeSamples))
  );
  return resultOf(texts, { milliseconds: childrenProcessorMs() - before, elapsed });
}

function resultOf(texts: Map<Sample, string>, { milliseconds, elapsed }: Times): Result {
  let wanted = 0;
  let found = 0;
  for (const [sample, text] of texts) {
    const words = wordsOf(sample.text);
    wanted += words.length;
    found += countFound(words, text);
  }
  return {
    share: found / wanted,
    milliseconds: milliseconds / texts.size,
    elapsed: elapsed / texts.size,
  };
}

async function holidayPhotos(launch: Launch, pageMilliseconds: number): Promise<void> {
  const { folder, count } = await photos(15);
  await using server = await launch(folder);
  const { milliseconds, reply } = await searchAll(server);
  const { milliseconds: again } = await searchAll(server);
  const each = milliseconds / count;
  heading("Photos without text", "Passed over", "Each", "Of a page", "Each, in a later search");
  row(
    count,
    numberIn(reply, /seem to hold no text.*? \((\d+)\)/),
    `${Math.round(each)} ms`,
    `1/${Math.round(pageMilliseconds / each)}`,
    `${(again / count).toFixed(1)} ms`,
  );
}
