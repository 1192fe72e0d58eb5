/** What the parts on tables, statements and invoices share. */
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Connection } from "../support/client.ts";
import { PROJECT } from "../support/project.ts";
import { emptyCache } from "./data.ts";
import { heading, median, megabytes, row, spread, timed } from "./measure.ts";
import type { Launch } from "./race.ts";

const PAPERS = resolve(PROJECT, Deno.env.get("FILECLERK_PAPER") ?? "../shared/paper");
const ROUNDS = 3;

/** A folder of public files with their truth, if they are at hand. */
export function findPublic(name: string): string | undefined {
  if (existsSync(join(PAPERS, name))) return join(PAPERS, name);
  console.log(`\nSkipped: FILECLERK_PAPER names no folder with "${name}".`);
}

export function readTruth(folder: string): Record<string, string>[] {
  const [header, ...rows] = Deno.readTextFileSync(join(folder, "truth.tsv")).trim().split("\n")
    .map((line) => line.split("\t"));
  return rows.map((cells) =>
    Object.fromEntries(header!.map((name, at) => [name, cells[at] ?? ""]))
  );
}

/** A query's rows, once nothing waits for recognition. */
export async function select(server: Connection, path: string, sql: string): Promise<string[][]> {
  const rows: string[][] = [];
  while (true) {
    const reply = await server.ask("query_table", { path, sql, offset: rows.length });
    if (reply.includes("NOT READ YET")) continue;
    const lines = reply.split("\n\n")[0]!.split("\n").slice(1);
    rows.push(...lines.filter((line) => !line.startsWith("[")).map((line) => line.split(" | ")));
    if (!lines.at(-1)?.startsWith("[Showing")) return rows;
  }
}

export function copyInto(folder: string, other: string): void {
  cpSync(other, join(folder, "other"), { recursive: true });
}

/** A new server's first query of a folder and its next, beside another's first search of it. */
export async function raceSearch(
  launch: Launch,
  job: string,
  folder: string,
  sqls: [string, string],
): Promise<void> {
  const times = { first: [] as number[], next: [] as number[], search: [] as number[] };
  let peak = 0;
  for (let round = 0; round < ROUNDS; round++) {
    emptyCache();
    {
      await using server = await launch(folder);
      times.first.push((await timed(() => select(server, folder, sqls[0])))[0]);
      times.next.push((await timed(() => select(server, folder, sqls[1])))[0]);
      peak = Math.max(peak, megabytes(server.pid));
    }
    emptyCache();
    await using server = await launch(folder);
    const search = { path: folder, query: "no such text" };
    times.search.push((await timed(() => server.ask("search_in_files", search)))[0]);
  }
  const ratio = (a: number[], b: number[]): string => `${(median(a) / median(b)).toPrecision(2)}x`;
  const { first, next, search } = times;
  heading(
    "Folder",
    "First query",
    "First search",
    "Ratio",
    "Next query, of the first",
    "Peak memory",
  );
  row(job, spread(first), spread(search), ratio(first, search), ratio(next, first), `${peak} MB`);
}
