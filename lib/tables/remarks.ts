/** What a reader of a loaded table has to be told about how it was read. */
import { quote } from "../base/words.ts";
import type { ColumnTest } from "../formats/table.ts";
import { currencyKey } from "../math/currency.ts";
import type { Assumption } from "./catalogue.ts";
import { type Column, valueOf } from "./columns.ts";
import { type Grid, HOURS } from "./grid.ts";
import type { Profile } from "./scan.ts";
import type { Tally } from "./tally.ts";
import { folded } from "./vocabulary.ts";

/** The rows that one file gives to a table. */
export interface Portion {
  /** The same each time that the files are read. */
  id: string;
  file: string;
  grid: Grid;
  profile: Profile;
  headerRow?: number;
  columns: Column[];
  /** The name of the column that holds the file's name, if there is one. */
  fileColumn?: string;
  /** Given only where hidden columns are to be left out. */
  isHidden?: ColumnTest;
}

export function assumptionsOf(portions: Portion[]): Assumption[] {
  const assumptions = new Map<string, Assumption>();
  for (const column of portions.flatMap(({ columns }) => columns)) {
    const { name, type, takesOther, assumed } = column;
    if (!assumed) continue;
    const [usual, other] = type === "date" ? ["dmy", "mdy"] as const : ["point", "comma"] as const;
    const otherwise = takesOther ? usual : other;
    const key = `${otherwise} ${name}`;
    if (assumptions.has(key)) continue;
    assumptions.set(key, {
      column: name,
      text: assumed.text,
      value: valueOf(assumed, column)!,
      otherwise,
    });
  }
  return [...assumptions.values()];
}

export function remarksOf(portions: Portion[]): string[] {
  const namesIn = ({ columns }: Portion): string =>
    columns.map(({ name }) => folded(name)).sort().join();
  const odd = portions.find((portion) => namesIn(portion) !== namesIn(portions[0]!));
  const remarks = portions.flatMap(({ grid, columns, profile }) => [
    ...grid.remarks,
    ...grid.isHidden ? [`The sheet ${quote(grid.sheet!)} is hidden`] : [],
    ...columns.flatMap((column) => {
      const tally = profile.tallies[column.index];
      const isUnnamed = profile.headings.length > 0 &&
        !profile.headings.slice(column.index).some(Boolean);
      const overflow = `Some rows have more cells than the header: see ${quote(column.name)}`;
      return [...isUnnamed ? [overflow] : [], ...tally ? aboutColumn(column, tally) : []];
    }),
  ]);
  if (odd) {
    remarks.unshift(
      `${quote(odd.file)} and ${quote(portions[0]!.file)} have different columns. ` +
        "A column is NULL in the rows of a file that lacks it",
    );
  }
  return [...new Set(remarks)];
}

function aboutColumn({ name, type }: Column, tally: Tally): string[] {
  if (type === "text") return [];
  const { usual, other } = type === "date" ? tally.date : tally.number;
  const ways = type === "date" ? "day-first and month-first dates" : "decimal points and commas";
  const currencies = [...tally.units].filter((unit) => unit !== "%" && unit !== HOURS);
  const distinct = new Set(currencies.map(currencyKey));
  return [
    usual > 0 && other > 0 && `mixes ${ways}; a cell that has only one reading was given that one`,
    distinct.size > 1 && `mixes currencies (${currencies.join(", ")}), which were not converted`,
    tally.units.has("%") && "has percentages, as fractions: 12% is 0.12",
    tally.sides.credit + tally.sides.debit > 0 && "has debit and credit marks: a debit is negative",
  ].filter(Boolean).map((remark) => `${quote(name)} ${remark}`);
}
