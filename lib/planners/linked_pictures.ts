/** The pictures that Markdown names. They come from the allowed folders, and from nowhere else. */
import { Buffer } from "node:buffer";
import { isAbsolute, join } from "node:path";
import { cannot, ifPossible, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { locate } from "../content/locate.ts";
import { makeProfile } from "../image/colour_profile.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { absolute, type Location, parentOf } from "../sandbox/checked_path.ts";
import { Resolver } from "../sandbox/resolver.ts";
import type { LoadPicture } from "../writers/documents/markdown.ts";

/** 300 dpi across a page's text. */
const MAX_SIDE = 2400;
const POINTS_PER_PIXEL = 0.75;
const LOSSLESS = ["PNG", "GIF", "BMP"];

/** A relative path is tried beside the document first. A picture loses its tags, such as its place. */
export function loadPicturesFor(document: Location, job: JobContext): LoadPicture {
  return async (source) => {
    const { decodePicture, encodePicture, JPEG_QUALITY } = await import("../image/pixels.ts");
    const bytes = await readPicture(source, document, job);
    const kind = pictureKind(bytes);
    try {
      if (!kind) throw new UserError("it is not a picture such as a JPEG, a PNG or a HEIC");
      const image = await decodePicture(bytes, { side: MAX_SIDE });
      const type = LOSSLESS.includes(kind) ? "png" : "jpeg";
      // A profile keeps a PNG in full colour. pdfmake garbles a palette with transparency.
      const profile = type === "png" ? makeProfile("sRGB") : undefined;
      return {
        kind: "picture",
        bytes: await encodePicture(image, `image/${type}`, JPEG_QUALITY, { profile }),
        type,
        width: image.width * POINTS_PER_PIXEL,
        height: image.height * POINTS_PER_PIXEL,
      };
    } catch (error) {
      throw error instanceof Interrupted
        ? error
        : cannot(`use the picture ${quote(source)}`, error);
    }
  };
}

async function readPicture(
  source: string,
  document: Location,
  job: JobContext,
): Promise<Uint8Array> {
  await job.checkpoint();
  const inline = /^data:[^,]*;base64,(.*)$/s.exec(source)?.[1];
  if (inline) return Buffer.from(inline, "base64");
  const folder = document.inner === ""
    ? absolute(parentOf(document.file))
    : join(absolute(document.file), document.inner, "..");
  const spellings = new Set([source, ifPossible(() => decodeURIComponent(source)) ?? source]);
  const paths = [...spellings].flatMap((path) =>
    isAbsolute(path) ? [path] : [join(folder, path), path]
  );
  const resolver = new Resolver(job.scope);
  let failure: unknown;
  for (const path of paths) {
    try {
      const location = await resolver.location(path, "use the picture");
      if (!location.info.isFile) throw new UserError(`the picture ${quote(path)} is a folder`);
      return await locate(location, job, ({ input }) => input.bytes());
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failure = error;
    }
  }
  throw failure;
}
