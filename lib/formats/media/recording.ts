import { parseFromTokenizer } from "music-metadata";
import type { ITokenizer } from "strtok3";
import { printable } from "../../base/words.ts";

/** What an audio or video file says about itself, a fact a line. */
export async function describeRecording(tokenizer: ITokenizer): Promise<string> {
  const { format, common } = await parseFromTokenizer(tokenizer, { skipCovers: true });
  const video = format.trackInfo.find((track) => track.video)?.video;
  const seconds = format.duration && Math.round(format.duration);
  return Object.entries({
    "Duration": seconds && `${Math.floor(seconds / 60)} min ${seconds % 60} s`,
    "Dimensions": video?.pixelWidth && `${video.pixelWidth}x${video.pixelHeight}`,
    "Title": common.title,
    "Artist": common.artist,
    "Album": common.album,
    "Year": common.year,
    "Codec": format.codec,
    "Sample rate": format.sampleRate && `${format.sampleRate} Hz`,
    "Channels": format.numberOfChannels,
  }).flatMap(([name, value]) => value ? [`${name}: ${printable(String(value))}`] : []).join("\n");
}
