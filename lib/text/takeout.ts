/** The JSON file that Google Takeout puts beside each photo and video. */
import { splitName, TAKEOUT_NAME_CHARS } from "./file_names.ts";

const SUFFIX = ".supplemental-metadata";
/** A second file of one name is `a(1).jpg`, and an edited one has no record of its own. */
const STEM = /^(.+?)(?:-(?:edited|editado|editada|ha editado))?(\(\d+\))?$/is;

/** The names that a photo's record may have, likeliest first. All begin with `stem`, or with as much of it as fits. */
export function listRecordNames(photo: string): { stem: string; names: string[] } {
  const [own, ending] = splitName(photo);
  const [, original = own, counter = ""] = STEM.exec(own) ?? [];
  const full = original + ending + SUFFIX;
  const lengths = Array.from(
    { length: full.length - original.length + 1 },
    (_, cut) => full.length - cut,
  );
  const bases = [TAKEOUT_NAME_CHARS, ...lengths].map((length) => full.slice(0, length));
  const names = [
    ...bases.map((base) => `${base}${counter}.json`),
    `${photo}.json`,
    `${photo}${SUFFIX}.json`,
  ];
  return { stem: original, names: [...new Set(names)] };
}

/** When a record says that its photo was taken. */
export function readTakenTime(json: string): number | undefined {
  const seconds = Number(JSON.parse(json)?.photoTakenTime?.timestamp);
  return seconds > 0 && seconds < 1e11 ? seconds * 1000 : undefined;
}
