import { createTarDecoder } from "modern-tar";
import { libraryProblem, truncated } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import type { Part, Request } from "../parts.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const decoder = createTarDecoder({ strict: true });
  const entries = ReadableStream.from(input.blocks()).pipeThrough(decoder);
  try {
    for await (const { header, body } of entries) {
      const { name, size, mtime, type, mode } = header;
      const reader = body.getReader();
      const isFolder = type === "directory";
      // A link has no content of its own, so it is listed as an empty file.
      yield {
        kind: "child",
        name: isFolder ? `${name}/` : name,
        size,
        mode,
        modified: mtime?.getTime(),
        isLink: !isFolder && type !== "file",
        open: () => blocksFrom(reader),
      };
      // Cancelling a body that has all arrived would make the library drop the next one.
      for await (const _ of blocksFrom(reader)) await request.checkpoint();
    }
  } catch (error) {
    throw problemOf(error);
  }
}

async function* blocksFrom(
  reader: ReadableStreamDefaultReader<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  while (true) {
    const { done, value } = await reader.read().catch((error) => {
      throw problemOf(error);
    });
    if (done) return;
    yield value;
  }
}

function problemOf(error: unknown): unknown {
  return /truncated|incomplete/i.test(String(error)) ? truncated() : libraryProblem(error);
}
