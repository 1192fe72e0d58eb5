/** Draws a field with its value, so that every viewer shows the same. */
import { ifPossible } from "../../../base/errors.ts";
import { splitCommands } from "../drawing/commands.ts";
import {
  type Frame,
  growBox,
  makeFrame,
  readRectangle,
  spellBox,
  spellNumbers,
} from "../drawing/geometry.ts";
import type { Typeface } from "../drawing/typeface.ts";
import { findInherited } from "../fields.ts";
import { makeStream } from "../objects/streams.ts";
import { Dictionary } from "../objects/values.ts";
import type { Control, Widget } from "./controls.ts";

/** In points. A text is made smaller to fit, but not so small that it cannot be read. */
const MIN_SIZE = 5;
const MIN_HEIGHT = 7;
const AUTO_SIZE = 11;
const PADDING = 2;
/** As shares of the font's size. */
const LINE_HEIGHT = 1.15;
const CAPITAL_HEIGHT = 0.73;
const FONT = "/Text";
const SELECTION = "0.6 0.75 0.85 rg";
/** By how many numbers a colour has, the command that fills with it. */
const FILLS = ["", "g", "", "rg", "k"];

interface Style {
  size: number;
  colour: string;
  /** From 0 for the left to 1 for the right. */
  alignment: number;
}

/** Nothing if the values do not fit. `form` has the defaults of all fields. */
export function drawValues(
  control: Control,
  widget: Widget,
  form: Dictionary | undefined,
  typeface: Typeface,
): Dictionary | undefined {
  makeLegible(widget.field.stored);
  const frame = frameWidget(widget);
  const style = readStyle(widget, form);
  const { values, kind, maxLength } = control;
  const text = control.is("password") ? "*".repeat(values.join("").length) : values.join(" ");
  const hasCells = kind === "text" && control.is("comb") && maxLength;
  const commands = kind === "list"
    ? setList(control, frame, style, typeface)
    : hasCells
    ? setInCells(text, maxLength, frame, style, typeface)
    : setLines(text, kind === "text" && control.is("multiline"), frame, style, typeface);
  if (commands === undefined) return undefined;
  const Resources = Dictionary.of({ Font: Dictionary.of({ [FONT.slice(1)]: typeface.resource }) });
  return makeLook(widget, frame, `${style.colour} ${commands}`).set({ Resources });
}

/** For a box or a radio button whose author left its look to the viewer. */
export function drawTick(widget: Widget, isOn: boolean): Dictionary {
  const frame = frameWidget(widget);
  const side = Math.min(frame.width, frame.height);
  const placing = spellNumbers(
    side,
    0,
    0,
    side,
    (frame.width - side) / 2,
    (frame.height - side) / 2,
  );
  return makeLook(
    widget,
    frame,
    isOn ? `${placing} cm 0 G 0.13 w 0.2 0.52 m 0.42 0.76 l 0.8 0.24 l S` : "",
  );
}

/** Some programs make a field far lower than the box that is printed around it. */
function makeLegible(widget: Dictionary): void {
  const [left = 0, bottom = 0, right = 0, top = 0] = readRectangle(widget.numbers("Rect")) ?? [];
  const lacking = MIN_HEIGHT - (top - bottom);
  if (top > bottom && lacking > 0) {
    widget.set({ Rect: [left, bottom - lacking / 2, right, top + lacking / 2] });
  }
}

/** A field may be turned, to be upright on a page that is. */
function frameWidget({ field: { stored } }: Widget): Frame {
  const [a = 0, b = 0, c = 0, d = 0] = stored.numbers("Rect");
  const turns = (stored.dictionary("MK")?.number("R") ?? 0) / 90 & 3;
  return makeFrame([0, 0, Math.abs(c - a), Math.abs(d - b)], turns);
}

function makeLook(widget: Widget, frame: Frame, commands: string): Dictionary {
  const [a = 0, b = 0, c = 0, d = 0] = widget.field.stored.numbers("Rect");
  const placing = `${spellNumbers(...frame.matrix)} cm`;
  const drawing = `q ${placing} ${
    drawBorder(widget, frame)
  } Q /Tx BMC q ${placing} ${commands} Q EMC`;
  const BBox = [0, 0, Math.abs(c - a), Math.abs(d - b)];
  return makeStream(drawing, {
    Type: "/XObject",
    Subtype: "/Form",
    BBox,
    Resources: new Dictionary(),
  });
}

function drawBorder({ field: { stored } }: Widget, { width, height }: Frame): string {
  const [background, border] = ["BG", "BC"].map((key) => {
    const colour = stored.dictionary("MK")?.numbers(key) ?? [];
    return FILLS[colour.length] && `${spellNumbers(...colour)} ${FILLS[colour.length]}`;
  });
  const settings = stored.dictionary("BS");
  const thickness = settings?.number("W") ?? stored.numbers("Border")[2] ?? 1;
  const whole = { left: 0, top: 0, right: width, bottom: height };
  const edge = growBox(whole, -thickness / 2);
  const path = spellBox(settings?.name("S") === "/U" ? { ...edge, top: edge.bottom } : edge);
  return [
    background && `${background} ${spellBox(whole)} f`,
    border && thickness > 0 && `${border.toUpperCase()} ${spellNumbers(thickness)} w ${path} S`,
  ].filter(Boolean).join(" ");
}

function readStyle({ field }: Widget, form?: Dictionary): Style {
  const written = (findInherited(field, "DA") ?? form)?.text("DA") ?? "";
  const commands = ifPossible(() => [...splitCommands(written)]) ?? [];
  const size = Number(commands.findLast(({ operator }) => operator === "Tf")?.operands[1]);
  return {
    size: size > 0 ? size : AUTO_SIZE,
    colour: commands.findLast(({ operator }) => FILLS.includes(operator))?.source ?? "0 g",
    alignment: ((findInherited(field, "Q") ?? form)?.number("Q") ?? 0) / 2,
  };
}

function setLines(
  text: string,
  mayWrap: boolean,
  { width, height }: Frame,
  style: Style,
  typeface: Typeface,
): string | undefined {
  // A field of no size is there for a script, and shows nothing.
  if (width === 0 || height === 0) return "";
  const room = width - Math.min(PADDING, width / 10) * 2;
  const largest = Math.min(style.size, height);
  for (let size = largest; size >= Math.min(MIN_SIZE, largest); size -= 0.25) {
    const lines = mayWrap ? typeface.wrap(text, size, room) : [text];
    const depth = size * (1 + (lines.length - 1) * LINE_HEIGHT);
    const widths = lines.map((line) => typeface.measure(line, size));
    if (Math.max(...widths) > room || depth > height) continue;
    const spare = (height - depth) / 2;
    const first = (mayWrap ? Math.min(PADDING, spare) : spare) + size * 0.8;
    return lines.map((line, at) => {
      const x = (width - room) / 2 + (room - widths[at]!) * style.alignment;
      return typeface.show(line, {
        name: FONT,
        size,
        x,
        baseline: first + at * size * LINE_HEIGHT,
      });
    }).join("\n");
  }
  return undefined;
}

/** One character in each of some printed cells. */
function setInCells(
  text: string,
  cells: number,
  { width, height }: Frame,
  style: Style,
  typeface: Typeface,
): string {
  const letters = [...text];
  const cell = width / cells;
  const size = Math.min(style.size, height, cell * 1.25);
  const skipped = Math.floor((cells - letters.length) * style.alignment);
  return letters.map((letter, at) => {
    const x = (skipped + at + 0.5) * cell - typeface.measure(letter, size) / 2;
    return typeface.show(letter, {
      name: FONT,
      size,
      x,
      baseline: (height + size * CAPITAL_HEIGHT) / 2,
    });
  }).join("\n");
}

/** As many choices as there is room for, from where the first that is chosen shows. */
function setList(
  { choices, values }: Control,
  { width, height }: Frame,
  { size, colour }: Style,
  typeface: Typeface,
): string {
  const step = size * LINE_HEIGHT;
  const rows = Math.max(1, Math.floor((height - PADDING) / step));
  const all = choices.map(({ shown }) => shown);
  const chosen = all.filter((shown) => values.includes(shown));
  const last = all.indexOf(chosen.at(-1) ?? "");
  const window = all.slice(Math.max(0, last - rows + 1)).slice(0, rows);
  const shown = chosen.every((one) => window.includes(one)) ? window : chosen;
  return shown.map((text, at) => {
    const top = PADDING / 2 + at * step;
    const band = `${SELECTION} ${
      spellBox({ left: 1, top, right: width - 1, bottom: top + step })
    } f ${colour} `;
    const line = typeface.show(text, { name: FONT, size, x: PADDING, baseline: top + size * 0.9 });
    return chosen.includes(text) ? band + line : line;
  }).join("\n");
}
