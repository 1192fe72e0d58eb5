/** Audio and video. Load it only after `detectMediaType`, which prepares for its libraries. */
import { type IAudioMetadata, parseFromTokenizer } from "music-metadata";
import { formatTime, printable } from "../../base/words.ts";
import type { Source } from "../../fs/source.ts";
import { makeTokenizer } from "./tokenizer.ts";

/** A camera with no clock writes the first day of its calendar, in 1904 or 1970. */
const EARLIEST_RECORDING = Date.UTC(1971, 0);

/** What a recording says about itself, a fact a line. */
export async function describeRecording(source: Source, mime: string): Promise<string> {
  const metadata = await readMetadata(source, mime);
  if (!metadata) return "";
  const { format, common } = metadata;
  const video = format.trackInfo.find((track) => track.video)?.video;
  const seconds = format.duration && Math.round(format.duration);
  const taken = captureTimeIn(metadata);
  return Object.entries({
    "Duration": seconds && `${Math.floor(seconds / 60)} min ${seconds % 60} s`,
    "Taken": taken && formatTime(taken),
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

/** When a video was recorded, if it says. */
export async function recordingTime(source: Source, mime: string): Promise<number | undefined> {
  const metadata = await readMetadata(source, mime);
  return metadata && captureTimeIn(metadata);
}

function readMetadata(source: Source, mime: string): Promise<IAudioMetadata | undefined> {
  // An Ogg file gives its length only on its last page.
  const options = { skipCovers: true, duration: mime.includes("ogg") };
  return parseFromTokenizer(makeTokenizer(source, mime), options).catch(() => undefined);
}

function captureTimeIn({ format }: IAudioMetadata): number | undefined {
  const time = Number(format.creationTime);
  return time > EARLIEST_RECORDING ? time : undefined;
}
