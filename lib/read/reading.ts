import type { Place } from "../formats/place.ts";
import type { Picture } from "../image/picture.ts";
import type { WaitingAt } from "../recognition/queue.ts";

/** The pictures of one reply share this, which in base64 is under 700 KB. */
export const MAX_PICTURE_BYTES = 510_000;
export const MAX_PICTURES = 3;

/** A picture that belongs at a place in a text, and is only drawn if that place is shown. */
export interface Figure {
  at: number;
  /** The body, when the file is the picture. */
  place: Place;
  draw(maxBytes: number): Promise<Picture>;
}

/** What a file that is not plain text has to show. */
export interface Reading {
  facts: string[];
  text: string;
  figures: Figure[];
  /** Where it has pictures beside its text, whose words are not in `text`. */
  unrecognised?: Place[];
  /** The paths of the files that a document holds. */
  members?: string[];
  /** The pages within reach that wait for recognition. */
  needed?: WaitingAt;
}
