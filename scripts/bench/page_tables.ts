/** Finding the tables of the ICDAR 2013 competition's PDFs, beside pdfplumber. */
import { join } from "node:path";
import { DATA, emptyCache } from "./data.ts";
import { heading, median, output, row, spread, timed } from "./measure.ts";
import { findPublic } from "./papers.ts";
import type { Launch } from "./race.ts";

const ROUNDS = 3;
const PYTHON = Deno.env.get("FILECLERK_PDFPLUMBER") ?? "python3";
const PLUMBER = `
import json, os, sys, pdfplumber
for name in sys.argv[3:]:
    with pdfplumber.open(os.path.join(sys.argv[1], name)) as pdf:
        tables = [table for page in pdf.pages for table in page.extract_tables()]
    json.dump(tables, open(os.path.join(sys.argv[2], name[:-3] + "json"), "w"))`;

export async function pageTables(launch: Launch): Promise<void> {
  const folder = findPublic("tables");
  if (!folder) return;
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) =>
    name.endsWith(".pdf")
  );
  const [ours, theirs] = ["ours", "theirs"].map((name) => join(DATA, "found-tables", name)) as [
    string,
    string,
  ];
  for (const results of [ours, theirs]) Deno.mkdirSync(results, { recursive: true });
  const times = { ours: [] as number[], theirs: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    emptyCache();
    await using server = await launch("--read-only", folder);
    const [time] = await timed(async () => {
      for (const path of names) {
        const tables = listTables(
          await readWhole((offset) => server.ask("read_file", { path, offset, max_chars: 36_000 })),
        );
        Deno.writeTextFileSync(join(ours, path.replace(/pdf$/, "json")), JSON.stringify(tables));
      }
    });
    times.ours.push(time);
    times.theirs.push(
      (await timed(() => output(PYTHON, "-c", PLUMBER, folder, theirs, ...names)))[0],
    );
  }
  const score = async (results: string): Promise<string> =>
    JSON.parse(await output("python3", join(folder, "..", "score_tables.py"), folder, results)).f1;
  const ratio = `${(median(times.ours) / median(times.theirs)).toPrecision(2)}x`;
  heading("PDFs", "F1", "pdfplumber's", "Time", "pdfplumber's", "Ratio");
  row(
    names.length,
    await score(ours),
    await score(theirs),
    spread(times.ours),
    spread(times.theirs),
    ratio,
  );
}

async function readWhole(read: (offset: number) => Promise<string>): Promise<string> {
  let text = "";
  while (true) {
    const reply = await read(text.length);
    const [body, notice] = reply.slice(reply.indexOf("\n\n") + 2).split("\n\n[Truncated: ");
    text += body;
    if (!notice) return text;
  }
}

function listTables(text: string): string[][][] {
  return (text.match(/(^\| .*\|$\n?)+/gm) ?? []).map((table) =>
    table.trim().split("\n").map((line) =>
      line.split(/(?<!\\)\|/).slice(1, -1).map((cell) => cell.trim().replaceAll("\\|", "|"))
    )
  );
}
