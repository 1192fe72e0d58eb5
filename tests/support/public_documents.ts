/** The folders of real files from other projects' test sets. They may not be there. */
import { resolve } from "node:path";
import { PROJECT } from "../../scripts/support/project.ts";

export const DOCUMENTS = resolve(
  PROJECT,
  Deno.env.get("FILECLERK_DOCUMENTS") ?? "../shared/documents",
);
export const HARD_DOCUMENTS = resolve(
  PROJECT,
  Deno.env.get("FILECLERK_HARD_DOCUMENTS") ?? "../shared/hard-documents",
);
