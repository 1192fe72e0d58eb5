import process from "node:process";
import type { Source } from "../../fs/source.ts";

/** A binary file's media type, by its content. */
export async function detectMediaType(source: Source): Promise<string | undefined> {
  // A dependency of these libraries lists the environment as it loads, which Deno would refuse.
  process.env = {};
  const { fileTypeFromTokenizer } = await import("file-type");
  const { makeTokenizer } = await import("./tokenizer.ts");
  const type = await fileTypeFromTokenizer(makeTokenizer(source)).catch(() => undefined);
  return type?.mime.replace("apng", "png");
}
