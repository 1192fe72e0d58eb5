import type { Start } from "../../convert/listing.ts";
import type { Largest, Recipe } from "../../convert/recipe.ts";
import type { CheckedPath } from "../../sandbox/checked_path.ts";
import type { Conventions } from "../../tables/columns.ts";

export interface ConvertInput extends Start {
  /** As it was typed, for messages. */
  path: string;
  pages?: string;
  /** Clockwise, in degrees. */
  rotate?: number;
  sql?: string;
}

export interface ConvertRequest extends Conventions {
  inputs: ConvertInput[];
  /** Its names may have `{name}` and `{page}` in them. */
  to: CheckedPath;
  make: Recipe["make"];
  largest: Largest;
  /** The code page of the names in a ZIP that does not state one. */
  encoding?: string;
  /** How this computer's region writes numbers, which is how its Excel reads a CSV. */
  hasDecimalComma: boolean;
  freeBytes?: number;
}
