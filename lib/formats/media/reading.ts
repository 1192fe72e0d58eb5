/** The pictures of one reply share this, which in base64 is under 700 KB. */
export const MAX_PICTURE_BYTES = 510_000;
export const MAX_PICTURES = 3;

/** An image for a reply. `data` is in base64. */
export interface Picture {
  data: string;
  mimeType: string;
}

/** A picture that belongs at a place in a text, and is only drawn if that place is shown. */
export interface Figure {
  at: number;
  /** `page 3`; empty when the file is the picture. */
  label: string;
  draw(maxBytes: number): Promise<Picture>;
}

/** What a file that is not plain text has to show. */
export interface Reading {
  facts: string[];
  text: string;
  figures: Figure[];
}
