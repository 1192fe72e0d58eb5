/** 7z and RAR. */
import type { Input } from "../input.ts";
import type { Part, Request } from "../parts.ts";
import { membersOf } from "../support/seven_zip_members.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  yield* membersOf(await input.source(), request);
}
