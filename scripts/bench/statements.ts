/** How many bank statements are read exactly, and how fast a folder of them is totalled. */
import { join } from "node:path";
import { addMonths } from "../../lib/math/calendar.ts";
import type { Connection } from "../support/client.ts";
import { scan } from "../support/papers/sheet.ts";
import { STATEMENT_LAYOUTS } from "../support/papers/statement_layouts.ts";
import { makeStatement } from "../support/papers/statements.ts";
import { seeded } from "../support/random.ts";
import { emptyCache, made } from "./data.ts";
import { heading, row } from "./measure.ts";
import { copyInto, findPublic, raceSearch, readTruth, select } from "./papers.ts";
import type { Launch } from "./race.ts";
import { smallDocuments } from "./small_documents.ts";

/** Nothing was tuned with the seeds from here on. */
const FIRST_SEED = 30_000;

interface Expected {
  file: string;
  fits(rows: { date: string; cents: number }[]): boolean;
}

export async function statements(launch: Launch): Promise<void> {
  emptyCache();
  heading("Statements", "Files", "Exact", "Wrong, yet called balanced");
  const report = async (name: string, folder: string, expected: Expected[]): Promise<void> => {
    await using server = await launch("--read-only", folder);
    row(name, expected.length, ...await judge(server, expected));
  };
  const pdfs = findPublic("statements");
  if (pdfs) await report("Public PDFs", pdfs, listPublic(pdfs));
  const exports = findPublic("bank-exports");
  if (exports) await report("Public exports", exports, readTruth(exports).map(expectSum));
  for (
    const [name, rounds, dpi] of [["Seeded PDFs", 5, 0], [
      "Seeded, scanned at 200 dpi",
      2,
      200,
    ]] as const
  ) {
    const folder = await drawSeeded(rounds * STATEMENT_LAYOUTS.length, dpi);
    await report(name, folder, listPublic(folder));
  }
  await raceSearch(launch, "120 statements among 2,000 other files", await drawDecade(), [
    "SELECT sum(amount) FROM transactions",
    "SELECT strftime('%Y', date), sum(amount) FROM transactions WHERE amount < 0 GROUP BY 1",
  ]);
}

async function judge(server: Connection, expected: Expected[]): Promise<[number, number]> {
  let [exact, misleading] = [0, 0];
  for (const { file, fits } of expected) {
    const found = await select(server, file, "SELECT date, amount FROM transactions");
    const statuses = await select(server, file, "SELECT status FROM statements");
    const rows = found.map(([date, amount]) => ({ date: date!, cents: Number(amount) * 100 }));
    if (fits(rows)) exact++;
    else console.error(`Not exact: ${file} (${statuses})`);
    const hasAmounts = fits(rows.map(({ cents }) => ({ date: "", cents })));
    if (!hasAmounts && statuses.length > 0 && statuses.every(([status]) => status === "balanced")) {
      misleading++;
    }
  }
  return [exact, misleading];
}

/** Each `NAME.pdf` has a `NAME.truth.json`. A row with an empty date is judged by its amount. */
function listPublic(folder: string): Expected[] {
  const files = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) =>
    name.endsWith(".pdf")
  );
  return files.map((file) => {
    const { rows: truth }: { rows: { date: string; amount: number }[] } = JSON.parse(
      Deno.readTextFileSync(join(folder, file.replace(/pdf$/, "truth.json"))),
    );
    const fits: Expected["fits"] = (rows) => {
      const spell = (date: string, cents: number): string =>
        `${rows[0]?.date && date} ${Math.round(cents)}`;
      const wanted = truth.map(({ date, amount }) => spell(date, amount * 100));
      return rows.map(({ date, cents }) => spell(date, cents)).sort().join() ===
        wanted.sort().join();
    };
    return { file, fits };
  });
}

function expectSum({ file, rows: count, sum }: Record<string, string>): Expected {
  const fits: Expected["fits"] = (rows) =>
    rows.length === Number(count) &&
    Math.abs(rows.reduce((all, { cents }) => all + cents, 0) - Number(sum) * 100) < 0.01;
  return { file: file!, fits };
}

function drawSeeded(count: number, dpi: number): Promise<string> {
  return made(`statements-${count}-${dpi}`, async (folder) => {
    for (let index = 0; index < count; index++) {
      const layout = STATEMENT_LAYOUTS[index % STATEMENT_LAYOUTS.length]!;
      const { pdf, rows } = await makeStatement(
        layout,
        FIRST_SEED + index + Math.floor(index / STATEMENT_LAYOUTS.length),
      );
      const truth = { rows: rows.map(({ date, cents }) => ({ date, amount: cents / 100 })) };
      Deno.writeFileSync(
        join(folder, `${index}.pdf`),
        dpi ? await scan(pdf, dpi, seeded(index)) : pdf,
      );
      Deno.writeTextFileSync(join(folder, `${index}.truth.json`), JSON.stringify(truth));
    }
  });
}

function drawDecade(): Promise<string> {
  return made("statements-decade", async (folder) => {
    copyInto(folder, await smallDocuments(2000));
    for (let index = 0; index < 120; index++) {
      const month = addMonths("2016-01-01", index);
      const { pdf } = await makeStatement(
        STATEMENT_LAYOUTS[index % 4 * 9]!,
        FIRST_SEED + index,
        month,
      );
      Deno.writeFileSync(join(folder, `${month}.pdf`), pdf);
    }
  });
}
