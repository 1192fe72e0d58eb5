import { dirname } from "node:path";
import { ArgumentError } from "../app/arguments.ts";
import type { Session } from "../app/session.ts";
import { ifPossible, reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { withFile } from "../fs/open_file.ts";
import { diskMap } from "../inventory/disk_map.ts";
import { rootPath } from "../sandbox/checked_path.ts";
import { decode } from "../text/decode.ts";
import { fullPath } from "./launch.ts";
import { warn, withProgress } from "./terminal.ts";

/** A saved page cannot ask for more as the user goes deeper, so it has every folder. */
const DETAIL = { files: 20_000, folders: Infinity };

/** Where `--html` asks for the map. It is refused before any work if it could not be saved there. */
export function mapFile(written: string): string {
  if (written.trim() === "") throw new ArgumentError("--html needs the name of a file.");
  const file = fullPath(written);
  if (ifPossible(() => Deno.statSync(dirname(file)))?.isDirectory) return file;
  throw new UserError(
    `Cannot save the map as ${quote(file)}: there is no folder ${quote(dirname(file))}.`,
  );
}

/** Saves a folder's disk map. The only file that it will replace is an earlier map. */
export async function saveMap(session: Session, folder: string, file: string): Promise<void> {
  const { savedMapPage } = await import("../views/pages.ts");
  const map = await withProgress((progress) =>
    diskMap(session.jobs({ progress }), { start: rootPath(folder) }, DETAIL)
  );
  const start = await withFile(file, file, (open) => decode(open.read(0, 400))).catch(() => "");
  const isMap = start.includes("<title>Disk map · FileClerk</title>");
  await Deno.writeTextFile(file, savedMapPage(map), { createNew: !isMap }).catch((error) => {
    throw new UserError(`Cannot save the map as ${quote(file)}: ${reasonOf(error)}.`);
  });
  warn(`Saved the map as ${file}`);
}
