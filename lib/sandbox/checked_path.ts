import { basename, join } from "node:path";
import { printable } from "../base/words.ts";

declare const checked: unique symbol;

/** A place inside an allowed folder, with no link on the way to it. It may not exist yet. */
export interface CheckedPath {
  readonly root: string;
  /** The names below the root, joined by `/`; empty for the root itself. */
  readonly relative: string;
  readonly [checked]: true;
}

/** A file on disk, or something inside one. */
export interface Location {
  file: CheckedPath;
  /** The names that go on inside the file, joined by `/`; empty for the file itself. */
  inner: string;
}

/** The top of an allowed folder. Every other checked path descends from one of these. */
export function rootPath(root: string): CheckedPath {
  return { root, relative: "" } as CheckedPath;
}

const LEADS_ELSEWHERE = Deno.build.os === "windows"
  ? /(^|\/)\.{0,2}(\/|$)|[\0\\:]/
  : /(^|\/)\.{0,2}(\/|$)|\0/;

/** Whether `relative` is only names joined by `/`, so that it can lead nowhere but down. */
export function isPlainRelative(relative: string): boolean {
  return !LEADS_ELSEWHERE.test(relative);
}

/** The path of something inside a folder. */
export function below(folder: CheckedPath, relative: string): CheckedPath {
  if (relative === "") return folder;
  if (!isPlainRelative(relative)) throw new RangeError(`Not a plain relative path: ${relative}`);
  return { root: folder.root, relative: joinRelative(folder.relative, relative) } as CheckedPath;
}

/** Joins two relative paths, of which the first may be empty. */
export function joinRelative(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** All but the last name of a relative path. */
export function folderPart(relative: string): string {
  return relative.slice(0, Math.max(0, relative.lastIndexOf("/")));
}

/** The folder that holds a path; a root is its own. */
export function parentOf({ root, relative }: CheckedPath): CheckedPath {
  return { root, relative: folderPart(relative) } as CheckedPath;
}

/** The folders between the root and a path, outermost first, with neither end. */
export function ancestorsOf(path: CheckedPath): CheckedPath[] {
  const parent = parentOf(path);
  return parent.relative === "" ? [] : [...ancestorsOf(parent), parent];
}

/** The last name in a path. */
export function nameOf({ root, relative }: CheckedPath): string {
  return relative === "" ? basename(root) || root : relative.slice(relative.lastIndexOf("/") + 1);
}

/** The path to hand to the operating system. */
export function absolute({ root, relative }: CheckedPath): string {
  return join(root, relative);
}

/** Equal for one path, and different for any two. */
export function pathId({ root, relative }: CheckedPath): string {
  return `${root}\0${relative}`;
}

/** Whether `path` is somewhere below `folder`. */
export function isInside(path: CheckedPath, folder: CheckedPath): boolean {
  if (path.root !== folder.root || path.relative === folder.relative) return false;
  return folder.relative === "" || path.relative.startsWith(`${folder.relative}/`);
}

/** The deepest folder that holds the first path and all the others under its root. */
export function commonFolder(paths: CheckedPath[]): CheckedPath {
  let folder = parentOf(paths[0]!);
  for (const path of paths.filter(({ root }) => root === folder.root)) {
    while (folder.relative !== "" && !isInside(path, folder)) folder = parentOf(folder);
  }
  return folder;
}

/** The names that lead from a folder to something inside it. */
export function pathFrom(folder: CheckedPath, { relative }: CheckedPath): string {
  return folder.relative === "" ? relative : relative.slice(folder.relative.length + 1);
}

/** Like {@link pathFrom}, and on into the file. By default it starts with the file's name. */
export function locationFrom(
  { file, inner }: Location,
  folder: CheckedPath = parentOf(file),
): string {
  return [pathFrom(folder, file), inner].filter(Boolean).join("/");
}

/** A path for a reply: relative to `base` if it is inside it, else in full. */
export function display(path: CheckedPath, base?: CheckedPath): string {
  if (!base || !isInside(path, base)) return printable(absolute(path));
  return printable(pathFrom(base, path));
}

/** Equal for equal locations, as {@link pathId} is for paths. */
export function locationId({ file, inner }: Location): string {
  return `${pathId(file)}\0${inner}`;
}
