/** A message as a mail program prints it, and its attachments. */
import { UserError } from "../../base/errors.ts";
import { type Located, type Origin, visibleMembers } from "../../content/locate.ts";
import type { Input } from "../../formats/input.ts";
import type { Format } from "../../formats/registry.ts";
import type { JobContext } from "../../jobs/context.ts";
import { joinRelative } from "../../sandbox/checked_path.ts";
import { type Block, type NewDocument, paragraph } from "../../writers/documents/blocks.ts";
import { layOutProse } from "../../writers/documents/plain_text.ts";
import { labelEmoji } from "../../writers/documents/typesetter.ts";
import { countOwnPages, type PagedFile } from "../support/paged_file.ts";

interface MailLayout extends Omit<NewDocument, "title"> {
  notes: string[];
  /** The attached PDFs and pictures. Any other attachment is among `files`. */
  following: PagedFile[];
}

const BLIND_COPY = /^Bcc: .*$/m;

export async function layOutMail(
  at: Located,
  format: Format,
  location: Origin,
  job: JobContext,
): Promise<MailLayout> {
  const { sections, gaps } = await at.reader.parse(at.input, format);
  const whole = sections.find(({ place }) => place.kind === "body")?.text ?? "";
  const [, headers = "", body = ""] = /^(.*?)(?:\n\n(.*))?$/s.exec(await labelEmoji(whole))!;
  const inHtml = sections.find(({ place }) => "name" in place && place.name === "HTML version");
  const layout: Required<Omit<MailLayout, "mayTurn">> = {
    blocks: [...layOutHeaders(headers.replace(BLIND_COPY, "")), ...layOutProse(body)],
    notes: gaps.map((gap) => `Not all of the message could be read, as ${gap}`),
    following: [],
    files: [],
  };
  if (BLIND_COPY.test(headers)) {
    layout.notes.push("Who had a blind copy (Bcc) is left out, since the PDF may be sent on");
  }
  if (inHtml) {
    const label = paragraph("Only in the message's HTML version:", { isItalic: true });
    layout.blocks.push({ kind: "rule" }, label, ...layOutProse(await labelEmoji(inHtml.text)));
  }
  for await (const member of visibleMembers(at, format)) {
    const input = await member.open();
    const bytes = await input.bytes();
    const own = { ...location, inner: joinRelative(at.inner, member.path) };
    const of = await countIfPossible(own, input, job);
    if (of) layout.following.push({ location: own, size: bytes.length, of });
    else layout.files.push({ name: member.path, bytes });
  }
  if (layout.files.length > 0) {
    layout.notes.push(
      "An attachment that is no PDF or picture, or is locked or damaged, is not printed. It is " +
        "attached to the PDF as the file that it is",
    );
  }
  return layout;
}

async function countIfPossible(
  location: Origin,
  input: Input,
  job: JobContext,
): Promise<number | undefined> {
  try {
    return await countOwnPages(location, input, job);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

function layOutHeaders(headers: string): Block[] {
  const rows = headers.split("\n").filter(Boolean).map((line) => {
    const [, name = "", value = line] = /^([\w-]+:) (.*)$/.exec(line) ?? [];
    return [[paragraph(name, { isBold: true })], [
      paragraph(value, { isBold: name === "Subject:" }),
    ]];
  });
  if (rows.length === 0) return [];
  return [
    { kind: "table", alignments: ["left", "left"], hasHeader: false, hasNoRules: true, rows },
    { kind: "rule" },
  ];
}
