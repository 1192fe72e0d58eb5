/** Timing, memory and tables. Memory and processor time are read from Linux's /proc. */
import { equal } from "node:assert/strict";

export async function timed<T>(work: () => Promise<T>): Promise<[milliseconds: number, result: T]> {
  const began = performance.now();
  const result = await work();
  return [performance.now() - began, result];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** `412 ms (398–455)`. */
export function spread(times: number[]): string {
  const [middle, least, most] = [median(times), Math.min(...times), Math.max(...times)].map(
    Math.round,
  );
  return times.length > 1 ? `${middle} ms (${least}–${most})` : `${middle} ms`;
}

/** A process's peak or present resident memory, in MB. */
export function megabytes(pid: number, kind: "VmHWM" | "VmRSS" = "VmHWM"): number {
  const [, kibibytes] = new RegExp(`${kind}:\\s*(\\d+)`).exec(
    Deno.readTextFileSync(`/proc/${pid}/status`),
  )!;
  return Math.round(Number(kibibytes) * 1024 / 1e6);
}

export function processorMs(pid: number): number {
  return userAndSystemMs(pid, 11);
}

/** Of all the programs that this one has run to their end. */
export function childrenProcessorMs(): number {
  return userAndSystemMs(Deno.pid, 13);
}

function userAndSystemMs(pid: number, firstField: number): number {
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ")[1]!.split(" ");
  return (Number(fields[firstField]) + Number(fields[firstField + 1])) * 10;
}

/** What a program prints. */
export async function output(command: string, ...args: string[]): Promise<string> {
  const { stdout } = await new Deno.Command(command, { args, stdin: "null", stderr: "null" })
    .output();
  return new TextDecoder().decode(stdout);
}

export function linesOf(text: string): string[] {
  return text.split("\n").filter(Boolean);
}

/** The first number that a pattern captures. */
export function numberIn(text: string, pattern: RegExp): number {
  equal(text.includes("PARTIAL RESULT"), false, "The call ran out of time");
  return Number(pattern.exec(text)?.[1]);
}

export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

/** Reads a folder into the system's cache, so that the disk is not what is measured. */
export async function warm(folder: string): Promise<void> {
  await output("rg", "-uu", "-j32", "--no-mmap", "--count", "no such text", folder);
}
