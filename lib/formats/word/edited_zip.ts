import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Zip } from "../support/zip.ts";

/** The parts whose names fit, of a document whose sizes are proven for the prose reader. */
export function readParts(zip: Zip, names: RegExp): Record<string, string> {
  zip.checkSizes();
  return Object.fromEntries(zip.names(names).map((name) => [name, zip.text(name)]));
}

/** A zipped document with other text for some of its parts. */
export async function editedZip(zip: Zip, edited: Record<string, string>): Promise<Uint8Array> {
  const options = { level: 0, dataDescriptor: false, useWebWorkers: false };
  const writer = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const entry of new Map(zip.entries.map((entry) => [entry.name, entry])).values()) {
    if (entry.name.endsWith("/")) continue;
    const text = edited[entry.name];
    const bytes = text === undefined ? zip.unpack(entry) : new TextEncoder().encode(text);
    await writer.add(entry.name, new Uint8ArrayReader(bytes));
  }
  return await writer.close();
}

/** The same parts, each put through `change`. */
export function eachPart(
  parts: Record<string, string>,
  change: (xml: string) => string,
): Record<string, string> {
  return Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, change(xml)]));
}
