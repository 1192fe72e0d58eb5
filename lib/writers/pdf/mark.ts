import type { Box } from "../../layout/box.ts";

/** Where an edit shows, as in a `PageLayout` of the page as a viewer shows it. */
export interface Mark {
  kind: "field" | "stamp" | "redaction";
  page: number;
  box: Box;
}
