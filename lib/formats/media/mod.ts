import process from "node:process";
import type { Source } from "../../fs/source.ts";
import type { Reading } from "./reading.ts";

/** A binary file's type and metadata, and for an image the image itself. */
export async function readMedia(source: Source): Promise<Reading> {
  // A dependency of these libraries lists the environment as it loads, which Deno would refuse.
  process.env = {};
  const [{ fileTypeFromTokenizer }, { tokenizerOf }] = await Promise.all([
    import("file-type"),
    import("./tokenizer.ts"),
  ]);
  const mime = (await fileTypeFromTokenizer(tokenizerOf(source)).catch(() => undefined))?.mime;
  if (mime?.startsWith("image/")) {
    return (await import("./image.ts")).readImage(source, mime.replace("apng", "png"));
  }
  const isRecording = /^(audio|video)\/|\/ogg/.test(mime ?? "");
  const { describeRecording } = isRecording ? await import("./recording.ts") : {};
  const text = await describeRecording?.(tokenizerOf(source, mime)).catch(() => "");
  return {
    facts: ["Binary file", mime ?? "of unknown type"],
    text: text || "It has no text to show.",
    figures: [],
  };
}
