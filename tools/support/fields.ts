/** Arguments that several tools share. */
import * as z from "zod";
import { SORTS } from "../../lib/walk/file_entry.ts";

/** The most files that one call may name. */
export const MAX_BATCH = 10_000;

export const path = z.string();
export const offset = z.int().min(0).optional();
export const size = z.string().optional();
export const encoding = z.string().optional().describe("Of text that is not UTF-8: shift_jis");
export const sort = z.enum(SORTS).optional();

/** The conditions that pick files. `find_files` describes them. */
export const filters = {
  name: z.string().max(1000).optional(),
  category: z.string().optional(),
  min_size: size,
  max_size: size,
  modified_after: z.string().optional(),
  modified_before: z.string().optional(),
  date_after: z.string().optional(),
  date_before: z.string().optional(),
};

/** What turns a preview into a change. */
export const confirmation = {
  confirm: z.boolean().optional().describe("true applies the previewed plan"),
  plan_id: z.string().optional(),
};
