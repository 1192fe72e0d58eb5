/** Conditions that only some machines can set up. Each is absent where it cannot be. */
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import type { StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { tmpdir } from "node:os";
import { attempt } from "../../lib/changes/disk/write.ts";
import { infoOf } from "../../lib/scan/listing.ts";

const WITHOUT_PRIVILEGES = [
  "--bounding-set=-dac_override,-dac_read_search,-fowner",
  "--inh-caps=-all",
];

export function succeeds(command: string, ...args: string[]): boolean {
  let success = false;
  attempt(() => ({ success } = new Deno.Command(command, { args }).outputSync()));
  return success;
}

/** A folder on another file system than the temporary folder's. */
export const OTHER_DRIVE: string | undefined = ["/dev/shm"].find((path) => {
  return (infoOf(path)?.dev ?? Deno.statSync(tmpdir()).dev) !== Deno.statSync(tmpdir()).dev;
});

/** Whether file permissions can be made to bind a server, as they do not bind root. */
export const HAS_PERMISSIONS: boolean = Deno.build.os !== "windows" &&
  (Deno.uid() !== 0 || succeeds("setpriv", ...WITHOUT_PRIVILEGES, "true"));

export function unprivileged(server: StdioServerParameters): StdioServerParameters {
  if (Deno.uid() !== 0) return server;
  return {
    ...server,
    command: "setpriv",
    args: [...WITHOUT_PRIVILEGES, server.command, ...server.args ?? []],
  };
}

/** Mounts a drive of 2 MB on a folder, and gives the way to take it off. */
export function mountSmallDrive(folder: string): Disposable | undefined {
  if (
    Deno.build.os !== "linux" || !succeeds("mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder)
  ) return undefined;
  return { [Symbol.dispose]: () => void succeeds("umount", "--lazy", folder) };
}
