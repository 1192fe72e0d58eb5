/** Markdown, text, mail and tables, printed so that a recipe can take them as the pages of a PDF. */
import { Buffer } from "node:buffer";
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import type { Located } from "../../content/locate.ts";
import { detectFormat } from "../../formats/registry.ts";
import type { JobContext } from "../../jobs/context.ts";
import { loadPicturesFor } from "../../planners/linked_pictures.ts";
import { isBinary } from "../../text/binary.ts";
import { extensionOf } from "../../text/categories.ts";
import { chooseReadingEncoding, decode } from "../../text/decode.ts";
import { lastName, splitName } from "../../text/file_names.ts";
import { readMarkdown } from "../../writers/documents/markdown.ts";
import { MAX_PRINTED_CHARS, writePdf } from "../../writers/documents/pdf.ts";
import type { NewDocument } from "../../writers/documents/blocks.ts";
import { layOutText } from "../../writers/documents/plain_text.ts";
import type { Draft, Found } from "../support/draft.ts";
import { naming, pathTo, withInput } from "../support/open.ts";
import { noPages, type PagedFile } from "../support/paged_file.ts";
import { tooLarge } from "../../parsing/problem.ts";

/** A document, and what the preview is to say of it. */
type Layout = Omit<NewDocument, "title"> & { notes: string[]; following?: PagedFile[] };

/** What a file that has no pages of its own becomes. A mail is followed by its attachments. */
export async function printFile(file: Found, draft: Draft): Promise<PagedFile[]> {
  if (/\.[ct]sv$/i.test(file.entry.name)) return await printTable([file], draft);
  const layout = await withInput(file.entry.location, draft.job, (at) => {
    return layOutFile(at, file, draft.job);
  });
  return await print(layout, file, draft);
}

/** The result of an input's query over some files, or else the table in one. */
export async function printTable(files: Found[], draft: Draft): Promise<PagedFile[]> {
  const { layOutTable } = await import("./table.ts");
  return await print(await layOutTable(files, draft), files[0]!, draft);
}

async function layOutFile(at: Located, { entry }: Found, job: JobContext): Promise<Layout> {
  const { input } = at;
  const format = await detectFormat(input);
  if (format && ["eml", "msg", "tnef"].includes(format.name)) {
    const { layOutMail } = await import("./mail.ts");
    return await layOutMail(at, format, entry.location, job);
  }
  const isMarkdown = ["md", "markdown"].includes(extensionOf(input.name));
  if ((format && !isMarkdown) || isBinary(input.head)) throw noPages(input.name, format);
  if (entry.size > MAX_PRINTED_CHARS * 20) throw tooLarge(`${MAX_PRINTED_CHARS} characters`);
  const bytes = await input.bytes();
  const text = decode(bytes, chooseReadingEncoding(bytes));
  if (text.trim() === "") throw new UserError("it is empty");
  if (!isMarkdown) return { blocks: layOutText(text), notes: [] };
  return await readMarkdown(text, loadPicturesFor(entry.location, job));
}

async function print(layout: Layout, { entry }: Found, draft: Draft): Promise<PagedFile[]> {
  const { location, name } = entry;
  const [title] = splitName(lastName(name));
  const { bytes, pages } = await naming(location, () => writePdf({ title, ...layout }));
  for (const note of layout.notes) draft.lose(note, quote(pathTo(location)));
  const printed = Buffer.from(bytes).toString("base64");
  const own = { location: { ...location, printed }, size: bytes.length, of: pages };
  return [own, ...layout.following ?? []];
}
