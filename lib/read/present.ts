/** Lays a document's sections out as one text for reading. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Document, Section } from "../content/document.ts";
import { cellAddress, type Place, placeLabel } from "../formats/place.ts";
import { nameKey, stripAccents } from "../text/fold.ts";
import type { Figure, Reading } from "./reading.ts";

/** The sections under their markers. `drawing` says how to draw those that are to be seen. */
export function present(
  { facts, sections, gaps }: Document,
  drawing: (section: Section) => Figure["draw"] | undefined,
): Reading {
  const figures: Figure[] = [];
  let text = "";
  for (const section of sections) {
    if (text !== "") text += "\n";
    const draw = drawing(section);
    if (draw) figures.push({ at: text.length, place: section.place, draw });
    const shown = markerOf(section) +
      (section.cells ? printRows(section, section.cells) : section.text);
    text += shown.endsWith("\n") ? shown : `${shown}\n`;
  }
  const unrecognised = sections.filter(({ hasFigure }) => hasFigure).map(({ place }) => place);
  return { facts: [...facts, ...gaps], text, figures, unrecognised };
}

/** Only the sheet with that name, and what is beside its cells. */
export function withSheet(document: Document, wanted: string): Document {
  const sheets = document.sections.flatMap(({ place }) =>
    place.kind === "sheet" ? [place.name] : []
  );
  const name = sheetNamed(sheets, wanted);
  const sections = document.sections.filter(({ place }) => sheetOf(place) === name);
  return { ...document, sections };
}

/** The one of a workbook's sheets that someone means, whatever its letter case and accents. */
export function sheetNamed(sheets: string[], wanted: string): string {
  if (sheets.length === 0) throw new UserError("it is not a spreadsheet", "leave out the sheet");
  const gist = (text: string): string => stripAccents(nameKey(text.trim()));
  const name = sheets.includes(wanted)
    ? wanted
    : sheets.find((sheet) => gist(sheet) === gist(wanted));
  if (name !== undefined) return name;
  throw new UserError(
    `it has no sheet ${quote(wanted)}. Its sheets are: ${sheets.map(quote).join(", ")}`,
  );
}

function sheetOf(place: Place): string | undefined {
  if (place.kind === "sheet") return place.name;
  return place.kind === "aside" || place.kind === "picture" ? place.sheet : undefined;
}

function markerOf(section: Section): string {
  const { place } = section;
  if (place.kind === "body") return noteOn(section);
  const label = placeLabel(place);
  const title = place.kind === "sheet"
    ? `Sheet: ${label}`
    : label[0]!.toUpperCase() + label.slice(1);
  return `--- ${title} ---\n${noteOn(section)}`;
}

function noteOn({ place, text, isScanned, isRecognised }: Section): string {
  if (place.kind === "picture" && !isRecognised) return "[A picture, which may hold text.]\n";
  if (isScanned) return "[Scanned: this page is an image.]\n";
  if (!isRecognised) return "";
  return text === "" ? "[No text was recognised.]" : "[Recognised text: digits may be misread.]\n";
}

/** `A7: Rent | B7: 950 | C7: 11400 [=B7*12]`, a row a line. */
function printRows(
  { text, formulas }: Section,
  { rows, columns }: NonNullable<Section["cells"]>,
): string {
  if (rows.length === 0) return "[Empty]";
  return text.split("\n").map((value, index) => {
    const endsRow = rows[index] !== rows[index + 1];
    const address = cellAddress(rows[index]!, columns[index]!);
    const formula = formulas?.[address] ? ` [${formulas[address]}]` : "";
    return `${address}: ${value}${formula}${endsRow ? "\n" : " | "}`;
  }).join("");
}
