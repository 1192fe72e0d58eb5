/** The placeholders that come from inside a file: an invoice's fields, and a photo's town. */
import { UserError } from "../base/errors.ts";
import { findVideoPosition, type Position } from "../formats/media/position.ts";
import { withFile } from "../fs/open_file.ts";
import type { Source } from "../fs/source.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import type { WaitingAt } from "../recognition/queue.ts";
import type { Finding } from "../records/finding.ts";
import { absolute, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { isDeviceName } from "../sandbox/spelling.ts";
import { categoryOf, type Language } from "../text/categories.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { STAYS } from "./staying.ts";
import { DOCUMENT_FIELDS, type InnerField } from "./template.ts";

export type DocumentKind = "invoice" | "statement";

/** What one invoice or statement says. */
interface Paper {
  kind: DocumentKind;
  date?: string;
  issuer?: string;
  number?: string;
  total?: string;
  doubts: { date?: string; total?: string; issuer?: string };
}

const MAX_VALUE_CHARS = 60;

/** Each method throws a `UserError` with the reason if the file is to stay. */
export class FileFields {
  #papers?: Promise<Paper[]>;

  /** What must be recognised first is added to `waiting`. */
  constructor(
    private path: CheckedPath,
    private info: Deno.FileInfo,
    private language: Language,
    private job: JobContext,
    private waiting: WaitingAt[],
  ) {}

  async isOfKind(kind: DocumentKind): Promise<boolean> {
    return (await this.#listPapers()).some((paper) => paper.kind === kind);
  }

  /** Each is fit to be a name, or a part of one, on any system. */
  async read(fields: InnerField[]): Promise<Record<string, string>> {
    const values: Record<string, string> = {};
    for (const field of fields) {
      const isOfDocument = DOCUMENT_FIELDS.some((one) => one === field);
      values[field] = makeSafe(
        await (isOfDocument ? this.#readOfPaper(field) : this.#readPlace(field)),
      );
    }
    return values;
  }

  #listPapers(): Promise<Paper[]> {
    return this.#papers ??= this.#findRecords().then((findings) => findings.flatMap(listPapers));
  }

  async #findRecords(): Promise<Finding[]> {
    this.#requireAtHand();
    const { readRecords } = await import("../records/read.ts");
    const [findings] = await readRecords({ locations: [{ file: this.path, inner: "" }] }, this.job);
    if (!findings) throw new Interrupted(this.job.interruption);
    for (const { inner, waiting } of findings) {
      if (waiting) this.waiting.push({ ...waiting, location: { file: this.path, inner } });
    }
    if (findings.some(({ waiting }) => waiting)) {
      throw new UserError(STAYS.unrecognised);
    }
    const problem = findings.find(({ problem }) => problem)?.problem;
    if (problem) throw new UserError(`it could not all be read (${problem})`);
    return findings;
  }

  async #readOfPaper(field: InnerField): Promise<string> {
    const papers = await this.#listPapers();
    if (papers.length === 0) {
      throw new UserError(`it is no invoice or statement, so has no {${field}}`);
    }
    const own = field === "issuer" || field === "number" || field === "total" ? field : "date";
    const isDoubtful = own !== "number" && papers.some(({ doubts }) => doubts[own]);
    if (isDoubtful) throw new UserError(`its ${own} is doubtful`);
    const values = new Set(
      papers.map((paper) => own === "date" ? cutDate(field, paper.date) : paper[own]),
    );
    if (values.size > 1) {
      throw new UserError(`it holds several documents, which differ in {${field}}`);
    }
    const [value] = values;
    if (value === undefined) throw new UserError(`no ${own} was found in it`);
    return value;
  }

  async #readPlace(field: InnerField): Promise<string> {
    this.#requireAtHand();
    const name = nameOf(this.path);
    const read =
      { Images: findPhotoPosition, Videos: findVideoPosition }[categoryOf(name) as string];
    const position = read &&
      await withFile(absolute(this.path), name, async (source) => await read(source));
    if (!position) throw new UserError("it has no position");
    const { findWhereabouts } = await import("../formats/media/towns.ts");
    const found = findWhereabouts(position, this.language);
    if (!found) throw new UserError("its position is far from any town");
    return field === "town" ? found.town : found.country;
  }

  #requireAtHand(): void {
    if (isOnlineOnly(this.info)) throw new UserError("it is online-only, so it was not opened");
  }
}

async function findPhotoPosition(source: Source): Promise<Position | undefined> {
  const { photoFacts } = await import("../formats/media/photo.ts");
  return photoFacts(source).position;
}

/** A statement is dated by its last day. */
function listPapers({ invoices = [], statements = [] }: Finding): Paper[] {
  const ends = statements.flatMap(({ period, rows }) => period?.[1] ?? rows.at(-1)?.date ?? []);
  const doubt = statements.flatMap(({ doubts = [] }) => doubts).find((text) =>
    /\b(dates?|year)\b/.test(text)
  );
  const statement: Paper = { kind: "statement", date: ends.sort().at(-1), doubts: { date: doubt } };
  return [
    ...invoices.map((invoice): Paper => ({
      ...invoice,
      kind: "invoice",
      total: invoice.total?.toFixed(2),
    })),
    ...statements.length > 0 ? [statement] : [],
  ];
}

function cutDate(field: InnerField, date?: string): string | undefined {
  if (!date || field === "doc_date") return date;
  const [year, month] = date.split("-");
  return field === "doc_year"
    ? year
    : field === "doc_month"
    ? month
    : `${Math.ceil(Number(month) / 3)}`;
}

function makeSafe(value: string): string {
  const flat = value.replace(/\s*[\\/:|]\s*/g, "-").replace(/[<>"?*{}\p{C}]/gu, "").replace(
    /\s+/g,
    " ",
  );
  const name = flat.slice(0, MAX_VALUE_CHARS).toWellFormed().replace(/^[. ~]+|[. ]+$/g, "");
  return name === "" || isDeviceName(name) ? `_${name}` : name;
}
