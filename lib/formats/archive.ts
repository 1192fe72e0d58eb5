import { count, formatSize, printable } from "../base/words.ts";
import type { Content } from "./parts.ts";
import type { Zip } from "./support/zip.ts";

/** The listing of a ZIP archive. Nothing in it is unpacked. */
export function listArchive({ entries }: Zip): Content {
  const files = [...entries].filter(([name]) => !name.endsWith("/"));
  const size = files.reduce((sum, [, entry]) => sum + entry.size, 0);
  const lines = [...entries].map(([name, { size, isEncrypted }]) => {
    if (name.endsWith("/")) return printable(name);
    return `${printable(name)} (${formatSize(size)}${isEncrypted ? ", password-protected" : ""})`;
  });
  return {
    facts: ["ZIP archive", `${count(files.length, "file")}, ${formatSize(size)} unpacked`],
    sections: [{ place: "", text: lines.join("\n") }],
    omitted: "of the files in a ZIP archive, only the names",
  };
}
