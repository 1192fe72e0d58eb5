/** 7z and RAR. */
import { blameParts } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import type { Part, Request } from "../parts.ts";
import { listMembers } from "../support/seven_zip_members.ts";

export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  try {
    yield* listMembers(await input.source(), input.keyring, request);
  } catch (error) {
    throw blameParts(error, input.name);
  }
}
