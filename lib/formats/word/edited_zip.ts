import type { Input } from "../input.ts";
import type { Zip } from "../support/zip.ts";

/** A zipped document for the prose reader, with `edit` applied to the parts whose names fit. */
export async function editedZip(
  input: Input,
  zip: Zip,
  names: RegExp,
  edit: (parts: Record<string, string>) => Record<string, string> | undefined,
): Promise<Uint8Array> {
  zip.checkSizes();
  const edited = edit(Object.fromEntries(zip.names(names).map((name) => [name, zip.text(name)])));
  if (!edited) return await input.bytes();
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
