/** Arguments that several tools share. */
import * as z from "zod";
import { SORTS } from "../../lib/walk/file_entry.ts";

/** The most files that one call may name. */
export const MAX_BATCH = 10_000;

export const path = z.string();
export const offset = z.int().min(0).optional();
export const size = z.string().optional().describe("Bytes, or like 5MB");
export const encoding = z.string().optional().describe("Of text that is not UTF-8: shift_jis");
export const password = z.string().optional().describe("Of a locked file; once is enough");
export const sort = z.enum(SORTS).optional();
export const allPictures = z.boolean().optional().describe(
  "OCR even those that seem to have no text",
);

/** The conditions that pick files. */
export const filters = {
  name: z.string().max(1000).optional().describe("A word or a glob"),
  category: z.string().optional().describe("Such as Images"),
  min_size: size,
  max_size: size,
  modified_after: z.string().optional().describe("ISO date, included"),
  modified_before: z.string().optional().describe("That day is left out"),
  date_after: z.string().optional().describe("ISO date, included"),
  date_before: z.string().optional().describe("That day is left out"),
};

/** How to read a table whose own cells do not settle it. */
export const conventions = {
  decimal: z.enum(["point", "comma"]).optional().describe("If the input is ambiguous"),
  date_order: z.enum(["dmy", "mdy"]).optional().describe("If the input is ambiguous"),
};

/** What turns a preview into a change. */
export const confirmation = {
  confirm: z.boolean().optional().describe("true applies the previewed plan"),
  plan_id: z.string().optional().describe("From the preview"),
};
