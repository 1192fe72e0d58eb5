import { createGunzip } from "node:zlib";
import type { Input } from "../input.ts";
import type { Part } from "../parts.ts";
import { through, uncompressed, ZLIB_OPTIONS } from "../support/streams.ts";

export async function* extract(input: Input): AsyncGenerator<Part> {
  yield uncompressed(input.name, () => through(input.blocks(), createGunzip(ZLIB_OPTIONS)));
}
