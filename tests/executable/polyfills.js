// What the program uses and Deno 1.41 lacks. Only the stand-in executable has this file.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";

export { Buffer };
export * from "node:crypto";
export const hash = (algorithm, data, encoding = "hex") =>
  createHash(algorithm).update(data).digest(encoding);
export { inflateRawSync } from "node:zlib";
// Its own wants to read the program's folder, and only document readers ever call the result.
export const createRequire = () => undefined;
export const createContext = (context) => context;
export class Script {
  runInContext = (context) => context.work();
}
// It only sorts samples into groups, before the full hash.
export const crc32 = (bytes) => bytes.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
export const isAscii = (bytes) => bytes.every((byte) => byte < 128);
export const isUtf8 = (bytes) => Buffer.from(Buffer.from(bytes).toString()).equals(bytes);

globalThis.Buffer ??= Buffer;
Deno.errors.NotCapable ??= Deno.errors.PermissionDenied;
const iterator = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
iterator.reduce ??= function (...args) {
  return [...this].reduce(...args);
};
for (const method of ["every", "filter", "find", "flatMap", "map", "some"]) {
  iterator[method] ??= function (use) {
    const result = [...this][method](use);
    return ["filter", "flatMap", "map"].includes(method) ? result.values() : result;
  };
}
// Its locks are behind a flag, and can only wait.
Deno.FsFile.prototype.tryLockSync ??= function (exclusive) {
  this.lockSync(exclusive);
  return true;
};
