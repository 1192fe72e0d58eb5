/** How people and models write paths. Pure, so that Windows' rules can be tested anywhere. */
import { ifPossible } from "../base/errors.ts";
import { MAX_NAME_BYTES, nameBytes } from "../text/file_names.ts";
import native, { type PlatformPath } from "node:path";
import { fileURLToPath } from "node:url";

/** A typed path without its quotes and outer spaces, and with a `file://` URL decoded. */
export function unwrap(typed: string): string {
  const bare = typed.trim().replace(/^"(.*)"$|^'(.*)'$|^`(.*)`$|^“(.*)”$/s, "$1$2$3$4");
  if (!/^file:\//i.test(bare)) return bare;
  return ifPossible(() => fileURLToPath(bare)) ?? bare;
}

/** What follows the `~` of a path that starts at home. `~Work` is an ordinary name. */
export function afterHome(path: string, platform: PlatformPath = native): string | undefined {
  const startsAtHome = path === "~" || path.startsWith("~/") || path.startsWith(`~${platform.sep}`);
  return startsAtHome ? path.slice(2) : undefined;
}

/** `\\?\C:\Docs` as `C:\Docs`. Deno adds that mark itself to a path that needs it. */
export function withoutLongPathMark(path: string, platform: PlatformPath = native): string {
  return platform.sep === "\\" ? path.replace(/^[\\/]{2}\?[\\/](?=[a-z]:[\\/])/i, "") : path;
}

/** Why Windows would take this path for another than it seems to name, if it would. */
export function aliasProblem(path: string, platform: PlatformPath = native): string | undefined {
  if (platform.sep !== "\\") return undefined;
  if (/^[\\/]{1,2}(\?\??|\.)[\\/]/.test(path)) {
    return "it is a device path. Write it plainly, as in C:\\Users\\you\\Documents";
  }
  const names = path.replace(/^[a-z]:(?=[\\/])/i, "").split(/[\\/]/);
  if (names.some((name) => name.includes(":"))) {
    return "Windows does not allow : in a name, and would take it for a drive or a hidden stream";
  }
  if (names.some((name) => /[. ]$/.test(name) && name !== "." && name !== "..")) {
    return "Windows does not allow a name to end in a dot or a space";
  }
  return undefined;
}

/** The names that lead from `folder` down to `path`, or nothing if `path` is not in it. */
export function namesBelow(
  folder: string,
  path: string,
  platform: PlatformPath = native,
): string[] | undefined {
  const relative = platform.relative(folder, path);
  if (relative === "") return [];
  const names = relative.split(platform.sep);
  return names[0] === ".." || platform.isAbsolute(relative) ? undefined : names;
}

/** The folders that could be the home of whoever owns `root`, for when it cannot be asked. */
export function possibleHomes(root: string, platform: PlatformPath = native): string[] {
  const homes = /^(\/root|.*[\\/](home|Users)[\\/][^\\/]+)$/.test(root) ? [root] : [];
  let folder = root;
  while (folder !== platform.dirname(folder)) {
    folder = platform.dirname(folder);
    homes.push(folder);
  }
  return homes;
}

/** Whether Windows keeps this name for a device. */
export function isDeviceName(name: string): boolean {
  return /^(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i.test(name);
}

/** Why nothing new can be given this name, if it cannot. `win32` has exFAT's rules too. */
export function nameProblem(name: string, platform: PlatformPath = native): string | undefined {
  if (nameBytes(name) > MAX_NAME_BYTES) return `a name cannot be over ${MAX_NAME_BYTES} bytes long`;
  if (/[\p{Cc}\p{Cs}]/u.test(name)) return "a name cannot have control characters";
  if (platform.sep !== "\\") return undefined;
  if (/[<>:"|?*\\]/.test(name)) return 'Windows does not allow < > : " | ? * or \\ in a name';
  if (/[. ]$/.test(name)) return "Windows does not allow a name to end in a dot or a space";
  if (isDeviceName(name)) return "Windows reserves that name";
  return undefined;
}
