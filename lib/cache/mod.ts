import { posix, win32 } from "node:path";
import { environment, isGranted } from "../base/permissions.ts";
import { DiskCache } from "./disk_cache.ts";
import { MemoryCache } from "./memory_cache.ts";

const MAX_DISK_BYTES = 512_000_000;
const MAX_MEMORY_BYTES = 128_000_000;
/** All that a server reads of its environment. */
export const CACHE_VARIABLES = ["HOME", "USERPROFILE", "LOCALAPPDATA", "XDG_CACHE_HOME"];

export type Cache = DiskCache | MemoryCache;

/** Where each system expects a program's cache, if the environment tells. */
export function cacheFolder(
  os: typeof Deno.build.os = Deno.build.os,
  variable: (name: string) => string | undefined = environment,
): string | undefined {
  const { isAbsolute, join } = os === "windows" ? win32 : posix;
  const under = (name: string, ...rest: string[]): string | undefined => {
    const base = variable(name);
    return base && isAbsolute(base) ? join(base, ...rest, "fileclerk") : undefined;
  };
  if (os === "windows") {
    return under("XDG_CACHE_HOME") ?? under("LOCALAPPDATA") ??
      under("USERPROFILE", "AppData", "Local");
  }
  return under("XDG_CACHE_HOME") ?? under("HOME", os === "darwin" ? "Library/Caches" : ".cache");
}

/** A cache for documents' text: in `folder` where this process may use it, else in memory. */
export function openCache(folder?: string): Cache {
  const memory = new MemoryCache(MAX_MEMORY_BYTES);
  return isUsable(folder) ? new DiskCache(folder, MAX_DISK_BYTES, memory) : memory;
}

/** Whether there is a cache folder, and this process has permission for it. */
export function isUsable(folder?: string): folder is string {
  return folder !== undefined && isGranted({ name: "read", path: folder }) &&
    isGranted({ name: "write", path: folder });
}
