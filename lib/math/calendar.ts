/** Days of the Gregorian calendar, from year 1 to 9999, as ISO text. */
import { UserError } from "../base/errors.ts";

const DAY_MS = 86_400_000;

/** `2025-02-14`, or nothing if there is no such day. */
export function isoDate(year: number, month: number, day: number): string | undefined {
  const isReal = year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 &&
    day <= daysInMonth(year, month);
  if (!isReal) return undefined;
  const padded = (part: number, width: number): string => String(part).padStart(width, "0");
  return `${padded(year, 4)}-${padded(month, 2)}-${padded(day, 2)}`;
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function addDays(date: string, days: number): string {
  const moment = new Date(Date.parse(date) + days * DAY_MS);
  return inRange(isoDate(moment.getUTCFullYear(), moment.getUTCMonth() + 1, moment.getUTCDate()));
}

/** A day that the month lacks becomes its last. */
export function addMonths(date: string, months: number): string {
  const start = new Date(date);
  const total = start.getUTCFullYear() * 12 + start.getUTCMonth() + months;
  const year = Math.floor(total / 12);
  const month = total - year * 12 + 1;
  return inRange(isoDate(year, month, Math.min(start.getUTCDate(), daysInMonth(year, month))));
}

function daysInMonth(year: number, month: number): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

function inRange(date: string | undefined): string {
  if (date) return date;
  throw new UserError("The date is out of range: years go from 1 to 9999.");
}
