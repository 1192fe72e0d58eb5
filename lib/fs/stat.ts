import { ifPossible } from "../base/errors.ts";

/** What is at a path, without following a link, or nothing if it cannot be seen. */
export function tryLstat(path: string): Deno.FileInfo | undefined {
  return ifPossible(() => Deno.lstatSync(path));
}

export function isReadOnly({ mode }: Deno.FileInfo): boolean {
  return mode !== null && (mode & 0o222) === 0;
}
