/** Where in a document something is. */
export type Place =
  /** The main text, which has only lines. */
  | { kind: "body" }
  | { kind: "page" | "slide"; number: number }
  /** Text beside the main one, such as `header` or `comments`. It may belong to one sheet. */
  | { kind: "aside"; name: string; sheet?: string }
  /** One that was pasted in. They are numbered through the document. */
  | { kind: "picture"; number: number; slide?: number; sheet?: string }
  | { kind: "sheet"; name: string; isHidden: boolean };

/** A place in words: `page 12`. The body has none. */
export function placeLabel(place: Place): string {
  switch (place.kind) {
    case "body":
      return "";
    case "aside":
      return place.sheet === undefined ? place.name : `${place.name} of ${place.sheet}`;
    case "sheet":
      return place.isHidden ? `${place.name} (hidden)` : place.name;
    case "picture": {
      const on = place.slide ? `slide ${place.slide}` : place.sheet;
      return on === undefined ? `picture ${place.number}` : `picture ${place.number} of ${on}`;
    }
    default:
      return `${place.kind} ${place.number}`;
  }
}

/** `B7` for row 6 and column 1. */
export function cellAddress(row: number, column: number): string {
  return `${columnLetters(column)}${row + 1}`;
}

/** `AA` for column 26. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + column % 26);
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}
