/** The entries of a ZIP that have a password, whether with AES or with the cipher of old. */
import {
  type Entry,
  ERR_INVALID_PASSWORD,
  type FileEntry,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Buffer } from "node:buffer";
import { isSystemError } from "../../base/errors.ts";
import type { Keyring } from "../../jobs/keyring.ts";
import { corrupt, DocumentProblem, locked, needsPassword } from "../../parsing/problem.ts";
import { encodeWestern } from "./zip_names.ts";

const OPTIONS = { useWebWorkers: false, checkSignature: true };

export class LockedEntries {
  /** The library's entries are too large to keep, so they are listed again as they are wanted. */
  #cursor?: { entries: AsyncIterator<Entry>; next: number };
  #proven?: Buffer;

  constructor(private list: () => AsyncIterator<Entry>, private keyring: Keyring) {}

  /** The content of the entry at a place in the directory. It throws unless a password fits. */
  async open(index: number): Promise<AsyncIterable<Uint8Array>> {
    if (this.keyring.passwords.length === 0) throw needsPassword(this.keyring);
    const entry = await this.#find(index);
    const password = await this.#choosePassword(entry);
    this.keyring.markUsed();
    return decrypt(entry, password);
  }

  async #find(index: number): Promise<FileEntry> {
    if (!this.#cursor || this.#cursor.next > index) {
      this.#cursor = { entries: this.list(), next: 0 };
    }
    while (true) {
      const { value } = await this.#cursor.entries.next();
      if (this.#cursor.next++ === index) return value;
    }
  }

  async #choosePassword(entry: FileEntry): Promise<Uint8Array> {
    const likely: Uint8Array[] = [];
    for (const password of this.keyring.passwords.flatMap(listSpellings)) {
      if (await passesQuickCheck(entry, password)) likely.push(password);
    }
    if (likely.length === 0) throw needsPassword(this.keyring);
    const isSure = likely.length === 1 && !entry.zipCrypto;
    // One wrong password in 256 passes the old cipher's check, so only the content can tell.
    for (const password of likely) {
      if (isSure || this.#proven?.equals(password)) return password;
    }
    for (const password of likely) {
      const whole = entry.getData(new WritableStream(), { ...OPTIONS, rawPassword: password });
      if (await whole.then(() => true, () => false)) return this.#proven = Buffer.from(password);
    }
    throw entry.zipCrypto ? damagedOrWrong() : corrupt();
  }
}

/** A ZIP does not say in which code page its password was typed. */
function listSpellings(password: string): Uint8Array[] {
  const all = [Buffer.from(password), Buffer.from(password, "latin1"), encodeWestern(password)];
  return all.filter((one, at) => all.findIndex((other) => Buffer.compare(one, other) === 0) === at);
}

async function passesQuickCheck(entry: FileEntry, rawPassword: Uint8Array): Promise<boolean> {
  try {
    await entry.getData(new WritableStream(), { ...OPTIONS, rawPassword, checkPasswordOnly: true });
    return true;
  } catch (error) {
    if (isSystemError(error)) throw error;
    const { message } = error as Error;
    if (message === ERR_INVALID_PASSWORD) return false;
    throw /not supported/i.test(message) ? locked() : corrupt();
  }
}

async function* decrypt(entry: FileEntry, rawPassword: Uint8Array): AsyncGenerator<Uint8Array> {
  let fail = (_error: unknown): void => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  const writing = entry.getData(writable, { ...OPTIONS, rawPassword });
  writing.catch(fail);
  try {
    yield* readable;
    await writing;
  } catch (error) {
    throw isSystemError(error) ? error : corrupt();
  }
}

function damagedOrWrong(): DocumentProblem {
  return new DocumentProblem(
    "damaged, or the password is wrong: this old kind of ZIP cannot tell which",
    "give the password",
  );
}
