import { ifPossible } from "../base/errors.ts";
import type { Source } from "./source.ts";
import { identityOf, stampOf } from "./stat.ts";

/** A user's file, open for reading at any position. It asks the system nothing that it need not. */
export class OpenFile implements Source {
  #file: Deno.FsFile;
  #position = 0;
  #info?: Deno.FileInfo;

  constructor(private path: string, readonly name: string) {
    this.#file = Deno.openSync(path);
  }

  get info(): Deno.FileInfo {
    // By path: asked of the handle, Deno refuses it when the allowed folder is behind a link.
    return this.#info ??= Deno.statSync(this.path);
  }

  get size(): number {
    return this.info.size;
  }

  get identity(): string | undefined {
    const onItsDrive = this.hasChanged() ? undefined : identityOf(this.info);
    return onItsDrive && `${this.info.dev} ${onItsDrive}`;
  }

  hasChanged(): boolean {
    const now = ifPossible(() => Deno.statSync(this.path));
    return !now || stampOf(now) !== stampOf(this.info);
  }

  read(position: number, length: number): Uint8Array {
    return this.fill(new Uint8Array(Math.max(0, Math.min(length, this.size - position))), position);
  }

  /** Reads into `buffer` and returns the part that was filled: all of it, unless the file ended. */
  fill(buffer: Uint8Array, position: number): Uint8Array {
    if (position !== this.#position) this.#file.seekSync(position, Deno.SeekMode.Start);
    let filled = 0;
    while (filled < buffer.length) {
      const read = this.#file.readSync(filled === 0 ? buffer : buffer.subarray(filled));
      if (read === null) break;
      filled += read;
    }
    this.#position = position + filled;
    return buffer.subarray(0, filled);
  }

  close(): void {
    this.#file.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** Opens a file for as long as `use` runs. */
export async function withFile<T>(
  path: string,
  name: string,
  use: (file: OpenFile) => T | Promise<T>,
): Promise<T> {
  using file = new OpenFile(path, name);
  return await use(file);
}
