import type { Session } from "../app/session.ts";
import { reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { withFile } from "../fs/open_file.ts";
import { diskMap } from "../inventory/disk_map.ts";
import { rootPath } from "../sandbox/checked_path.ts";
import { decode } from "../text/decode.ts";
import { warn, withProgress } from "./terminal.ts";

/** A saved page cannot ask for more as the user goes deeper. */
const DETAIL = 20_000;

/** Saves a folder's disk map. The only file that it will replace is an earlier map. */
export async function saveMap(session: Session, folder: string, file: string): Promise<void> {
  const { savedMapPage } = await import("../views/pages.ts");
  const map = await withProgress((progress) =>
    diskMap(session.jobs({ progress }), rootPath(folder), DETAIL)
  );
  const start = await withFile(file, file, (open) => decode(open.read(0, 400))).catch(() => "");
  const isMap = start.includes("<title>Disk map · FileClerk</title>");
  await Deno.writeTextFile(file, savedMapPage(map), { createNew: !isMap }).catch((error) => {
    throw new UserError(`Cannot save the map as ${quote(file)}: ${reasonOf(error)}.`);
  });
  warn(`Saved the map as ${file}`);
}
