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
  ".Trash",
  ".Trashes",
  "$RECYCLE.BIN",
]);

/** Whether a program keeps this folder for itself. */
export function isToolFolder(name: string): boolean {
  return TOOL_FOLDERS.has(name);
}

/** Whether a folder is really one document or application, which breaks if taken apart. */
export function isBundle(name: string): boolean {
  return /.\.(app|bundle|framework|plugin|kext|\w*library|lrdata|fcpbundle|logicx|band|pages|numbers|key|rtfd|scriv|sparsebundle|xcodeproj|xcworkspace|pvm|vmwarevm)$/i
    .test(name);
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

/** Whether a file's content is in the cloud. A small file may have no blocks and still be here. */
export function isOnlineOnly(
  { size, blocks }: Pick<Deno.FileInfo, "size" | "blocks">,
  os: typeof Deno.build.os = Deno.build.os,
): boolean {
  return blocks === 0 && size > 4096 && hasOnlineOnlyFiles(os);
}
