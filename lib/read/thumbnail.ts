import { Buffer } from "node:buffer";
import { Input } from "../formats/input.ts";
import { withFile } from "../fs/open_file.ts";
import { decodePicture, encodePicture } from "../image/pixels.ts";
import { DocumentProblem } from "../parsing/problem.ts";
import { absolute, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { isOnlineOnly } from "../walk/kinds.ts";

/** Twice what a view shows, for dense screens. */
const SIDE = 240;
const QUALITY = 70;

/** Job: a small upright JPEG of a picture, in base64, unless it is damaged, in the cloud, or not of that `size`. */
export async function makeThumbnail(
  { file, size }: { file: CheckedPath; size?: number },
): Promise<string | undefined> {
  const info = Deno.lstatSync(absolute(file));
  if (isOnlineOnly(info) || info.size !== (size ?? info.size)) return undefined;
  try {
    const bytes = await withFile(absolute(file), nameOf(file), (open) => Input.of(open).bytes());
    const small = await decodePicture(bytes, { side: SIDE });
    return Buffer.from(await encodePicture(small, "image/jpeg", QUALITY)).toString("base64");
  } catch (error) {
    if (error instanceof DocumentProblem) return undefined;
    throw error;
  }
}
