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

/** Job: a small upright JPEG of a picture, in base64, unless it is damaged or in the cloud. */
export async function makeThumbnail(file: CheckedPath): Promise<string | undefined> {
  if (isOnlineOnly(Deno.lstatSync(absolute(file)))) return undefined;
  try {
    const bytes = await withFile(absolute(file), nameOf(file), (open) => Input.of(open).bytes());
    const small = await decodePicture(bytes, { side: SIDE });
    return Buffer.from(await encodePicture(small, "image/jpeg", QUALITY)).toString("base64");
  } catch (error) {
    if (error instanceof DocumentProblem) return undefined;
    throw error;
  }
}
