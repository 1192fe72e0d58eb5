/** Office documents with a password. Each is a compound file, which is decrypted in memory. */
import { Buffer } from "node:buffer";
import { ifPossible } from "../base/errors.ts";
import { memorySource } from "../fs/source.ts";
import { corrupt, locked, needsPassword, tooSlow } from "../parsing/problem.ts";
import { isOle } from "../parsing/signatures.ts";
import { Input } from "./input.ts";
import { Bytes } from "./support/bytes.ts";
import { Ole, openOle } from "./support/ole.ts";

/** Excel's own, for a workbook that is only protected against changes. It opens without asking. */
const DEFAULT_PASSWORD = "VelvetSweatshop";
/** Office hashes a password 100,000 times, which takes a second. */
const MAX_ROUNDS = 1_000_000;
const WORD = { flags: 0x0a, isEncrypted: 0x100 };
const EXCEL = { filePass: 0x2f, firstRecords: 3 };
const POWERPOINT = { token: 12, isEncrypted: 0xf3d1c4df };

export async function isLocked(input: Input): Promise<boolean> {
  const ole = await input.once(openOle);
  return ole.names().includes("EncryptedPackage") || Boolean(ifPossible(() => hasOldLock(ole)));
}

/** Until 2007 a document was encrypted in place, behind a mark at its start. */
function hasOldLock(ole: Ole): boolean {
  const word = ole.stream(/^WordDocument$/i);
  if (word) return (new Bytes(word).short(WORD.flags) & WORD.isEncrypted) !== 0;
  const user = ole.stream(/^Current User$/);
  if (user) return new Bytes(user).long(POWERPOINT.token) === POWERPOINT.isEncrypted;
  const book = new Bytes(ole.stream(/^(Work)?book$/i) ?? new Uint8Array());
  for (let record = 0, at = 0; record < EXCEL.firstRecords; record++) {
    if (book.short(at) === EXCEL.filePass) return true;
    at += 4 + book.short(at + 2);
  }
  return false;
}

/** The document that is inside. */
export async function unlock(input: Input): Promise<Input> {
  const { keyring, name } = input;
  const ole = await input.once(openOle);
  const info = Buffer.from(ole.stream(/^EncryptionInfo$/) ?? []).toString("latin1");
  if (Number(/spinCount="(\d+)"/.exec(info)?.[1]) > MAX_ROUNDS) throw tooSlow();
  const mayBeWorkbook = !/\.(do[ct]|pp[st])[xm]?$/i.test(name);
  for (const password of [...keyring.passwords, ...mayBeWorkbook ? [DEFAULT_PASSWORD] : []]) {
    const plain = await decrypt(await input.bytes(), password);
    if (!plain) continue;
    if (password !== DEFAULT_PASSWORD) keyring.markUsed();
    // The library leaves a compound file with a flaw that the Word reader refuses.
    const sound = isOle(plain, "") ? Ole.parse(plain).toBytes() : plain;
    return Input.of(memorySource(name, sound)).inside(input);
  }
  throw needsPassword(keyring);
}

/** Nothing if the password is wrong. */
async function decrypt(bytes: Uint8Array, password: string): Promise<Uint8Array | undefined> {
  const { default: office } = await import("officecrypto-tool");
  try {
    // A copy, since the library decrypts the old formats in place.
    return await office.decrypt(Buffer.from(bytes), { password });
  } catch (error) {
    const { message } = error as Error;
    if (/password is incorrect/.test(message)) return undefined;
    throw /supported|unrecognized|unknown cipher/i.test(message) ? locked() : corrupt();
  }
}
