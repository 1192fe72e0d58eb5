/** Redacts a PDF, and looks through its attachments for the same texts. */
import { Buffer } from "node:buffer";
import { UserError } from "../../base/errors.ts";
import { gatherDocument } from "../../content/document.ts";
import { Input } from "../../formats/input.ts";
import { detectFormat, formatNamed } from "../../formats/registry.ts";
import { MAX_NESTING } from "../../parsing/limits.ts";
import { isPdf, isZip, pictureKind } from "../../parsing/signatures.ts";
import { isBinary } from "../../text/binary.ts";
import { extensionOf } from "../../text/categories.ts";
import { decode } from "../../text/decode.ts";
import type { Verdict } from "../../writers/pdf/redacting/attached.ts";
import type { Search } from "../../writers/pdf/redacting/findings.ts";
import { redact, type Redaction } from "../../writers/pdf/redacting/redact.ts";
import type { Scrubber } from "../../writers/pdf/redacting/scrubber.ts";
import { openEditable } from "./open_editable.ts";

const PLACE = "attachments";
const MAX_TEXT_BYTES = 10_000_000;
/** A picture has its tags at its start. */
const TAG_BYTES = 200_000;

interface Checking {
  search: Search;
  scrubber: Scrubber;
  depth: number;
}

export function redactFile(search: Search, depth = 0): Promise<Redaction> {
  return redact(search, (scrubber) => async (name, bytes) => {
    try {
      return await checkFile(await Input.from(name, bytes), { search, scrubber, depth: depth + 1 });
    } catch (error) {
      if (error instanceof UserError) return "cannot be checked";
      throw error;
    }
  });
}

async function checkFile(input: Input, checking: Checking, isPart = false): Promise<Verdict> {
  const { search, scrubber, depth } = checking;
  if (depth > MAX_NESTING) return "cannot be checked";
  const bytes = await input.bytes();
  const file = await Input.from(input.name, bytes);
  const tags = pictureKind(file.head) ? listSpellings(bytes.subarray(0, TAG_BYTES)) : [];
  if (tags.some((text) => scrubber.holds(text, PLACE))) return "holds it";
  if (pictureKind(file.head) || isPdf(file.head, extensionOf(file.name))) {
    const { pdf } = await openEditable(file);
    const { removed, attachments } = await redactFile({ ...search, pdf }, depth);
    for (const { target, text } of removed) scrubber.tell(target, text, PLACE);
    return removed.length > 0 ? "holds it" : attachments[0]?.verdict ?? "clean";
  }
  // An Office file is gone through part by part, since reading it leaves out its author and more.
  const isZipped = isZip(file.head, "");
  const format = isZipped ? formatNamed("ZIP archive") : await detectFormat(file);
  if (format?.kind !== "archive" && bytes.length > MAX_TEXT_BYTES) return "cannot be checked";
  const spellings = format?.kind === "archive" ? [] : listSpellings(bytes);
  if (spellings.some((text) => scrubber.holds(text, PLACE))) return "holds it";
  if (!format) return isBinary(file.head) && !isPart ? "cannot be checked" : "clean";
  const { extract } = await format.load();
  const parts = [];
  for await (const part of extract(file, { checkpoint: () => search.team.job.checkpoint() })) {
    if (part.kind === "gap") return "cannot be checked";
    if (part.kind !== "child") parts.push(part);
    if (part.kind !== "child" || part.name.endsWith("/")) continue;
    if (scrubber.holds(part.name, PLACE)) return "holds it";
    const member = await Input.from(part.name, await part.open(), part.size);
    const verdict = await checkFile(
      member,
      { ...checking, depth: depth + 1 },
      isZipped && /\.bin$/.test(part.name),
    );
    if (verdict !== "clean") return verdict;
  }
  const { sections } = await gatherDocument(ReadableStream.from(parts), () => Promise.reject());
  if (sections.some(({ text }) => scrubber.holds(text, PLACE))) return "holds it";
  return (await format.pasted?.(file))?.length ? "cannot be checked" : "clean";
}

/** The writing in a file that is not text is in one byte a letter, or in two. */
function listSpellings(bytes: Uint8Array): string[] {
  if (!isBinary(bytes.subarray(0, 4096))) return [decode(bytes)];
  const narrow = Buffer.from(bytes).toString("latin1");
  return [narrow, narrow.replace(/\0(?!\0)/g, "")].map((text) =>
    text.match(/[ -~\xc0-\xfc]{8,}/g)?.join("\n") ?? ""
  );
}
