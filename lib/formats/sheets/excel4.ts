/** Excel 2, 3 and 4, whose files are a bare list of records. */
import type { Input } from "../input.ts";
import type { Part } from "../parts.ts";
import { loadCodePages, readSheets } from "./workbook.ts";

export async function* extract(input: Input): AsyncGenerator<Part> {
  await loadCodePages();
  yield* readSheets(await input.bytes());
}
