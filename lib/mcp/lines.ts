import { Buffer } from "node:buffer";

/** What is kept of each end of a line that is too long: enough to find a request's id. */
const END_BYTES = 300;
const LINE_FEED = 10;

export interface Line {
  text: string;
  /** If so, `text` is only the line's two ends. */
  isTooLong: boolean;
}

/** The lines of standard input, in memory that does not grow past `maxBytes`. */
export async function* inputLines(maxBytes: number): AsyncGenerator<Line> {
  const buffer = Buffer.alloc(64 * 1024);
  const line = new PartialLine(maxBytes);
  while (true) {
    const count = await Deno.stdin.read(buffer);
    if (count === null) break;
    let rest = buffer.subarray(0, count);
    for (let end = rest.indexOf(LINE_FEED); end >= 0; end = rest.indexOf(LINE_FEED)) {
      line.add(rest.subarray(0, end));
      yield line.take();
      rest = rest.subarray(end + 1);
    }
    line.add(rest);
  }
  yield line.take();
}

class PartialLine {
  #parts: Buffer[] = [];
  #length = 0;

  constructor(private maxBytes: number) {}

  add(bytes: Buffer): void {
    this.#parts.push(Buffer.from(bytes));
    this.#length += bytes.length;
    if (this.#length <= this.maxBytes) return;
    const whole = Buffer.concat(this.#parts);
    this.#parts = [whole.subarray(0, END_BYTES), whole.subarray(-END_BYTES)];
  }

  take(): Line {
    const text = Buffer.concat(this.#parts).toString();
    const isTooLong = this.#length > this.maxBytes;
    this.#parts = [];
    this.#length = 0;
    return { text, isTooLong };
  }
}
