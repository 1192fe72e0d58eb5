/** Lays a document's sections out as one text for reading. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Figure, Reading } from "../formats/media/reading.ts";
import type { Content, Section } from "../formats/parts.ts";
import { nameKey, stripAccents } from "../text/fold.ts";

/** The sections under their markers. `drawing` says how to draw those that are to be seen. */
export function present(
  { facts, sections }: Content,
  drawing: (section: Section) => Figure["draw"] | undefined,
): Reading {
  const figures: Figure[] = [];
  let text = "";
  for (const section of sections) {
    if (text !== "") text += "\n";
    const draw = drawing(section);
    if (draw) figures.push({ at: text.length, label: section.place, draw });
    text += markerOf(section) + (section.cells ? rowsOf(section, section.cells) : section.text);
    if (!text.endsWith("\n")) text += "\n";
  }
  return { facts, text, figures };
}

/** Only the sheet with that name. */
export function withSheet(content: Content, name: string): Content {
  const sheets = content.sections.filter(({ cells }) => cells);
  if (sheets.length === 0) throw new UserError("it is not a spreadsheet", "leave out the sheet");
  const gist = (text: string): string => stripAccents(nameKey(text.trim()));
  const exact = sheets.filter(({ place }) => place === name);
  const sections = exact.length > 0
    ? exact
    : sheets.filter(({ place }) => gist(place) === gist(name));
  if (sections.length > 0) return { ...content, sections };
  const names = sheets.map(({ place }) => quote(place)).join(", ");
  throw new UserError(`it has no sheet ${quote(name)}. Its sheets are: ${names}`);
}

function markerOf({ place, cells, isScanned }: Section): string {
  if (place === "") return "";
  const label = cells ? `Sheet: ${place}` : place[0]!.toUpperCase() + place.slice(1);
  return `--- ${label} ---\n${isScanned ? "[Scanned: this page is an image.]\n" : ""}`;
}

/** `A7: Rent | B7: 950`, a row a line. */
function rowsOf({ text }: Section, cells: string[]): string {
  if (cells.length === 0) return "[Empty]";
  const rowOf = (address = ""): string => address.replace(/\D+/, "");
  return text.split("\n").map((value, index) => {
    const endsRow = rowOf(cells[index]) !== rowOf(cells[index + 1]);
    return `${cells[index]}: ${value}${endsRow ? "\n" : " | "}`;
  }).join("");
}
