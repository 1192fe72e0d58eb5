/** How a workbook stores dates and text. */

export const MAX_CELL_CHARS = 32_767;
export const DAY_MS = 86_400_000;
export const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel counts a 29 February 1900, so earlier days have no number that all programs agree on. */
export const FIRST_DAY = 61;

/** Of an ISO date, with or without a time. */
export function dayNumber(text: string): number | undefined {
  const [, date, time = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d[:.\d]*))?$/.exec(text) ??
    [];
  if (!date) return undefined;
  const moment = new Date(`${date}T${time}Z`);
  const day = (moment.getTime() - DAY_ZERO) / DAY_MS;
  return day >= FIRST_DAY && moment.toISOString().startsWith(date) ? day : undefined;
}

/** What XML cannot hold is written as `_x001F_`, and so is the start of a text that looks like that. */
export function escaped(text: string): string {
  return text
    .replace(/_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/giu, (sign) => {
      return `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
    })
    .replace(/[&<>"\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
