/** How to make one file or folder out of others. Plain data, so that a plan's id binds all of it. */
import type { Origin } from "../content/locate.ts";
import type { Location } from "../sandbox/checked_path.ts";
import type { Conventions } from "../tables/columns.ts";
import type { TableFile } from "../tables/load.ts";

/** An input is held in memory while its pages are copied, and an output while it is checked. */
export const MAX_JOINED_BYTES = 600_000_000;

/** A file or a folder, on disk or inside a file, and its path in what is made. */
export interface Entry {
  location: Origin;
  /** Where its container is inside the file on disk, if it is best reached by going through that. */
  container?: string;
  /** Empty for the output itself. */
  name: string;
  size: number;
  isFolder?: boolean;
  /** The permissions that its container keeps for it. */
  mode?: number;
  /** Opening it would download it. */
  isOnlineOnly?: boolean;
}

/** Some pages of a PDF or a picture. */
export interface Pages {
  location: Origin;
  size: number;
  /** From 1, in the order wanted. */
  numbers: number[];
  /** Clockwise quarter turns, from 0 to 3. */
  turns: number;
}

/** How large a picture may be: along its longer side, or as a file. */
export interface Largest {
  pixels?: number;
  bytes?: number;
}

export interface TableSource extends Conventions {
  files: TableFile[];
  /** Adds a column with each row's file. */
  namesFiles: boolean;
  sql?: string;
}

export type Recipe =
  | { make: "zip" | "files"; entries: Entry[] }
  | { make: "pdf" | "jpg" | "png"; pages: Pages[]; largest: Largest }
  | { make: "xlsx" | "csv"; tables: TableSource[]; hasDecimalComma: boolean };

/** Takes the next bytes of a file. */
export type Write = (bytes: Uint8Array) => void;

/** Reads back what was written to a path. It throws if that is not what was asked for. */
export type Verify = (path: string) => Promise<void>;

/** What a recipe is made of, in order. */
export function partsOf(recipe: Recipe): { location: Location }[] {
  if ("entries" in recipe) return recipe.entries;
  return "pages" in recipe ? recipe.pages : recipe.tables.flatMap(({ files }) => files);
}
