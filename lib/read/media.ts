import type { Input } from "../formats/input.ts";
import { detectMediaType } from "../formats/media/media_type.ts";
import { findVideoPosition, type Position, spellPosition } from "../formats/media/position.ts";
import { memorySource } from "../fs/source.ts";
import { MAX_UNPACKED_BYTES } from "../parsing/limits.ts";
import type { Reading } from "./reading.ts";

/** A binary file's type and metadata, and for an image the image itself. */
export async function readMedia(input: Input): Promise<Reading> {
  const isTooLarge = !input.readySource && (input.size ?? 0) > MAX_UNPACKED_BYTES;
  const source = isTooLarge ? memorySource(input.name, input.head) : await input.source();
  const mime = await detectMediaType(source);
  if (mime?.startsWith("image/")) {
    const { describeImage } = await import("../formats/media/image.ts");
    const { text, position, draw } = describeImage(input, source, mime);
    return {
      facts: ["Image", mime],
      text: await addPlace(text, position),
      figures: draw ? [{ at: 0, place: { kind: "body" }, draw }] : [],
    };
  }
  let text = "";
  if (mime && /^(audio|video)\/|\/ogg/.test(mime)) {
    const { describeRecording } = await import("../formats/media/recording.ts");
    text = await addPlace(await describeRecording(source, mime), findVideoPosition(source));
  }
  return {
    facts: ["Binary file", mime ?? "of unknown type"],
    text: text || "It has no text to show.",
    figures: [],
  };
}

async function addPlace(text: string, position?: Position): Promise<string> {
  if (!position) return text;
  const { findWhereabouts } = await import("../formats/media/towns.ts");
  const near = findWhereabouts(position, "en");
  const town = near && `Town: ${near.town}, ${near.country}`;
  const place = `Place: ${spellPosition(position)} (GPS latitude, longitude)`;
  return [text, place, town].filter(Boolean).join("\n");
}
