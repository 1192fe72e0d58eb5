/** Conditions that only some machines can set up. Each is absent where it cannot be. */
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import type { StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ifPossible } from "../../lib/base/errors.ts";

const WITHOUT_PRIVILEGES = [
  "--bounding-set=-dac_override,-dac_read_search,-fowner",
  "--inh-caps=-all",
];

export function succeeds(command: string, ...args: string[]): boolean {
  return ifPossible(() => new Deno.Command(command, { args }).outputSync().success) ?? false;
}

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

/** Mounts an empty drive on a folder, and gives the way to take it off. */
export function mountDrive(folder: string, megabytes: number): Disposable | undefined {
  if (
    Deno.build.os !== "linux" ||
    !succeeds("mount", "-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", folder)
  ) return undefined;
  return { [Symbol.dispose]: () => void succeeds("umount", "--lazy", folder) };
}

/** Mounts an empty exFAT drive, as USB sticks have. It needs exfatprogs and exfat-fuse. */
export function mountExfat(folder: string): Disposable | undefined {
  if (Deno.build.os !== "linux") return undefined;
  const image = Deno.makeTempFileSync({ prefix: "fileclerk-exfat-" });
  Deno.truncateSync(image, 32 * 1024 * 1024);
  const isMounted = succeeds("mkfs.exfat", image) &&
    succeeds("mount", "-t", "exfat-fuse", "-o", "loop", image, folder);
  // The drive keeps its image open, and the space is freed when it is taken off.
  Deno.removeSync(image);
  if (!isMounted) return undefined;
  return { [Symbol.dispose]: () => void succeeds("umount", "--lazy", folder) };
}
