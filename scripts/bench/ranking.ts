/** How often a question's own paragraph comes first, on public question sets in SQuAD's layout. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { PROJECT } from "../support/project.ts";
import { made } from "./data.ts";
import { heading, row } from "./measure.ts";
import type { Launch } from "./race.ts";

const SETS = Deno.env.get("FILECLERK_QUESTIONS") ?? join(PROJECT, "..", "shared", "questions");

interface Paragraph {
  context: string;
  qas: { question: string }[];
}

export async function ranking(launch: Launch): Promise<void> {
  if (!existsSync(SETS)) return console.log("\nSkipped ranking: set FILECLERK_QUESTIONS.");
  heading("Set", "Files", "Questions", "Own file first", "Among the first ten");
  for (const { name } of Deno.readDirSync(SETS)) {
    if (name.endsWith(".json")) await setRow(launch, join(SETS, name));
  }
}

async function setRow(launch: Launch, file: string): Promise<void> {
  const { data }: { data: { paragraphs: Paragraph[] }[] } = JSON.parse(Deno.readTextFileSync(file));
  const paragraphs = data.flatMap(({ paragraphs }) => paragraphs);
  const texts = [...new Set(paragraphs.map(({ context }) => context))];
  const path = await made(`questions-${basename(file)}`, (folder) => {
    for (const [number, text] of texts.entries()) {
      Deno.writeTextFileSync(join(folder, nameOf(number)), text);
    }
  });
  await using server = await launch(path);
  const ranks: number[] = [];
  for (const { context, qas } of paragraphs) {
    for (const { question: query } of qas) {
      const reply = await server.ask("find_documents", { path, query });
      const names = Array.from(reply.matchAll(/^\d+\. (\S+)/gm), ([, name]) => name);
      ranks.push(names.indexOf(nameOf(texts.indexOf(context))));
    }
  }
  const percent = (isRight: (rank: number) => boolean): string =>
    `${(ranks.filter(isRight).length / ranks.length * 100).toFixed(1)}%`;
  const first = percent((rank) => rank === 0);
  row(basename(file), texts.length, ranks.length, first, percent((rank) => rank >= 0));
}

/** A name with no word or number in it. */
function nameOf(number: number): string {
  return `zq${String(number).replace(/\d/g, (digit) => "bcdfghjklm"[Number(digit)]!)}.txt`;
}
