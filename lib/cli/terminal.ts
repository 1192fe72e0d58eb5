/** All that the program writes to a terminal, where a file's name or text must stay text. */
import { attempt } from "../base/errors.ts";
import { printable } from "../base/words.ts";
import { writeAll } from "../fs/write.ts";
import { decode } from "../text/decode.ts";

const PROGRESS_MS = 100;
const BAR_CHARS = 24;
const CLEAR_LINE = "\r\x1b[K";
const KEYS = { interrupt: "\x03", end: "\x04", erase: ["\b", "\x7f"] };

/** Control codes, and the marks that reorder a line, spelled out. Line ends and tabs stay. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, printable);
}

function write(stream: typeof Deno.stdout, text: string): void {
  // Whoever reads the pipe may have seen enough, as `head` does.
  attempt(() => writeAll(stream, new TextEncoder().encode(text)));
}

export function say(text: string): void {
  write(Deno.stdout, `${harmless(text).replace(/\n$/, "")}\n`);
}

export function warn(text: string): void {
  write(Deno.stderr, `${harmless(text)}\n`);
}

/** Runs `work` with a line of progress on stderr, if that is a terminal. */
export async function withProgress<T>(
  work: (progress: (message: string) => void) => Promise<T>,
): Promise<T> {
  if (!Deno.stderr.isTerminal()) return await work(() => {});
  let due = performance.now() + PROGRESS_MS;
  try {
    return await work((message) => {
      if (performance.now() < due) return;
      due = performance.now() + PROGRESS_MS;
      write(Deno.stderr, CLEAR_LINE + harmless(printable(message)).slice(0, 70));
    });
  } finally {
    write(Deno.stderr, CLEAR_LINE);
  }
}

/** `[#####-----] 50%`. */
export function progressBar(share: number): string {
  const bar = "#".repeat(Math.round(share * BAR_CHARS)).padEnd(BAR_CHARS, "-");
  return `[${bar}] ${Math.floor(share * 100)}%`;
}

/** A line that the user types, or nothing if the input has ended. */
export function ask(question: string): string | undefined {
  write(Deno.stdout, `${harmless(question)} `);
  const byte = new Uint8Array(1);
  const typed: number[] = [];
  while (Deno.stdin.readSync(byte) !== null) {
    if (byte[0] === 10) return decode(new Uint8Array(typed)).trim();
    typed.push(byte[0]!);
  }
  write(Deno.stdout, "\n");
  return typed.length > 0 ? decode(new Uint8Array(typed)).trim() : undefined;
}

/** Like {@link ask}, and what is typed is not shown. A pipe gives its next line. */
export function askUnseen(question: string): string | undefined {
  const { stdin, stderr } = Deno;
  const isTyped = stdin.isTerminal();
  if (isTyped) stdin.setRaw(true);
  if (isTyped) write(stderr, `${question} `);
  try {
    return readKeys();
  } finally {
    if (isTyped) stdin.setRaw(false);
    if (isTyped) write(stderr, "\n");
  }
}

/** A terminal that shows nothing also leaves the editing keys to the program. */
function readKeys(): string | undefined {
  const byte = new Uint8Array(1);
  const decoder = new TextDecoder();
  let typed = "";
  while (Deno.stdin.readSync(byte) !== null) {
    const key = decoder.decode(byte, { stream: true });
    if (key === KEYS.interrupt || key === KEYS.end) return undefined;
    if (key === "\n" || (key === "\r" && Deno.stdin.isTerminal())) return typed.replace(/\r$/, "");
    typed = KEYS.erase.includes(key) ? typed.replace(/.$/u, "") : typed + key;
  }
  return typed || undefined;
}

/** Yes, in any of the three languages. */
export function isYes(answer = ""): boolean {
  return /^(y|yes|s|s[ií]|sim)$/i.test(answer.normalize());
}
