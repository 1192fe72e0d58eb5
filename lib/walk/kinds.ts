/** Files and folders that are not what they seem to be. */

const TOOL_FOLDERS = new Set([
  ".git",
  ".hg",
  ".svn",
  "node_modules",
  "bower_components",
  "__pycache__",
  ".venv",
  ".tox",
  ".mypy_cache",
  ".pytest_cache",
  ".ruff_cache",
  ".gradle",
  ".next",
]);
const SYSTEM_BIN = /^(\.Trash(es|-\d+)?|\$RECYCLE\.BIN|RECYCLER|[#@]recycle)$/i;

/** Whether a program keeps this folder for itself. */
export function isToolFolder(name: string): boolean {
  return TOOL_FOLDERS.has(name) || SYSTEM_BIN.test(name);
}

/** Whether a folder is really one document or application, which breaks if taken apart. */
export function isBundle(name: string): boolean {
  return /.\.(app|bundle|framework|plugin|kext|\w*library|lrdata|fcpbundle|logicx|band|pages|numbers|key|rtfd|scriv|sparsebundle|xcodeproj|xcworkspace|pvm|vmwarevm)$/i
    .test(name);
}

/** Why a clean-up stays out of a folder, if it does. */
export function reasonToKeepAllFiles(name: string): string | undefined {
  return isToolFolder(name) || isBundle(name)
    ? "folders whose program needs every file"
    : undefined;
}

export const ONLINE_ONLY = "online-only cloud files, which opening would download";

/** Whether a name is iCloud's stand-in for a file that is not on this computer. */
export function isCloudStub(name: string): boolean {
  return name[0] === "." && name.endsWith(".icloud");
}

/** Systems where a file with no blocks is online-only. On Linux it is more likely sparse. */
export function hasOnlineOnlyFiles(os: typeof Deno.build.os = Deno.build.os): boolean {
  return os === "darwin" || os === "windows";
}

/** NTFS keeps a file of up to this size inside its own record, where it takes no block. */
const NTFS_RECORD_BYTES = 1024;

/** Whether a file's content is in the cloud: it has a size, and takes no room on the disk. */
export function isOnlineOnly(
  { size, blocks }: Pick<Deno.FileInfo, "size" | "blocks">,
  os: typeof Deno.build.os = Deno.build.os,
): boolean {
  if (blocks !== 0 || !hasOnlineOnlyFiles(os)) return false;
  return size > (os === "windows" ? NTFS_RECORD_BYTES : 0);
}

export const ONLINE_ONLY_FOLDERS = "online-only cloud folders, which listing would download";

/** The count of links that macOS gives a folder whose entries it has not fetched. */
const UNKNOWN_ENTRIES = 65_535;

/**
 * Whether even the names in a folder are in the cloud. Deno shows neither macOS's `SF_DATALESS` nor
 * Windows' attributes, so this goes by the count of links. `readInfo` is called only on macOS.
 */
export function isOnlineOnlyFolder(
  readInfo: () => Pick<Deno.FileInfo, "nlink"> | undefined,
  os: typeof Deno.build.os = Deno.build.os,
): boolean {
  return os === "darwin" && readInfo()?.nlink === UNKNOWN_ENTRIES;
}
