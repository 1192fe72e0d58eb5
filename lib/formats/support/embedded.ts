/** Files that were inserted into a document as objects, without the wrapping that Office adds. */
import { DocumentProblem } from "../../parsing/problem.ts";
import { isOle, isPdf } from "../../parsing/signatures.ts";
import { decode } from "../../text/decode.ts";
import { type Child, childOf } from "../parts.ts";
import { Bytes } from "./bytes.ts";
import { Ole } from "./ole.ts";
import type { Zip } from "./zip.ts";

/** The extension of an object that is a whole document, by the stream that marks it. */
const DOCUMENT_STREAMS: [stream: RegExp, extension: string][] = [
  [/^WordDocument$/, "doc"],
  [/^(Work)?book$/i, "xls"],
  [/^PowerPoint Document$/, "ppt"],
];

/** The parts of a zipped document whose names fit, as children. */
export async function* embeddedInZip(zip: Zip, names: RegExp): AsyncGenerator<Child> {
  for (const path of zip.names(names)) {
    const name = path.split("/").at(-1)!;
    const entry = zip.entry(path)!;
    if (/\.bin$|^[^.]*$/.test(name)) {
      yield await embeddedObject(name.replace(/\.bin$/, ""), zip.unpack(entry));
    } else {
      const { size } = entry;
      yield { kind: "child", name, role: "numbered", size, open: () => zip.open(entry) };
    }
  }
}

/** The storages of a compound document whose paths fit, as children. */
export function embeddedInOle(ole: Ole, paths: RegExp): Child[] {
  return ole.storages(paths).map((object, index) => unwrap(`object ${index + 1}`, object));
}

/** An object from its bytes. One whose wrapping is damaged is passed on as it is. */
export async function embeddedObject(stem: string, bytes: Uint8Array): Promise<Child> {
  if (!isOle(bytes, "")) return childOf(stem, bytes, "numbered");
  const { Ole } = await import("./ole.ts");
  try {
    return unwrap(stem, Ole.parse(bytes));
  } catch (error) {
    if (!(error instanceof DocumentProblem)) throw error;
    return childOf(stem, bytes, "numbered");
  }
}

function unwrap(stem: string, object: Ole): Child {
  const [, extension] =
    DOCUMENT_STREAMS.find(([name]) => object.names().some((one) => name.test(one))) ?? [];
  const asItIs = (name: string): Child => {
    return { kind: "child", name, role: "numbered", open: () => object.toBytes() };
  };
  if (extension) return asItIs(`${stem}.${extension}`);
  const packaged = object.stream(/Ole10Native$/i);
  if (packaged) return packagedFile(stem, packaged.subarray(4));
  const content = object.stream(/^(contents|package|package_stream|EmbeddedOdf)$/i);
  if (!content) return asItIs(stem);
  return childOf(isPdf(content, "") ? `${stem}.pdf` : stem, content, "numbered");
}

/** A file as Windows' packager keeps it: its label, two paths, then its bytes. */
export function packagedFile(stem: string, record: Uint8Array): Child {
  const bytes = new Bytes(record);
  const labelEnd = record.indexOf(0, 2);
  const temporaryPath = record.indexOf(0, labelEnd + 1) + 5;
  const isPackage = bytes.length > temporaryPath + 8 && bytes.short(0) === 2 &&
    temporaryPath + 8 + bytes.long(temporaryPath) <= bytes.length;
  if (!isPackage) return childOf(stem, record, "numbered");
  const size = temporaryPath + 4 + bytes.long(temporaryPath);
  const label = decode(record.subarray(2, labelEnd)).split("\\").at(-1);
  return childOf(label || stem, bytes.run(size + 4, bytes.long(size)));
}
