import type { Zip } from "../support/zip.ts";

/** The parts whose names fit, of a document whose sizes are proven for the prose reader. */
export function readParts(zip: Zip, names: RegExp): Record<string, string> {
  zip.checkSizes();
  return Object.fromEntries(zip.names(names).map((name) => [name, zip.text(name)]));
}

/** A zipped document with other text for some of its parts. */
export async function editedZip(zip: Zip, edited: Record<string, string>): Promise<Uint8Array> {
  const { strToU8, zipSync } = await import("fflate");
  const parts = zip.entries.map((entry) => {
    const text = edited[entry.name];
    return [entry.name, text === undefined ? zip.unpack(entry) : strToU8(text)];
  });
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

/** The same parts, each put through `change`. */
export function eachPart(
  parts: Record<string, string>,
  change: (xml: string) => string,
): Record<string, string> {
  return Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, change(xml)]));
}
