import { basename, dirname, join } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { isGranted } from "../base/permissions.ts";

/**
 * A full path with its accents as the disk has them, composed or not. Keyboards type them composed,
 * and macOS has long stored them decomposed.
 */
export function storedSpelling(path: string): string {
  const hasAccents = path.normalize("NFC") !== path.normalize("NFD");
  if (!hasAccents || path === dirname(path)) return path;
  const folder = storedSpelling(dirname(path));
  return join(folder, storedName(folder, basename(path)));
}

function storedName(folder: string, typed: string): string {
  const forms = [typed, typed.normalize("NFC"), typed.normalize("NFD")];
  if (forms[1] === forms[2]) return typed;
  const names = namesIn(folder);
  if (!names) return forms.find((form) => exists(join(folder, form))) ?? typed;
  if (names.includes(typed)) return typed;
  const alike = names.filter((name) => name.normalize() === typed.normalize());
  return alike.length === 1 ? alike[0]! : typed;
}

function namesIn(folder: string): string[] | undefined {
  if (!isGranted({ name: "read", path: folder })) return undefined;
  return ifPossible(() => Array.from(Deno.readDirSync(folder), ({ name }) => name));
}

function exists(path: string): boolean {
  return isGranted({ name: "read", path }) && ifPossible(() => Deno.lstatSync(path)) !== undefined;
}
