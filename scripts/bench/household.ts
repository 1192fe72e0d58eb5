/** A made-up household's folder, at any multiple of its usual size. */
import { PDFDocument } from "@cantoo/pdf-lib";
import * as XLSX from "@e965/xlsx";
import { join } from "node:path";
import { addDays, addMonths } from "../../lib/math/calendar.ts";
import { docx } from "../support/docx.ts";
import { INVOICE_LAYOUTS } from "../support/papers/invoice_layouts.ts";
import { makeInvoice } from "../support/papers/invoices.ts";
import { photograph, scan } from "../support/papers/sheet.ts";
import { STATEMENT_LAYOUTS } from "../support/papers/statement_layouts.ts";
import { makeStatement } from "../support/papers/statements.ts";
import { pdf } from "../support/pdf.ts";
import { output } from "../support/project.ts";
import { seeded } from "../support/random.ts";
import { type Files, plant } from "../support/tree.ts";
import { zip } from "../support/zip.ts";
import { made } from "./data.ts";
import { photos } from "./ocr_data.ts";
import { manualLines } from "./small_documents.ts";

const SEED = 20_000;

const times = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** About 60 files for each `scale`, half of them photos. The single documents grow with it too. */
export function household(scale: number): Promise<string> {
  return made(`household-${scale}`, async (folder) => {
    await takePhotos(join(folder, "photos"), 30 * scale);
    plant(folder, { ...await drawPapers(scale), ...await writeDocuments(scale) });
  });
}

/** Each is another part or mirror image of a large photo, and one in ten is a retagged copy. */
async function takePhotos(folder: string, count: number): Promise<void> {
  const large = await photos(1);
  await Deno.mkdir(folder, { recursive: true });
  for (const index of times(count)) {
    const own = index % 10 === 9 ? index - 1 : index;
    const variant = Math.floor(own / large.count);
    const corner = `+${variant % 3 * 368}+${Math.floor(variant / 3) % 3 * 272}`;
    const mirror = [[], ["-flip", "horizontal"], ["-flip", "vertical"]][Math.floor(variant / 9)]!;
    const path = join(folder, `${index}.jpg`);
    const source = join(large.folder, `${own % large.count}.jpg`);
    await output("jpegtran", ["-crop", `3264x2448${corner}`, ...mirror, "-outfile", path, source]);
    await Deno.writeTextFile(path, path, { append: true });
  }
}

async function drawPapers(scale: number): Promise<Files> {
  const files: Files = {};
  for (const index of times(6 * scale)) {
    const month = addMonths("2020-01-01", index);
    files[`bank/${month}.pdf`] =
      (await makeStatement(STATEMENT_LAYOUTS[0]!, SEED + index, month)).pdf;
  }
  for (const index of times(12 * scale)) {
    const layout = INVOICE_LAYOUTS[index % INVOICE_LAYOUTS.length]!;
    files[`invoices/${index}.pdf`] = (await makeInvoice(layout, SEED + index)).pdf;
  }
  const invoice = files["invoices/0.pdf"] as Uint8Array;
  const scanned = await PDFDocument.create();
  for (const index of times(scale)) {
    const page = await PDFDocument.load(
      await scan(files[`invoices/${index}.pdf`] as Uint8Array, 200, seeded(index)),
    );
    scanned.addPage((await scanned.copyPages(page, [0]))[0]);
  }
  const form = await PDFDocument.create();
  for (const page of times(scale).map(() => form.addPage())) {
    for (const row of times(20)) {
      form.getForm().createTextField(`field${form.getForm().getFields().length}`).addToPage(page, {
        x: 50,
        y: 40 + row * 35,
        height: 20,
      });
    }
  }
  return {
    ...files,
    "old.zip": zip(files),
    "scans/scan.pdf": await scanned.save(),
    "scans/receipt.jpg": (await photograph(invoice, 200, seeded(1)))[0]!,
    "form.pdf": await form.save(),
  };
}

async function writeDocuments(scale: number): Promise<Files> {
  const lines = await manualLines();
  const page = (index: number): string[] => lines.slice(index * 40, index * 40 + 40);
  const pages = times(10 * scale).map(page);
  const rows = times(2000 * scale).map((
    index,
  ) => [addDays("2020-01-01", index % 1800), `Tienda ${index % 97}`, index % 500 / 4]);
  const sheet = XLSX.utils.aoa_to_sheet([["Fecha", "Concepto", "Importe"], ...rows]);
  const letters = times(6 * scale).map((
    index,
  ) => [`letters/${index}.docx`, docx(page(index + 100))]);
  return {
    ...Object.fromEntries(letters),
    "contract.pdf": pdf(pages.map((own) => ["Ana Ruiz", ...own].join("\n"))),
    "contract.docx": docx(["Calle Mayor 12", ...pages.flat()]),
    "contract v2.docx": docx(["Calle Mayor 21", ...pages.flat()]),
    "notes.md": ["Calle Mayor 12", ...pages.flat()].join("\n\n"),
    "spending.csv": ["Fecha,Concepto,Importe", ...rows].join("\n"),
    "spending.xlsx": new Uint8Array(
      XLSX.write(XLSX.utils.book_new(sheet, "Gastos"), { type: "array", compression: true }),
    ),
  };
}
