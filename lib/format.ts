import prettyBytes from "pretty-bytes";

/** A size as people read it: `1.46 GB`. */
export function formatSize(bytes: number): string {
  return prettyBytes(bytes);
}

/** `1 file`, `2 files`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** A moment in the user's time zone: `2024-03-09 14:05`. */
export function formatTime(milliseconds: number): string {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(milliseconds - offset).toISOString().replace(/T(\d\d:\d\d).*/, " $1");
}
