/** The date that a person would give a file. Copying and downloading reset its modification time. */
import { dirname, join } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { withFile } from "../fs/open_file.ts";
import type { Source } from "../fs/source.ts";
import { tryLstat } from "../fs/stat.ts";
import { categoryOf } from "../text/categories.ts";
import { dateInName } from "../text/name_date.ts";
import { listRecordNames, readTakenTime } from "../text/takeout.ts";
import { isOnlineOnly } from "../walk/kinds.ts";

export interface FileDate {
  time: number;
  source:
    | "capture date"
    | "date in the name"
    | "date in Google Takeout's record"
    | "modification time";
}

const MAX_RECORD_BYTES = 100_000;

/** When it was taken, else the date in its name or in its Takeout record, else when it was last changed. */
export async function findDate(path: string, name: string, info: Deno.FileInfo): Promise<FileDate> {
  const category = categoryOf(name);
  const read = category === "Images" ? photoTime : category === "Videos" ? videoTime : undefined;
  const taken = read && info.size > 0 && !isOnlineOnly(info) && await withFile(path, name, read);
  if (taken) return { time: taken, source: "capture date" };
  const named = dateInName(name);
  if (named !== undefined) return { time: named, source: "date in the name" };
  const recorded = read && findRecordedTime(dirname(path), name);
  if (recorded) return { time: recorded, source: "date in Google Takeout's record" };
  return { time: Number(info.mtime), source: "modification time" };
}

function findRecordedTime(folder: string, name: string): number | undefined {
  for (const record of listRecordNames(name).names) {
    const path = join(folder, record);
    const info = tryLstat(path);
    if (!info?.isFile || info.size > MAX_RECORD_BYTES || isOnlineOnly(info)) continue;
    return ifPossible(() => readTakenTime(Deno.readTextFileSync(path)));
  }
}

async function photoTime(source: Source): Promise<number | undefined> {
  const { captureTime } = await import("../formats/media/photo.ts");
  return captureTime(source);
}

async function videoTime(source: Source): Promise<number | undefined> {
  const { detectMediaType } = await import("../formats/media/media_type.ts");
  const mime = await detectMediaType(source);
  if (!mime) return undefined;
  const { recordingTime } = await import("../formats/media/recording.ts");
  return await recordingTime(source, mime);
}
