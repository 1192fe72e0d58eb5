/** Writes a ZIP whose files are locked with AES-256, by zip.js. Its names stay readable. */
import { ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Write } from "./write.ts";
import type { Content } from "./zip.ts";

const AES_256 = 3;

export class LockedZipWriter {
  #zip: ZipWriter<unknown>;

  constructor(write: Write, password: string) {
    this.#zip = new ZipWriter(new WritableStream({ write }), {
      password: password.normalize(),
      encryptionStrength: AES_256,
      useWebWorkers: false,
    });
  }

  async add(name: string, { modified, mode, blocks }: Content, size = 0): Promise<void> {
    const about = { lastModDate: new Date(modified), unixMode: mode && mode & 0o777 };
    // With its size, a small file is spared ZIP64, which older programs do not know.
    const reader = blocks && { readable: ReadableStream.from(blocks), size };
    await this.#zip.add(name, reader, { ...about, directory: !blocks });
  }

  async end(): Promise<void> {
    await this.#zip.close();
  }
}
