/** The index beside Recoll's, and how it grows. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Connection } from "../support/client.ts";
import { DATA, emptyCache } from "./data.ts";
import {
  heading,
  median,
  megabytes,
  numberIn,
  output,
  row,
  spread,
  timed,
  warm,
} from "./measure.ts";
import { type Launch, peer, race, raceHeading } from "./race.ts";
import { RARE_WORD, smallDocuments } from "./small_documents.ts";

const RECOLL = join(DATA, "recoll");
const DESCRIPTION = "cómo configurar los permisos de un archivo para el grupo de usuarios";

export async function indexing(launch: Launch): Promise<void> {
  await besideRecoll(launch);
  heading("Files", "First answer", "Ranked answer", "Exact search", "Index", "Peak");
  for (const count of [10_000, 100_000]) await growthRow(launch, count);
}

async function besideRecoll(launch: Launch): Promise<void> {
  const path = await smallDocuments(10_000);
  await warm(path);
  emptyCache();
  rmSync(RECOLL, { recursive: true, force: true });
  Deno.mkdirSync(RECOLL);
  Deno.writeTextFileSync(
    join(RECOLL, "recoll.conf"),
    `topdirs = ${path}\ndefaultcharset = UTF-8\n`,
  );
  await using server = await launch(path);
  const compare = (
    job: string,
    target: number,
    ours: () => Promise<number>,
    theirs: () => Promise<number>,
    rounds?: number,
  ): Promise<void> => {
    const recoll = peer("`recollindex`, `recollq`", target, theirs);
    return race(job, () => timed(ours), [recoll], () => megabytes(server.pid), rounds);
  };
  const rare = (): Promise<number> => recoll(RARE_WORD);
  raceHeading();
  await compare("First answer", 0.3, () => rank(server, path, RARE_WORD), rare, 1);
  // The two count other forms of the words differently, so each need only find some.
  await compare(
    "Ranked answer, up to date",
    0.25,
    () => rank(server, path, DESCRIPTION).then(Math.sign),
    () => recoll("-o", DESCRIPTION).then(Math.sign),
  );
  await compare("Exact search, up to date", 0.5, () => search(server, path, RARE_WORD), rare);
}

async function growthRow(launch: Launch, count: number): Promise<void> {
  const path = await smallDocuments(count);
  await warm(path);
  emptyCache();
  await using server = await launch(path);
  const [first] = await timed(() => rank(server, path, RARE_WORD));
  const ranked: number[] = [];
  const exact: number[] = [];
  for (let round = 0; round < 5; round++) {
    ranked.push((await timed(() => rank(server, path, DESCRIPTION)))[0]);
    exact.push((await timed(() => search(server, path, RARE_WORD)))[0]);
  }
  const { size } = Deno.statSync(join(DATA, "cache", "fileclerk", "index.sqlite"));
  const times = [first, median(ranked), median(exact)].map((time) => spread([time]));
  row(count, ...times, `${Math.round(size / 1e6)} MB`, `${megabytes(server.pid)} MB`);
}

/** Asks until the answer is whole. Gives the number of documents found. */
async function rank(server: Connection, path: string, query: string): Promise<number> {
  while (true) {
    const reply = await server.ask("find_documents", { path, query });
    if (!reply.includes("PARTIAL RESULT")) return numberIn(reply, /^Found (\d+)/);
  }
}

async function search(server: Connection, path: string, query: string): Promise<number> {
  return numberIn(await server.ask("search_in_files", { path, query }), /match(?:es)? in (\d+)/);
}

async function recoll(...query: string[]): Promise<number> {
  await output("recollindex", "-c", RECOLL);
  const results = await output("recollq", "-c", RECOLL, "-n", "10", "-A", ...query);
  return numberIn(results, /^(\d+) results/m);
}
