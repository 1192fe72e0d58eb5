/** A number with the way that it was written: its decimals, its thousands and its unit. */
import { HOURS } from "../../formats/table.ts";
import { Decimal } from "decimal.js";

export interface Figure {
  value: number;
  places: number;
  isGrouped?: boolean;
  hasPlus?: boolean;
  /** A currency, `%` or {@link HOURS}. */
  unit?: string;
  isUnitFirst?: boolean;
}

/** A value that a query gave, of a column whose unit is known. */
export function figureIn(value: number, unit: string): Figure {
  return { value, places: 2, isGrouped: true, unit, isUnitFirst: /[$£¥]/.test(unit) };
}

/** The number that a spreadsheet stores: it counts time in days. */
export function storedValue({ value, unit }: Figure): number {
  return unit === HOURS ? value / 24 : value;
}

/** The format that makes a spreadsheet show it so. */
export function formatCode(figure: Figure): string {
  const { value, places, isGrouped, hasPlus, unit, isUnitFirst } = figure;
  if (unit === HOURS) return Math.round(value * 3600) % 60 === 0 ? "[h]:mm" : "[h]:mm:ss";
  const digits = (isGrouped ? "#,##0" : "0") + (places > 0 ? `.${"0".repeat(places)}` : "");
  const code = unit ? withUnit(digits, unit, isUnitFirst) : digits;
  return hasPlus ? `+${code};-${code}` : code;
}

function withUnit(digits: string, unit: string, isUnitFirst?: boolean): string {
  if (unit === "%") return `${digits}%`;
  const plain = unit.replace(/["\\]/g, "");
  return isUnitFirst ? `"${plain}${gapAfter(plain)}"${digits}` : `${digits}" ${plain}"`;
}

/** For a CSV: with its unit, every digit, and no mark between thousands. */
export function figureText({ value, places, unit, isUnitFirst }: Figure, mark: string): string {
  if (!unit) return String(value).replace(".", mark);
  const sign = value < 0 ? "-" : "";
  if (unit === HOURS) return sign + clockText(Math.abs(value));
  const size = new Decimal(value).abs().mul(unit === "%" ? 100 : 1);
  const digits = size.toFixed(Math.max(places, size.decimalPlaces())).replace(".", mark);
  if (unit === "%") return `${sign}${digits}%`;
  if (!isUnitFirst) return `${sign}${digits} ${unit}`;
  // To a spreadsheet, a minus before letters starts a formula.
  return gapAfter(unit) ? `${unit} ${sign}${digits}` : `${sign}${unit}${digits}`;
}

function gapAfter(unit: string): string {
  return /^\p{Sc}$/u.test(unit) ? "" : " ";
}

function clockText(hours: number): string {
  const seconds = Math.round(hours * 3600);
  const [minute, second] = [Math.floor(seconds / 60) % 60, seconds % 60]
    .map((part) => String(part).padStart(2, "0"));
  return `${Math.floor(seconds / 3600)}:${minute}${second === "00" ? "" : `:${second}`}`;
}
