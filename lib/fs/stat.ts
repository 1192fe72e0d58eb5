import { ifPossible } from "../base/errors.ts";

const SETTLED_MS = 3000;

/** What is at a path, without following a link, or nothing if it cannot be seen. */
export function tryLstat(path: string): Deno.FileInfo | undefined {
  return ifPossible(() => Deno.lstatSync(path));
}

export function isReadOnly({ mode }: Deno.FileInfo): boolean {
  return mode !== null && (mode & 0o222) === 0;
}

/** Two looks at a file that differ in this saw a change between them. */
export function stampOf({ ino, size, mtime, ctime }: Deno.FileInfo): string {
  return `${ino} ${size} ${mtime?.getTime()} ${ctime?.getTime()}`;
}

/** Changes whenever a file's content does. Absent where its times cannot promise that. */
export function identityOf(info: Deno.FileInfo): string | undefined {
  const { ino, ctime } = info;
  // A coarse clock could give a second change the same time as the first.
  const isSettled = ino && ctime && Date.now() - ctime.getTime() > SETTLED_MS;
  return isSettled ? stampOf(info) : undefined;
}
