import type { Input, Opened } from "../input.ts";
import type { Part, Request } from "../parts.ts";
import { verified } from "../support/streams.ts";
import { listEntries, openZip } from "../support/zip.ts";
import { LockedEntries } from "../support/zip_locked.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  if (!zip.hasUsualMethods) {
    // Windows packs large files with Deflate64, and some programs offer bzip2 or LZMA.
    const { listMembers } = await import("../support/seven_zip_members.ts");
    let index = 0;
    for await (const child of listMembers(zip.source, input.keyring, request)) {
      // It lists them in the same order, but has a guess of its own at a code page.
      const { name, size, assumedEncoding } = zip.entries[index++] ?? {};
      yield name && size === child.size ? { ...child, name, assumedEncoding } : child;
    }
    return;
  }
  const lockedEntries = new LockedEntries(() => listEntries(zip.source), input.keyring);
  for (const [index, entry] of zip.entries.entries()) {
    const { name, size, modified, isEncrypted: isLocked, isLink, checksum, mode, assumedEncoding } =
      entry;
    const about = { name, size, modified, isLocked, isLink, mode, assumedEncoding };
    const unlock = async (): Promise<Opened> => verified(await lockedEntries.open(index), size);
    yield isLocked
      ? { kind: "child", ...about, open: unlock }
      : { kind: "child", ...about, checksum, open: () => zip.open(entry) };
  }
}
