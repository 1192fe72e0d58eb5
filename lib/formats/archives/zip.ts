import type { Input } from "../input.ts";
import type { Part, Request } from "../parts.ts";
import { openZip } from "../support/zip.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  if (!zip.hasUsualMethods) {
    // Windows packs large files with Deflate64, and some programs offer bzip2 or LZMA.
    const { membersOf } = await import("../support/seven_zip_members.ts");
    return yield* membersOf(zip.source, request);
  }
  for (const entry of zip.entries) {
    const { name, size, modified, isEncrypted: isLocked, isLink, checksum } = entry;
    const about = { name, size, modified, isLocked, isLink, checksum };
    yield { kind: "child", ...about, open: () => zip.open(entry) };
  }
}
