/** The table of formats. Each reader is loaded when its first file is met. */
import { corrupt } from "../parsing/problem.ts";
import * as is from "../parsing/signatures.ts";
import { isBinary } from "../text/binary.ts";
import { hasDocumentName, hasPartName } from "../text/file_names.ts";
import type { Input } from "./input.ts";
import type { Extract, Hyperlink, Part, Pasted, Request } from "./parts.ts";

export interface Format {
  name: string;
  /** Raise it whenever the same bytes give other parts, so that the cache lets the old ones go. */
  version: number;
  /**
   * An `archive` only holds files. `markup` is text too, and can be read as it is written. A
   * `picture` has no text but what is recognised in it.
   */
  kind: "document" | "archive" | "markup" | "picture";
  signature: is.Signature;
  /** Tells apart the formats that share a signature. */
  confirm?(input: Input): Promise<boolean>;
  load(): Promise<{ extract: Extract }>;
  /** Finds the pictures that were pasted into it. */
  pasted?(input: Input): Promise<Pasted[]>;
  /** Finds the links that are not among its parts. Without it, its links are not known. */
  links?(input: Input): Promise<Hyperlink[]>;
  /** It gives tables: a workbook always, and any other when asked `withTables`. */
  hasTables?: boolean;
  /** Some of its pages can be asked for. */
  hasPages?: boolean;
}

type Traits = Pick<Format, "links" | "hasTables" | "hasPages">;

/** How a format is told, with what follows from its container. */
type Test = is.Signature | Pick<Format, "signature" | "confirm" | "pasted">;

const pastedInZip: Format["pasted"] = async (input) =>
  await (await import("./support/pasted_in_zip.ts")).findPasted(input);
const pastedInOle: Format["pasted"] = async (input) =>
  await (await import("./support/pasted_in_ole.ts")).findPasted(input);
const pastedInRtf: Format["pasted"] = async (input) =>
  await (await import("./word/rtf.ts")).findPasted(input);
const pastedInMail: Format["pasted"] = async (input) =>
  await (await import("./mail/eml.ts")).findPasted(input);
const pastedInPage: Format["pasted"] = async (input) =>
  await (await import("./html.ts")).findPasted(input);

const linksInZip: Format["links"] = async (input) =>
  await (await import("./support/hyperlinks.ts")).findLinksInZip(input);
const linksInTags: Format["links"] = async (input) =>
  await (await import("./html.ts")).findLinks(input);
const linksInParts: Format["links"] = () => Promise.resolve([]);

const PAGED: Traits = { hasPages: true };
const TABLES: Traits = { hasTables: true };
const OFFICE: Traits = { hasTables: true, links: linksInZip };
const SLIDES: Traits = { links: linksInZip };
const PROSE: Traits = { hasTables: true, links: linksInParts };

const RTF: Test = { signature: is.magic(["{\\rtf"]), pasted: pastedInRtf };
const MAIL: Test = { signature: is.isMail, pasted: pastedInMail };
const HTML: Test = { signature: is.isHtml, pasted: pastedInPage };

const LOCKED: Test = {
  signature: is.isOle,
  confirm: async (input) => await (await import("./locked_office.ts")).isLocked(input),
  pasted: pastedInLocked,
};

/** The first that fits is the one. */
const FORMATS: Format[] = [
  document("pdf", 10, is.isPdf, () => import("./pdf/pdf.ts"), { ...PAGED, links: linksInParts }),
  document("docx", 3, zipWith(/^word\/document\d*\.xml$/), () => import("./word/docx.ts"), OFFICE),
  document(
    "pptx",
    2,
    zipWith(/^ppt\/presentation\.xml$/),
    () => import("./slides/pptx.ts"),
    SLIDES,
  ),
  document(
    "xlsx",
    5,
    zipWith(/^xl\/workbook\.(xml|bin)$/),
    () => import("./sheets/xlsx.ts"),
    OFFICE,
  ),
  document("vsdx", 2, zipWith(/^visio\/document\.xml$/), () => import("./slides/vsdx.ts")),
  document("odt", 3, zipOfType(/opendocument\.text/), () => import("./word/odt.ts"), OFFICE),
  document(
    "ods",
    4,
    zipOfType(/opendocument\.spreadsheet/),
    () => import("./sheets/ods.ts"),
    OFFICE,
  ),
  document(
    "odp",
    3,
    zipOfType(/opendocument\.(pres|graph)/),
    () => import("./slides/odp.ts"),
    SLIDES,
  ),
  document("epub", 2, zipOfType(/epub\+zip/), () => import("./word/epub.ts"), PROSE),
  document("iwork", 2, zipWith(/^Index\/Document\.iwa$/), () => import("./iwork/iwork.ts")),
  document("iwork09", 2, zipWith(/^buildVersionHistory\.plist$/), () => import("./iwork/xml.ts")),
  document("locked", 3, LOCKED, () => Promise.resolve({ extract: extractUnlocked }), {
    hasTables: true,
    links: linksInLocked,
  }),
  document("doc", 2, oleWith(/^WordDocument$/i), () => import("./word/doc.ts"), {
    links: linksInParts,
  }),
  document("ppt", 2, oleWith(/^PowerPoint Document$/), () => import("./slides/ppt.ts")),
  document("xls", 4, oleWith(/^(Work)?book$/i), () => import("./sheets/xls.ts"), TABLES),
  document("msg", 2, oleWith(/^__properties_version1\.0$/), () => import("./mail/msg.ts")),
  document("tnef", 1, is.magic(["\x78\x9f\x3e\x22"]), () => import("./mail/tnef.ts")),
  document("excel4", 2, is.isOldExcel, () => import("./sheets/excel4.ts"), TABLES),
  document("rtf", 2, RTF, () => import("./word/rtf.ts"), PROSE),
  document("tiff", 2, is.isTiff, () => import("./media/tiff.ts"), PAGED),
  { ...document("picture", 2, is.isStill, () => import("./media/still.ts")), kind: "picture" },
  archive("ZIP archive", 1, is.isZip, () => import("./archives/zip.ts")),
  archive("tar archive", 1, is.isTar, () => import("./archives/tar.ts")),
  archive(
    "7z archive",
    1,
    is.magic(["7z\xbc\xaf\x27\x1c"]),
    () => import("./archives/seven_zip.ts"),
  ),
  archive("RAR archive", 1, is.magic(["Rar!\x1a\x07"]), () => import("./archives/seven_zip.ts")),
  archive("gzip archive", 1, is.isGzip, () => import("./archives/gzip.ts")),
  archive("bzip2 archive", 1, is.isBzip2, () => import("./archives/bzip2_xz.ts")),
  archive("xz archive", 1, is.magic(["\xfd7zXZ\0"]), () => import("./archives/bzip2_xz.ts")),
  archive("Mailbox", 1, is.isMailbox, () => import("./mail/mbox.ts")),
  document("eml", 3, MAIL, () => import("./mail/eml.ts")),
  {
    ...document("html", 3, HTML, () => import("./html.ts"), { ...TABLES, links: linksInTags }),
    kind: "markup",
  },
];

/** Changes whenever a format is added, or gives other parts than it did. */
export const FORMAT_VERSIONS: string = FORMATS.map(({ name, version }) => name + version).join();

const SIGNATURES = [...new Set(FORMATS.map(({ signature }) => signature))];

/** Whether a file may have a format, or has the name of one and is not even text. */
export function mayHaveFormat(name: string, head: Uint8Array): boolean {
  const extension = lastExtension(name);
  return SIGNATURES.some((fits) => fits(head, extension)) || isRuined(name, head);
}

/** Whether a file's name promises a format that its bytes cannot be. */
export function isRuined(name: string, head: Uint8Array): boolean {
  const isNamed = hasDocumentName(name) || /\.(zip|7z|rar)$/i.test(name) || hasPartName(name);
  return isNamed && (head.length === 0 || isBinary(head));
}

/** The format that a file's content shows, whatever its name says. */
export async function detectFormat(input: Input): Promise<Format | undefined> {
  const extension = lastExtension(input.name);
  for (const format of FORMATS) {
    if (!format.signature(input.head, extension)) continue;
    if (!format.confirm || await format.confirm(input)) return format;
  }
  return undefined;
}

/** The document inside a locked one, which its own format then reads. */
async function unlock(outer: Input): Promise<{ input: Input; format: Format }> {
  const input = await (await import("./locked_office.ts")).unlock(outer);
  const format = await detectFormat(input);
  if (format?.kind !== "document" || format.name === "locked") throw corrupt();
  return { input, format };
}

async function* extractUnlocked(outer: Input, request: Request): AsyncGenerator<Part> {
  const { input, format } = await outer.once(unlock);
  yield* (await format.load()).extract(input, request);
}

async function pastedInLocked(outer: Input): Promise<Pasted[]> {
  const { input, format } = await outer.once(unlock);
  return await format.pasted?.(input) ?? [];
}

async function linksInLocked(outer: Input): Promise<Hyperlink[]> {
  const { input, format } = await outer.once(unlock);
  return await format.links?.(input) ?? [];
}

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find((format) => format.name === name);
}

function lastExtension(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}

function document(
  name: string,
  version: number,
  test: Test,
  load: Format["load"],
  traits?: Traits,
): Format {
  const detection = typeof test === "function" ? { signature: test } : test;
  return { name, version, kind: "document", ...detection, ...traits, load };
}

function archive(
  name: string,
  version: number,
  signature: is.Signature,
  load: Format["load"],
): Format {
  return { name, version, kind: "archive", signature, load };
}

let zipSupport: Promise<typeof import("./support/zip.ts")> | undefined;

async function zipOf(input: Input): Promise<import("./support/zip.ts").Zip> {
  zipSupport ??= import("./support/zip.ts");
  return await input.once((await zipSupport).openZip);
}

/** A ZIP with a part that only this format has. */
function zipWith(part: RegExp): Test {
  const confirm = async (input: Input): Promise<boolean> =>
    (await zipOf(input)).entries.some(({ name }) => part.test(name));
  return { signature: is.isZip, confirm, pasted: pastedInZip };
}

/** A ZIP that declares this media type. */
function zipOfType(type: RegExp): Test {
  const confirm = async (input: Input): Promise<boolean> =>
    type.test((await zipOf(input)).declaredType);
  return { signature: is.isZip, confirm, pasted: pastedInZip };
}

/** A compound file with a stream that only this format has. */
function oleWith(stream: RegExp): Test {
  const confirm = async (input: Input): Promise<boolean> => {
    const { openOle } = await import("./support/ole.ts");
    return (await input.once(openOle)).names().some((name) => stream.test(name));
  };
  return { signature: is.isOle, confirm, pasted: pastedInOle };
}
