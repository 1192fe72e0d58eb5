import type { Input } from "../input.ts";
import type { Part, Request } from "../parts.ts";
import { sevenZip } from "../support/seven_zip.ts";
import { uncompressed } from "../support/streams.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const source = await input.source();
  const type = input.head[0] === 0xfd ? "-txz" : "-tbzip2";
  yield uncompressed(input.name, () => sevenZip(source, ["x", "-so", type], request));
}
