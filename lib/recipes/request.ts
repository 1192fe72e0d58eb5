/** What `convert_files` is asked for. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Matches } from "../content/matches.ts";
import type { RecordTable } from "../records/names.ts";
import type { CheckedPath, Location } from "../sandbox/checked_path.ts";
import type { Conventions } from "../tables/finding/columns.ts";
import type { ChartKind } from "../writers/chart/shape.ts";

export interface ConvertInput {
  /** As it was typed, for messages. */
  path: string;
  /** A file, a folder or a member, or the first match of a glob. */
  location: Location;
  glob?: Matches;
  pages?: string;
  /** Clockwise, in degrees. */
  rotate?: number;
  sql?: string;
  /** The sheet that `sql` calls `t`, and the row of its header. */
  sheet?: string;
  headerRow?: number;
  /** The tables of records that `sql` names. */
  records?: RecordTable[];
}

/** How large a picture may be: along its longer side, or as a file. */
export interface Largest {
  pixels?: number;
  bytes?: number;
}

export interface ConvertRequest extends Conventions {
  inputs: ConvertInput[];
  /** Its names may have `{name}` and `{page}` in them. */
  to: CheckedPath;
  toIs?: "typed as a folder" | "a folder";
  largest: Largest;
  chart?: ChartKind;
  isSearchable?: boolean;
  /** Photos of papers are made to look scanned. */
  asScan?: boolean;
  /** The outputs are locked with it. */
  password?: string;
  /** An empty password was given for the outputs, which asks for a lock to be removed. */
  isUnlocking?: boolean;
  /** The code page of the names in a ZIP that does not state one. */
  encoding?: string;
  /** How this computer's region writes numbers, which is how its Excel reads a CSV. */
  hasDecimalComma: boolean;
  freeBytes?: number;
}

/** What only some recipes take. `pages` stands for `rotate` and `{page}` too. */
export type Option = "pages" | "sql" | "pixels" | "bytes" | "encoding" | "scans" | "password";

/** An option that would do nothing is a misunderstanding, and the result would not be as meant. */
export function refuseIdleOptions(request: ConvertRequest, options: Option[]): void {
  const { inputs, to, largest, encoding } = request;
  const isIdle = (option: Option, value: unknown): boolean =>
    Boolean(value) && !options.includes(option);
  for (const input of inputs) {
    const { pages, rotate = 0, sql } = input;
    if (isIdle("pages", pages || rotate)) {
      throw refusal(input, "pages and rotate are only for making a .pdf, .jpg or .png");
    }
    if (rotate % 90 !== 0) throw refusal(input, "rotate must be 90, 180 or 270 degrees");
    if (isIdle("sql", sql)) {
      throw refusal(input, "sql is only for making an .xlsx, a .csv or a .pdf, or with chart");
    }
  }
  if (isIdle("pixels", largest.pixels) || isIdle("bytes", largest.bytes)) {
    throw new UserError("max_size is for a .jpg, a .png or a .pdf.");
  }
  if (isIdle("scans", request.isSearchable || request.asScan)) {
    throw new UserError("searchable and scan are only for making a .pdf.");
  }
  if (isIdle("password", request.password)) {
    throw new UserError("new_password can only lock a .pdf or a .zip.");
  }
  if (isIdle("encoding", encoding)) {
    throw new UserError(
      "encoding is for the names in a ZIP. Unpack it first, then convert the table.",
    );
  }
  const fields = options.includes("pages") ? ["{name}", "{page}"] : ["{name}"];
  const unknown = to.relative.match(/\{[a-z]+\}/g)?.find((field) => !fields.includes(field));
  if (!unknown) return;
  throw new UserError(`${quote(unknown)} cannot be filled in. Use ${fields.join(" or ")}.`);
}

export function refusal({ path }: ConvertInput, reason: string): UserError {
  return new UserError(`Cannot convert ${quote(path)}: ${reason}.`);
}
