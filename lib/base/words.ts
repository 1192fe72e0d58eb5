import prettyBytes from "pretty-bytes";

/** A size as people read it: `1.46 GB`. */
export function formatSize(bytes: number): string {
  return prettyBytes(bytes);
}

/** `1 file`, `2 files`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** The first few items, and how many more there are. */
export function listSome(items: string[], most = 4): string {
  const more = items.length > most ? `, and ${items.length - most} more` : "";
  return items.slice(0, most).join(", ") + more;
}

/** A rough length of time: `40 s`, `12 min`. */
export function formatDuration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** A moment in the user's time zone: `2024-03-09 14:05`. */
export function formatTime(milliseconds: number): string {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(milliseconds - offset).toISOString().replace(/T(\d\d:\d\d).*/, " $1");
}

/** A day in the user's time zone: `2024-03-09`. */
export function formatDay(milliseconds: number): string {
  return formatTime(milliseconds).split(" ")[0]!;
}

/**
 * Text with its control codes spelled out, so that a name cannot pose as more lines of a reply, nor
 * turn its letters round to hide its ending.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (code) => {
    return `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** A name or a value in quotes, cut short if it is very long. */
export function quote(text: string): string {
  return `"${printable(text.length > 300 ? `${text.slice(0, 300)}…` : text)}"`;
}
