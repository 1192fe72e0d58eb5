/** Spoils a file in the ways that find a parser's faults. */
import { Buffer } from "node:buffer";
import { unzip, zip } from "../../scripts/support/zip.ts";

const EXTREMES = [
  "0",
  "-1",
  "",
  "1e999",
  "99999999999999999999",
  "4294967295",
  "1048577",
  "0.000",
  "NaN",
];

/** One member of a ZIP is spoilt, so that the damage gets past its checksum. */
export function damage(content: string | Uint8Array, random: () => number): Uint8Array {
  const below = (limit: number) => Math.floor(random() * limit);
  const bytes = Buffer.from(content);
  if (bytes.toString("latin1", 0, 2) === "PK" && random() < 0.9) {
    const members = unzip(bytes);
    const names = Object.keys(members).flatMap((name) =>
      /document|sheet\d/.test(name) ? [name, name, name] : name
    );
    const name = names[below(names.length)];
    return zip({ ...members, [name]: damage(members[name], random) });
  }
  let text = bytes.toString("latin1");
  for (let left = 1 + below(3); left > 0; left--) {
    const [at, length] = [below(text.length), 1 + below(200)];
    const piece = text.slice(at, at + length);
    const [before, after] = [text.slice(0, at), text.slice(at + length)];
    text = [
      () => before + String.fromCharCode(below(256)) + text.slice(at + 1),
      () => before + "\xff\xff\xff\x7f" + text.slice(at + 4),
      () => before + after,
      () => before + piece.repeat(random() < 0.8 ? 2 : 3000) + after,
      () => before + text.slice(at).replace(/\d+/, EXTREMES[below(EXTREMES.length)]),
      () => before + text.slice(at).replace(/\d/, `${below(10)}`),
      () => before + text.slice(at).replace(/<[^>]{0,99}>|.{0,99}\n/, ""),
      () => random() < 0.3 ? before : text,
    ][below(8)]();
  }
  return Buffer.from(text, "latin1");
}
