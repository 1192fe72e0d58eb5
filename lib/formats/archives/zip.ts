import type { Input } from "../input.ts";
import type { Part, Request } from "../parts.ts";
import { openZip } from "../support/zip.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  if (!zip.hasUsualMethods) {
    // Windows packs large files with Deflate64, and some programs offer bzip2 or LZMA.
    const { membersOf } = await import("../support/seven_zip_members.ts");
    let index = 0;
    for await (const child of membersOf(zip.source, request)) {
      // It lists them in the same order, but has a guess of its own at a code page.
      const { name, size, assumedEncoding } = zip.entries[index++] ?? {};
      yield name && size === child.size ? { ...child, name, assumedEncoding } : child;
    }
    return;
  }
  for (const entry of zip.entries) {
    const { name, size, modified, isEncrypted: isLocked, isLink, checksum, mode, assumedEncoding } =
      entry;
    const about = { name, size, modified, isLocked, isLink, checksum, mode, assumedEncoding };
    yield { kind: "child", ...about, open: () => zip.open(entry) };
  }
}
