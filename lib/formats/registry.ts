/** The table of formats. Each reader is loaded when its first document is met. */
import { errorCode, UserError } from "../base/errors.ts";
import type { Source, Work } from "../fs/source.ts";
import { Interrupted } from "../jobs/context.ts";
import { bytesOf, checkTextSize } from "./limits.ts";
import type { Content } from "./parts.ts";
import { corrupt, locked, truncated } from "./problem.ts";
import { type Container, containerOf, hasDocumentName } from "./signatures.ts";
import type { Ole } from "./support/ole.ts";
import type { Zip } from "./support/zip.ts";

type Reader<Input> = (input: Input) => Promise<Content>;

/** Zipped formats, by a part that only they have or by the type that they declare. */
const ZIPPED: [mark: RegExp, read: Reader<Zip>][] = [
  [/^word\/document\d*\.xml$/m, async (zip) => (await import("./docx.ts")).readDocx(zip)],
  [/^ppt\/presentation\.xml$/m, async (zip) => (await import("./pptx.ts")).readPptx(zip)],
  [
    /^xl\/workbook\.(xml|bin)$|opendocument\.spreadsheet/m,
    async (zip) => (await import("./sheets.ts")).readZippedSheets(zip),
  ],
  [/opendocument\.text/, async (zip) => (await import("./odt.ts")).readOdt(zip)],
  [/opendocument\.presentation/, async (zip) => (await import("./odp.ts")).readOdp(zip)],
  [/application\/epub\+zip/, async (zip) => (await import("./epub.ts")).readEpub(zip)],
];

/** Office's older formats, by a stream that only they have. */
const COMPOUND: [stream: string, read: Reader<Ole>][] = [
  ["EncryptedPackage", () => Promise.reject(locked())],
  ["WordDocument", async (ole) => (await import("./doc.ts")).readDoc(ole)],
  ["PowerPoint Document", async (ole) => (await import("./ppt.ts")).readPpt(ole)],
  ["Workbook", async (ole) => (await import("./sheets.ts")).readSheets(ole.bytes)],
  ["Book", async (ole) => (await import("./sheets.ts")).readSheets(ole.bytes)],
];

const CONTAINERS: Record<Container, (source: Source, work: Work) => Promise<Content | undefined>> =
  {
    pdf: async (source, work) => (await import("./pdf.ts")).readPdf(source, work),
    rtf: async (source) => (await import("./rtf.ts")).readRtf(bytesOf(source)),
    mail: async (source) => (await import("./mail.ts")).readMail(source),
    async zip(source) {
      const zip = new (await import("./support/zip.ts")).Zip(source);
      const marks = [...zip.entries.keys(), zip.declaredType].join("\n");
      const read = ZIPPED.find(([mark]) => mark.test(marks))?.[1];
      return read ? read(zip) : (await import("./archive.ts")).listArchive(zip);
    },
    async ole(source) {
      // Installers share this container, and are not worth reading whole to find that out.
      if (/\.(msi|msp|db)$/i.test(source.name)) return undefined;
      const ole = new (await import("./support/ole.ts")).Ole(bytesOf(source));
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
