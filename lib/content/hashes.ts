/** What the cache may know a file by, and the files inside it. */
import type { Input } from "../formats/input.ts";
import { detectFormat } from "../formats/registry.ts";
import { MAX_MEMBERS, MAX_NESTING } from "../parsing/limits.ts";
import type { DocumentReader } from "./document_reader.ts";
import { listMembers } from "./members.ts";

/** The hash of each document and picture at or inside a file. A damaged part is passed over. */
export async function hashContents(reader: DocumentReader, top: Input): Promise<string[]> {
  const hashes: string[] = [];
  let members = 0;
  async function visit(input: Input, depth: number): Promise<void> {
    const format = await detectFormat(input);
    if (!format) return;
    if (format.kind !== "archive") hashes.push(await reader.cache.hash(input));
    if (format.kind === "picture" || depth === MAX_NESTING) return;
    for await (const member of listMembers(reader, input, format)) {
      if (++members > MAX_MEMBERS) return;
      if (!member.isFolder) {
        await member.open().then((inner) => visit(inner, depth + 1)).catch(() => {});
      }
    }
  }
  await visit(top, 0).catch(() => {});
  return hashes;
}
