/** Locks a new file with AES-256, by pdf-lib's handler of revision 6. */
import { PDFContext, PDFHexString, PDFSecurity } from "@cantoo/pdf-lib";
import { Buffer } from "node:buffer";
import { Parser } from "./parser.ts";
import type { Value } from "./values.ts";

/** Whoever has the password may do anything. */
const PERMISSIONS = {
  printing: "highResolution",
  modifying: true,
  copying: true,
  annotating: true,
  fillingForms: true,
  contentAccessibility: true,
  documentAssembly: true,
} as const;

export interface Lock {
  /** What a viewer needs to turn the password into the key. */
  settings: Value;
  id: Value;
  /** For every string and stream. This revision has one key for them all. */
  encrypt(bytes: Uint8Array): Uint8Array;
}

export function makeLock(password: string): Lock {
  const context = PDFContext.create();
  // Some viewers try a password as it is typed, and others turn `º` into `o`, as the standard says.
  const options = {
    userPassword: password.normalize(),
    ownerPassword: password.normalize("NFKC"),
    permissions: PERMISSIONS,
  };
  const security = PDFSecurity.create(context, { ...options, algorithm: "AES-256" }).encrypt();
  const spelled = Buffer.from(String(context.lookup(context.trailerInfo.Encrypt)), "latin1");
  return {
    settings: new Parser(spelled, () => null).valueAt(0),
    id: PDFHexString.of(crypto.randomUUID().replaceAll("-", "")),
    encrypt: security.getEncryptFn(0, 0),
  };
}
