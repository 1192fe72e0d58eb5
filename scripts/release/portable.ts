/** The bundle with a launcher for each shell, for people who have Deno. */
import { QUIET_ENV } from "../../lib/install/entry.ts";
import { zip } from "../support/zip.ts";
import { type App, listRunArguments, moveInto, writeShellLaunch } from "./app.ts";

const NO_DENO = "fileclerk: this archive needs Deno 2.9 or later, from https://deno.com. " +
  "The Claude Desktop bundles and the npm package bring their own.";

const SHELL = `#!/bin/sh
if ! command -v deno >/dev/null; then
  echo "${NO_DENO}" >&2
  exit 127
fi
# It may be started through a link, and older systems have no readlink -f.
self=$0
while [ -L "$self" ]; do
  target=$(readlink "$self")
  case $target in
    /*) self=$target ;;
    *) self=$(dirname "$self")/$target ;;
  esac
done
here=$(CDPATH='' cd -P -- "$(dirname "$self")" && pwd)
${writeShellLaunch("deno")}`;

const BATCH = [
  "@echo off",
  "setlocal",
  // Or a deno.exe in the working folder would be the one to run.
  "set NoDefaultCurrentDirectoryInExePath=1",
  ...Object.entries(QUIET_ENV).map(([name, value]) => `set ${name}=${value}`),
  `deno --version >nul 2>nul <nul || (echo ${NO_DENO} 1>&2 & exit /b 127)`,
  `deno ${listRunArguments((name) => `"%~dp0${name}"`).join(" ")} %*`,
  "",
].join("\r\n");

export function makePortable({ program, papers }: App): Uint8Array {
  const files = { ...program, ...papers, "fileclerk": SHELL, "fileclerk.cmd": BATCH };
  return zip(moveInto("fileclerk", files), { programs: ["fileclerk/fileclerk"] });
}
