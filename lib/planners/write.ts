/** The plan that writes a whole file: text, a workbook of CSV, or a document of Markdown. */
import { UserError } from "../base/errors.ts";
import { count, formatSize } from "../base/words.ts";
import type { Plan } from "../changes/plan.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { headOf, isBinary } from "../text/binary.ts";
import { extensionOf } from "../text/categories.ts";
import { decode } from "../text/decode.ts";
import { encode } from "../text/encode.ts";
import { hasBinaryName, splitName } from "../text/file_names.ts";
import { explained } from "./common.ts";
import {
  checkResult,
  finishPlan,
  type NewContent,
  readContent,
  readDocumentText,
  startPlan,
} from "./new_content.ts";

/** New bytes, and the text that stands for them in the preview. */
type Made = Omit<NewContent, "changes"> & { shown: string };

const MADE_OF_TEXT = ["xlsx", "docx", "pdf"];

/** Job. */
export function planWrite(
  { path, content, overwrite }: { path: CheckedPath; content: string; overwrite: boolean },
  job: JobContext,
): Promise<Plan> {
  return explained("write", path, async () => {
    const text = encode(content, "utf-8");
    const [plan, file] = startPlan("Write", path, text, job);
    const ending = extensionOf(nameOf(file));
    const info = tryLstat(absolute(file));
    if (hasBinaryName(nameOf(file)) && !MADE_OF_TEXT.includes(ending)) {
      const edit = info && /^(xlsm|docm)$/.test(ending)
        ? "edit_file changes this one. Or write"
        : "Write";
      throw new UserError(
        `.${ending} is a binary format, and text saved under that name would not open. ${edit} ` +
          "Markdown as a .docx or a .pdf, CSV text as an .xlsx, or a .txt, .md, .html or .csv file",
      );
    }
    if (info && !info.isFile) throw new UserError("it is a folder or a device, not a file");
    if (info && !overwrite) throw new UserError("it already exists", "overwrite or edit");
    const before = info && readContent(file);
    const { shown, ...made }: Made = ending === "xlsx"
      ? await makeSheet(file, content, before)
      : MADE_OF_TEXT.includes(ending)
      ? await makeDocument(file, content, job)
      : { bytes: text, shown: decode(text) };
    return finishPlan(plan, file, before, {
      ...made,
      changes: { ...describeOld(before), after: shown },
    });
  });
}

function describeOld(bytes?: Uint8Array): { before: string | undefined; heading?: string } {
  if (!bytes || !isBinary(headOf(bytes))) return { before: bytes && decode(bytes) };
  return {
    before: "",
    heading: `All ${formatSize(bytes.length)} of its binary content are replaced.`,
  };
}

async function makeSheet(file: CheckedPath, csv: string, before?: Uint8Array): Promise<Made> {
  const { makeWorkbook } = await import("../tables/typed_workbook.ts");
  const { requirePlainSheet } = await import("./plain_workbook.ts");
  const oldName = before && await requirePlainSheet(before);
  const { bytes, notes } = await makeWorkbook(oldName ?? splitName(nameOf(file))[0], csv);
  return { bytes, shown: csv, warnings: notes.map((note) => `${note}.`) };
}

/** The bytes of a Word document or a PDF, and its text as it reads back. It writes nothing. */
export async function makeDocument(
  file: CheckedPath,
  markdown: string,
  job: JobContext,
): Promise<Made> {
  const name = nameOf(file);
  const isPdf = extensionOf(name) === "pdf";
  const { readMarkdown } = await import("../writers/documents/markdown.ts");
  const { loadPicturesFor } = await import("./linked_pictures.ts");
  const { choosePaper } = await import("../writers/documents/page.ts");
  const { blocks, notes } = await readMarkdown(markdown, loadPicturesFor({ file, inner: "" }, job));
  const document = { title: splitName(name)[0], blocks };
  const paper = choosePaper();
  const { bytes, pages } = isPdf
    ? await (await import("../writers/documents/pdf.ts")).writePdf(document, paper)
    : {
      bytes: (await import("../writers/documents/docx.ts")).writeDocx(document, paper),
      pages: 0,
    };
  return {
    bytes,
    shown: await checkResult(() => readDocumentText(name, bytes, job)),
    warnings: notes.map((note) => `${note}.`),
    note: `${
      isPdf ? `A PDF of ${count(pages, "page")}` : "A Word document"
    }, on ${paper.name} paper.`,
  };
}
