/** Totalling a large table, beside the `sqlite3` program. */
import { equal, match } from "node:assert/strict";
import { join } from "node:path";
import { seeded } from "../support/random.ts";
import { zip } from "../support/zip.ts";
import { emptyCache, made } from "./data.ts";
import { heading, median, megabytes, output, row, spread, timed } from "./measure.ts";
import type { Launch } from "./peers.ts";

const ROUNDS = 3;
const HEADER = ["Date", "Description", "Category", "Amount", "Balance"];
const TOTAL = "SELECT sum(Amount) FROM t";
const SECOND = "SELECT sum(Amount) FROM t WHERE Category = 'Food' AND Date >= '2020'";
/** A Worker ends after 10 idle seconds. */
const IDLE_MS = 11_000;

function* transactions(count: number): Generator<string[]> {
  const random = seeded(15);
  const pick = (words: string[]): string => words[Math.floor(random() * words.length)]!;
  let balance = 0;
  for (let index = 0; index < count; index++) {
    const cents = Math.floor(random() * 200_000) - 100_000;
    balance += cents;
    yield [
      new Date(Date.UTC(2015, 0, 1 + Math.floor(index / count * 3650))).toISOString().slice(0, 10),
      `${pick(["Card payment", "Transfer", "Café Central", "Direct debit"])} ${
        Math.floor(random() * 1e6)
      }`,
      pick(["Food", "Rent", "Travel", "Health", "Leisure", "Other"]),
      (cents / 100).toFixed(2),
      (balance / 100).toFixed(2),
    ];
  }
}

function csv(count: number): Promise<string> {
  return made(`table-${count}`, (folder) => {
    const lines = Array.from(transactions(count), (cells) => cells.join());
    Deno.writeTextFileSync(join(folder, "a.csv"), `${HEADER.join()}\n${lines.join("\n")}\n`);
  });
}

/** As Excel saves one: shared strings, and dates as numbers with a style. */
function xlsx(count: number): Promise<string> {
  return made(`workbook-${count}`, (folder) => {
    const strings = new Map<string, number>();
    const cellOf = (text: string, address: string): string => {
      if (/^[-\d]+\.\d+$/.test(text)) return `<c r="${address}"><v>${text}</v></c>`;
      if (/^\d/.test(text)) {
        return `<c r="${address}" s="1"><v>${Date.parse(text) / 864e5 + 25_569}</v></c>`;
      }
      if (!strings.has(text)) strings.set(text, strings.size);
      return `<c r="${address}" t="s"><v>${strings.get(text)}</v></c>`;
    };
    const rows = [HEADER, ...transactions(count)].map((cells, index) => {
      const xml = cells.map((text, column) => cellOf(text, `${"ABCDE"[column]}${index + 1}`));
      return `<row r="${index + 1}">${xml.join("")}</row>`;
    });
    const texts = [...strings.keys()].map((text) => `<si><t>${text}</t></si>`);
    const parts = {
      "xl/workbook.xml": '<workbook><sheets><sheet name="Data" sheetId="1"/></sheets></workbook>',
      "xl/styles.xml":
        '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
      "xl/sharedStrings.xml": `<sst>${texts.join("")}</sst>`,
      "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
    };
    Deno.writeFileSync(join(folder, "a.xlsx"), zip(parts));
  });
}

interface Round {
  first: number;
  second: number;
  total: string;
  peak: number;
}

/** Two questions to a new server with an empty cache. */
async function askTwice(launch: Launch, folder: string, path: string, pause = 0): Promise<Round> {
  emptyCache();
  await using server = await launch(folder);
  const [first, reply] = await timed(() => server.ask("query_table", { path, sql: TOTAL }));
  await new Promise((resolve) => setTimeout(resolve, pause));
  const [second] = await timed(() => server.ask("query_table", { path, sql: SECOND }));
  return { first, second, total: reply.split("\n")[1]!, peak: megabytes(server.pid) };
}

function report(job: string, rounds: Round[], peerTimes: number[] = []): void {
  const [first, second] = [rounds.map(({ first }) => first), rounds.map(({ second }) => second)];
  const ratio = (a: number[], b: number[]): string => `${(median(a) / median(b)).toPrecision(2)}x`;
  const peer = peerTimes.length > 0 ? [spread(peerTimes), ratio(first, peerTimes)] : ["", ""];
  const peak = Math.max(...rounds.map(({ peak }) => peak));
  row(job, spread(first), ...peer, spread(second), ratio(second, first), `${peak} MB`);
}

export async function tables(launch: Launch): Promise<void> {
  heading(
    "Table",
    "First query",
    "sqlite3",
    "Ratio",
    "Second query",
    "Of the first",
    "Peak memory",
  );
  for (const count of [50_000, 500_000, 2_000_000]) {
    const folder = await csv(count);
    const rounds: Round[] = [];
    const peerTimes: number[] = [];
    for (let round = 0; round < (count > 500_000 ? 1 : ROUNDS); round++) {
      rounds.push(await askTwice(launch, folder, "a.csv"));
      const load = `.import --csv "${join(folder, "a.csv")}" t`;
      const [time, total] = await timed(() => output("sqlite3", ":memory:", load, TOTAL));
      equal(Number(rounds.at(-1)!.total).toFixed(2), Number(total).toFixed(2));
      peerTimes.push(time);
    }
    report(`CSV, ${count} rows`, rounds, peerTimes);
  }
  report("CSV, 500000 rows, asked again once idle", [
    await askTwice(launch, await csv(500_000), "a.csv", IDLE_MS),
  ]);
  const workbook = await xlsx(200_000);
  const rounds: Round[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(await askTwice(launch, workbook, "a.xlsx"));
  }
  report("XLSX, 200000 rows", rounds);

  await using server = await launch(await csv(5_000_000));
  const [time, { text }] = await timed(() =>
    server.call("query_table", { path: "a.csv", sql: TOTAL })
  );
  match(text, /over the limit/);
  row(
    "CSV, 5000000 rows",
    `refused in ${spread([time])}`,
    "",
    "",
    "",
    "",
    `${megabytes(server.pid)} MB`,
  );
}
