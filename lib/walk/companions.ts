/** Files that are of no use apart: a photo and its edits, a film and its subtitles. */
import { categoryOf } from "../text/categories.ts";
import { listRecordNames } from "../text/takeout.ts";
import type { Listing } from "./listing.ts";

export interface Companions {
  /** What the names start with, and what a number is put after. */
  stem: string;
  /** The file that decides where they go, then the others. */
  names: string[];
  /** Those of the names that only serve another. */
  followers: Set<string>;
}

interface Kind {
  /** A follower's name. Its first group is the stem, perhaps with tags after it. */
  follower: RegExp;
  isLead(name: string, follower: string): boolean;
  followsAsFolder?: boolean;
}

const KINDS: Kind[] = [
  { follower: /^(.+)\.(mov|mp4)$/is, isLead: isLivePhoto },
  {
    follower: /^(.+)\.(xmp|aae|pp3|dop|thm)$/is,
    isLead: isMedia,
  },
  {
    follower: /^(.+)\.(srt|vtt|ass|ssa|sub|idx)$/is,
    isLead: (name) => categoryOf(name) === "Videos",
  },
  {
    follower: /^(.+)[_-](files|archivos|arquivos|ficheiros|fichiers|dateien)$/is,
    isLead: (name) => /\.html?$/i.test(name),
    followsAsFolder: true,
  },
  { follower: /^(.+)\.z\d\d$/is, isLead: (name) => /\.zip$/i.test(name) },
  { follower: /^(.+)\.r\d\d$/is, isLead: (name) => /\.rar$/i.test(name) },
];

/** An archive's parts, of which none is the whole: `x.part2.rar`, `x.part2.zip`, `x.7z.002`. */
const VOLUME = /^(.+?)(\.part\d+(?=\.(?:rar|zip|7z)$)|\.(?:7z|zip|rar|tar|tar\.\w+)(?=\.\d{3}$))/is;
/** Such as `.pt-BR.forced` in subtitles, or `.jpg` in `photo.jpg.xmp`. */
const MAX_TAGS = 2;

/** The sets of companions among a folder's entries. No name is in two. */
export function companionsIn({ files, folders }: Pick<Listing, "files" | "folders">): Companions[] {
  const sorted = files.toSorted();
  const setOf = new Map<string, Companions>();
  const join = (stem: string, leads: string[], follower?: string): void => {
    const names = follower === undefined ? leads : [...leads, follower];
    const set = names.map((name) => setOf.get(name)).find(Boolean) ??
      { stem, names: [], followers: new Set<string>() };
    if (stem.length < set.stem.length) set.stem = stem;
    if (follower !== undefined) set.followers.add(follower);
    for (const name of names.filter((name) => !setOf.has(name))) {
      set.names.push(name);
      setOf.set(name, set);
    }
  };

  let byStem: Map<string, string[]> | undefined;
  for (const { follower, isLead, followsAsFolder } of KINDS) {
    for (const name of followsAsFolder ? folders : sorted) {
      for (const stem of stemsOf(follower.exec(name)?.[1])) {
        byStem ??= Map.groupBy(sorted, (file) => withoutExtension(file).toLowerCase());
        const leads = byStem.get(stem.toLowerCase())?.filter((lead) => isLead(lead, name)) ?? [];
        if (leads.length === 0) continue;
        join(stem, leads, name);
        break;
      }
    }
  }
  const records = new Set(sorted.filter((name) => name.endsWith(".json")));
  for (const photo of records.size > 0 ? sorted.filter(isMedia) : []) {
    const { stem, names } = listRecordNames(photo);
    const record = names.find((name) => records.has(name));
    if (record) join(stem, [photo], record);
  }
  const volumes = sorted.filter((name) => VOLUME.test(name));
  const archives = Map.groupBy(volumes, (name) => name.replace(/\d+(?=(\.(rar|zip|7z))?$)/i, ""));
  for (const names of archives.values()) {
    join(VOLUME.exec(names[0]!)![1]!, names);
  }
  return [...new Set(setOf.values())];
}

function isMedia(name: string): boolean {
  return ["Images", "Videos"].includes(categoryOf(name));
}

/** A JPEG beside an MP4 is a film's poster, unless a camera has numbered them, or gave the ending in capitals. */
function isLivePhoto(picture: string, video: string): boolean {
  const stem = withoutExtension(picture);
  if (stem.toLowerCase() !== withoutExtension(video).toLowerCase()) return false;
  if (/\.hei[cf]$/i.test(picture)) return true;
  const isNumbered = /\d{3}( ?\(\d\d?\)| \d\d?|( -)? (copy|copia|c(ó|o\u0301)pia)( \d+)?)?$/i.test(
    stem,
  );
  const isFromCamera = isNumbered || video.endsWith(".MP4") || /\.mov$/i.test(video);
  return /\.jpe?g$/i.test(picture) && isFromCamera;
}

/** A follower's stem, then that stem without each of its tags. */
function stemsOf(stem?: string): string[] {
  const stems = stem ? [stem] : [];
  while (stem && stems.length <= MAX_TAGS) stems.push(withoutExtension(stems.at(-1)!));
  return stems;
}

function withoutExtension(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/s, "");
}
