/** `deno task bench [PART...]` prints the tables of docs/performance.md. It needs Linux. */
import { cpus } from "node:os";
import { join } from "node:path";
import { bundle } from "../support/bundle.ts";
import { broadly, Connection } from "../support/client.ts";
import { archives } from "./archives.ts";
import { calls } from "./calls.ts";
import { converting } from "./converting.ts";
import { DATA } from "./data.ts";
import { documents } from "./documents.ts";
import { living, organising, scanning } from "./growth.ts";
import { indexing } from "./indexing.ts";
import { invoices } from "./invoices.ts";
import { launching } from "./launching.ts";
import { ocr } from "./ocr.ts";
import { pageTables } from "./page_tables.ts";
import { onPdfs, onSource } from "./peers.ts";
import type { Launch } from "./race.ts";
import { ranking } from "./ranking.ts";
import { recall } from "./recall.ts";
import { scannedPdfs } from "./scanned_pdfs.ts";
import { similar } from "./similar.ts";
import { statements } from "./statements.ts";
import { tables } from "./tables.ts";

const PARTS = {
  launching,
  calls,
  source: onSource,
  pdfs: onPdfs,
  recall,
  archives,
  ranking,
  indexing,
  scanning,
  organising,
  similar,
  living,
  tables,
  "page-tables": pageTables,
  statements,
  invoices,
  ocr,
  converting,
  documents,
  "scanned-pdfs": scannedPdfs,
};

const unknown = Deno.args.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(", ")}`);
  Deno.exit(2);
}
const main = await bundle(join(DATA, "bundle"));
const launch: Launch = (...args) =>
  Connection.open({ ...broadly(main, args), env: { XDG_CACHE_HOME: join(DATA, "cache") } });
console.log(`Deno ${Deno.version.deno}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const [name, part] of Object.entries(PARTS)) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) await part(launch);
}
