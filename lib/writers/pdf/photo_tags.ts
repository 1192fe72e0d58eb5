import { ifPossible } from "../../base/errors.ts";
import { withoutTags } from "../../image/jpeg.ts";
import { withoutTagBoxes } from "../../image/jpeg2000.ts";
import { decodeStream } from "./objects/streams.ts";
import type { Dictionary } from "./objects/values.ts";

/** The filters whose streams are whole picture files, tags and all. */
const STRIPPERS = { "/DCTDecode": withoutTags, "/JPXDecode": withoutTagBoxes };

/** A stream without its photo's tags, or the very same one if it has none. */
export function withoutPhotoTags(stream: Dictionary): Dictionary {
  for (const [Filter, strip] of Object.entries(STRIPPERS)) {
    const place = stream.list("Filter").indexOf(Filter);
    const photo = place < 0 ? undefined : ifPossible(() => decodeStream(stream, place));
    const bare = photo && strip(photo);
    if (bare === photo) continue;
    const copy = stream.with({ Filter, DecodeParms: stream.list("DecodeParms")[place] });
    copy.stream = bare;
    return copy;
  }
  return stream;
}
