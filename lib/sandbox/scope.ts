import { isGranted } from "../base/permissions.ts";
import { hasEveryPermission, isNetworkPath } from "./network_folders.ts";

/** What the user allowed at launch. Plain data, so that it can be sent to a Worker. */
export interface Scope {
  /** The allowed folders: absolute, and spelled as given, since Deno's grants go by spelling. */
  roots: string[];
  /** Where each allowed folder really was at launch, so that a glob may name it either way. */
  realRoots?: Record<string, string>;
  /** The running program's files that lie in each allowed folder, relative to it. */
  programFiles?: Record<string, string[]>;
  /** The folder that a command named, relative to the one above it that keeps its history. */
  namedSubfolders?: Record<string, string>;
  /** Globs of paths that no tool may see. */
  exclude: string[];
  readOnly: boolean;
  /** No text is recognised in scans and pictures. */
  noOcr?: boolean;
}

/** The allowed folders that this process may change. */
export function writableRoots({ roots, readOnly }: Scope): string[] {
  return readOnly ? [] : roots.filter((path) => isGranted({ name: "write", path }));
}

/** The second fence: the allowed folders, the `program`'s own where it needs them, and no more. */
export function workerPermissions(scope: Scope, program: string[] = []): Deno.PermissionOptions {
  // No narrower Worker could open it, and the user has chosen --allow-all for its sake.
  const spellings = [...scope.roots, ...Object.values(scope.realRoots ?? {})];
  const hasNetworkFolder = spellings.some((path) => isNetworkPath(path));
  if (hasNetworkFolder && hasEveryPermission()) return "inherit";
  const readable = scope.roots.filter((path) => isGranted({ name: "read", path }));
  return onlyFolders([...readable, ...program], writableRoots(scope));
}

/** Permission to read some folders and to write some, and for nothing else. */
export function onlyFolders(read: string[], write: string[]): Deno.PermissionOptions {
  return {
    read: read.length > 0 && read,
    write: write.length > 0 && write,
    env: false,
    sys: false,
    net: false,
    run: false,
    ffi: false,
    import: false,
  };
}
