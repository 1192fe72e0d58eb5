/** Writing a letter and editing a workbook, beside LibreOffice's conversion of the same file. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { unzip } from "../support/zip.ts";
import { made } from "./data.ts";
import { megabytes, numberIn, output, timed } from "./measure.ts";
import { type Attempt, type Launch, race, raceHeading } from "./race.ts";

const ROUNDS = 5;
const TARGET = 0.5;
const ROWS = 50_000;

const PARAGRAPH = "Les escribo para solicitar la **baja** del contrato 4471, según la cláusula " +
  "séptima, y la devolución de los 34,90 € que me cobraron después de mi primer aviso. ";
const LETTER = [
  "# Solicitud de baja",
  ...Array.from({ length: 10 }, () => PARAGRAPH.repeat(2)),
  "| Mes | Importe |\n| --- | ---: |\n| Enero | 34,90 € |\n| Febrero | 34,90 € |",
  "Atentamente,\nAna Núñez",
].join("\n\n");

export async function documents(launch: Launch): Promise<void> {
  const root = await made("documents", makeInputs);
  let peak = 0;

  /** A new server, with the preview's work and the confirmation's both on the clock. */
  const ours = (tool: string, args: object, result: string): Attempt => async () => {
    for (const name of [result, ".fileclerk"]) {
      rmSync(join(root, name), { recursive: true, force: true });
    }
    await using server = await launch(root);
    const [time] = await timed(async () => {
      const plan_id = /plan_id: (\w+)/.exec(await server.ask(tool, { ...args }))![1];
      await server.ask(tool, { confirm: true, plan_id });
    });
    peak = megabytes(server.pid);
    return [time, await measure(join(root, result))];
  };
  const compare = (job: string, attempt: Attempt, source: string, type: string): Promise<void> => {
    const theirs: Attempt = async () => {
      const [time] = await timed(() => convert(root, source, type, "theirs"));
      return [time, await measure(join(root, "theirs", source.replace(/\w+$/, type)))];
    };
    return race(
      job,
      attempt,
      [{ name: "LibreOffice", target: TARGET, attempt: theirs }],
      () => peak,
      ROUNDS,
    );
  };
  const write = (path: string): Attempt => ours("write_file", { path, content: LETTER }, path);
  const edit = { path: "ledger.xlsx", to: "edited.xlsx", cells: [{ cell: "D25000", value: 34.9 }] };

  raceHeading();
  await compare("A two-page letter, as .docx", write("letter.docx"), "letter.docx", "docx");
  await compare("The same, as .pdf", write("letter.pdf"), "letter.docx", "pdf");
  await compare("One cell of 50,000 rows", ours("edit_file", edit, edit.to), edit.path, "xlsx");
}

function convert(root: string, name: string, type: string, folder: string): Promise<string> {
  const profile = `-env:UserInstallation=file://${join(root, ".profile")}`;
  const to = ["--convert-to", type, "--outdir", join(root, folder)];
  return output("soffice", profile, "--headless", ...to, join(root, name));
}

/** A PDF's pages, or the rows of a sheet or of a document's tables. */
async function measure(path: string): Promise<number> {
  if (path.endsWith(".pdf")) return numberIn(await output("pdfinfo", path), /Pages:\s*(\d+)/);
  const parts = unzip(Deno.readFileSync(path));
  const main = parts["xl/worksheets/sheet1.xml"] ?? parts["word/document.xml"]!;
  return main.toString().match(/<(row|w:tr)[ >]/g)!.length;
}

/** Six columns, one of them a formula, and a total. Saving it also sets up LibreOffice's profile. */
async function makeInputs(root: string): Promise<void> {
  const rows = Array.from({ length: ROWS }, (_, index) => {
    const day = new Date(Date.UTC(2020, 0, 1 + index % 2000)).toISOString().slice(0, 10);
    const row = index + 2;
    return `${day},Shop ${index % 900},Kind ${index % 12},${index * 37 % 9973 / 100},${
      1 + index % 5
    },=D${row}*E${row}`;
  });
  const lines = ["Date,Shop,Kind,Price,Units,Amount", ...rows, `Total,,,,,=SUM(F2:F${ROWS + 1})`];
  Deno.writeTextFileSync(join(root, "ledger.csv"), lines.join("\n"));
  await convert(root, "ledger.csv", "xlsx", ".");
}
