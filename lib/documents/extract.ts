/** The table of formats. Each reader is loaded when its first document is met. */
import { errorCode, UserError } from "../errors.ts";
import { Interrupted } from "../pool/job.ts";
import type { Ole } from "./containers/ole.ts";
import type { Zip } from "./containers/zip.ts";
import type { Content } from "./content.ts";
import { type Container, containerOf, hasDocumentName } from "./detect.ts";
import { bytesOf, checkTextSize } from "./limits.ts";
import { corrupt, locked, truncated } from "./problem.ts";
import type { Source, Work } from "./source.ts";

type Reader<Input> = (input: Input) => Promise<Content>;

/** Zipped formats, by a part that only they have or by the type that they declare. */
const ZIPPED: [mark: RegExp, read: Reader<Zip>][] = [
  [/^word\/document\d*\.xml$/m, async (zip) => (await import("./formats/docx.ts")).readDocx(zip)],
  [/^ppt\/presentation\.xml$/m, async (zip) => (await import("./formats/pptx.ts")).readPptx(zip)],
  [
    /^xl\/workbook\.(xml|bin)$|opendocument\.spreadsheet/m,
    async (zip) => (await import("./formats/sheets.ts")).readZippedSheets(zip),
  ],
  [/opendocument\.text/, async (zip) => (await import("./formats/odt.ts")).readOdt(zip)],
  [/opendocument\.presentation/, async (zip) => (await import("./formats/odp.ts")).readOdp(zip)],
  [/application\/epub\+zip/, async (zip) => (await import("./formats/epub.ts")).readEpub(zip)],
];

/** Office's older formats, by a stream that only they have. */
const COMPOUND: [stream: string, read: Reader<Ole>][] = [
  ["EncryptedPackage", () => Promise.reject(locked())],
  ["WordDocument", async (ole) => (await import("./formats/doc.ts")).readDoc(ole)],
  ["PowerPoint Document", async (ole) => (await import("./formats/ppt.ts")).readPpt(ole)],
  ["Workbook", async (ole) => (await import("./formats/sheets.ts")).readSheets(ole.bytes)],
  ["Book", async (ole) => (await import("./formats/sheets.ts")).readSheets(ole.bytes)],
];

const CONTAINERS: Record<Container, (source: Source, work: Work) => Promise<Content | undefined>> =
  {
    pdf: async (source, work) => (await import("./formats/pdf.ts")).readPdf(source, work),
    rtf: async (source) => (await import("./formats/rtf.ts")).readRtf(bytesOf(source)),
    mail: async (source) => (await import("./formats/mail.ts")).readMail(source),
    async zip(source) {
      const zip = new (await import("./containers/zip.ts")).Zip(source);
      const marks = [...zip.entries.keys(), zip.declaredType].join("\n");
      const read = ZIPPED.find(([mark]) => mark.test(marks))?.[1];
      return read ? read(zip) : (await import("./formats/archive.ts")).listArchive(zip);
    },
    async ole(source) {
      // Installers share this container, and are not worth reading whole to find that out.
      if (/\.(msi|msp|db)$/i.test(source.name)) return undefined;
      const ole = new (await import("./containers/ole.ts")).Ole(bytesOf(source));
      return COMPOUND.find(([stream]) => ole.stream(stream))?.[1](ole);
    },
  };

/** The container of a source. */
export function containerIn(source: Source): Container | undefined {
  return containerOf(source.name, source.read(0, 8192));
}

/** A document's content, or nothing if it is no document. Throws a `DocumentProblem`. */
export function extract(source: Source, work: Work): Promise<Content | undefined> {
  return blamingDocument(async () => {
    const container = containerIn(source);
    const content = container && await CONTAINERS[container](source, work);
    if (!content && hasDocumentName(source.name)) throw source.size === 0 ? truncated() : corrupt();
    checkTextSize(content?.sections.reduce((sum, { text }) => sum + text.length, 0) ?? 0);
    return content;
  });
}

/** Turns whatever a parser throws at malformed bytes into the document's own problem. */
export async function blamingDocument<T>(parse: () => Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    const isSystems = /^(E[A-Z]+|ERR_MODULE_NOT_FOUND)$/.test(errorCode(error) ?? "") ||
      error instanceof Deno.errors.NotCapable;
    throw error instanceof UserError || error instanceof Interrupted || isSystems
      ? error
      : corrupt();
  }
}
