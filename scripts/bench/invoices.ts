/** How many of invoices' fields are read right, and how fast a folder of them is totalled. */
import { join } from "node:path";
import { nameKey } from "../../lib/records/invoices/names.ts";
import { INVOICE_LAYOUTS } from "../support/papers/invoice_layouts.ts";
import { makeInvoice } from "../support/papers/invoices.ts";
import { photograph } from "../support/papers/sheet.ts";
import { seeded } from "../support/random.ts";
import { emptyCache, made } from "./data.ts";
import { heading, output, row } from "./measure.ts";
import { findPublic, raceSearch, readTruth, select } from "./papers.ts";
import type { Launch } from "./race.ts";

type Truth = Record<string, string>;

/** Nothing was tuned with the seeds from here on. */
const FIRST_SEED = 10_000;

export async function invoices(launch: Launch): Promise<void> {
  emptyCache();
  heading("Invoices", "Files", "Date", "Total", "Number", "Issuer", "Checked", "Of those, right");
  const report = async (
    name: string,
    folder: string,
    truths = readTruth(folder),
  ): Promise<void> => {
    await using server = await launch("--read-only", folder);
    const verdicts: ReturnType<typeof judge>[] = [];
    for (const truth of truths) {
      const sql = "SELECT date, total, number, issuer, status FROM invoices";
      const rows = await select(server, truth.file!, sql);
      verdicts.push(judge(rows.length === 1 ? rows[0]! : [], truth));
    }
    const checked = verdicts.filter(({ isChecked }) => isChecked);
    const shares = (["date", "total", "number", "issuer"] as const).map((field) =>
      share(verdicts.map((one) => one[field]))
    );
    row(name, truths.length, ...shares, checked.length, share(checked.map(({ total }) => total)));
  };
  const electronic = findPublic("e-invoices");
  if (electronic) await report("Electronic", electronic);
  const papers = findPublic("invoices");
  if (papers) {
    const { receipts = [], others = [] } = Object.groupBy(
      readTruth(papers),
      ({ note }) => note === "scanned receipt" ? "receipts" : "others",
    );
    await report(
      "Public, with attached XML removed",
      await dropAttachments(papers, others),
      others,
    );
    await report("Public scanned receipts", papers, receipts);
  }
  await report("Seeded PDFs", await drawSeeded(INVOICE_LAYOUTS.length * 5, 0));
  await report("Seeded, photographed", await drawSeeded(INVOICE_LAYOUTS.length * 2, 200));
  await raceSearch(launch, "1,000 invoices", await drawSeeded(1000, 0), [
    "SELECT sum(total) FROM invoices",
    "SELECT currency, sum(tax) FROM invoices WHERE date >= '2025' GROUP BY 1",
  ]);
}

/** A field that the truth lacks is not judged. An issuer is judged without its legal form. */
function judge(
  [date, total, number, issuer = "", status]: string[],
  truth: Truth,
): { date: boolean; total: boolean; number?: boolean; issuer: boolean; isChecked: boolean } {
  const sign = truth.note?.includes("credit note") ? -1 : 1;
  return {
    date: date === truth.date,
    total: Number(total) === Number(truth.total) * sign,
    number: truth.number ? number === truth.number : undefined,
    issuer: nameKey(issuer) === nameKey(truth.issuer!),
    isChecked: status === "checked",
  };
}

function share(verdicts: (boolean | undefined)[]): string {
  const judged = verdicts.filter((verdict) => verdict !== undefined);
  return judged.length > 0
    ? `${Math.round(judged.filter(Boolean).length / judged.length * 100)}%`
    : "";
}

function dropAttachments(from: string, truths: Truth[]): Promise<string> {
  return made("invoice-pages", async (folder) => {
    for (const { file = "" } of truths) {
      if (file.endsWith(".pdf")) {
        await output("qpdf", "--empty", "--pages", join(from, file), "--", join(folder, file));
      } else Deno.copyFileSync(join(from, file), join(folder, file));
    }
  });
}

/** Each has one page. */
function drawSeeded(count: number, dpi: number): Promise<string> {
  return made(`invoices-${count}-${dpi}`, async (folder) => {
    const truth = ["file\tdate\tnumber\tissuer\ttotal"];
    for (let index = 0; index < count; index++) {
      const layout = INVOICE_LAYOUTS[index % INVOICE_LAYOUTS.length]!;
      const short = { ...layout, traits: layout.traits?.filter((trait) => trait !== "long") };
      const { pdf, date, number, issuer, total } = await makeInvoice(
        short,
        FIRST_SEED + index + Math.floor(index / INVOICE_LAYOUTS.length),
      );
      const file = `${index}.${dpi ? "jpg" : "pdf"}`;
      Deno.writeFileSync(
        join(folder, file),
        dpi ? (await photograph(pdf, dpi, seeded(index)))[0]! : pdf,
      );
      truth.push([file, date, number, issuer, total].join("\t"));
    }
    Deno.writeTextFileSync(join(folder, "truth.tsv"), truth.join("\n"));
  });
}
