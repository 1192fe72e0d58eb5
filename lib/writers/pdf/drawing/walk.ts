/** Goes through all that a drawing paints, down through its forms, and takes out or replaces some. */
import { type Matrix, multiply } from "../../../pdfium/page_object.ts";
import { readCommands, replaceContent } from "../objects/streams.ts";
import { Dictionary, type Value } from "../objects/values.ts";
import { spell } from "../objects/writer.ts";
import { type Command, splitCommands } from "./commands.ts";
import { readMatrix } from "./geometry.ts";
import { type Glyph, Pen, startState, type State } from "./pen.ts";
import { addResource, type Surface } from "./surface.ts";

const SEGMENTS = new Set(["l", "c", "v", "y", "re"]);
const MAX_FORM_DEPTH = 32;

export interface Visitor {
  /** Says whether to remove it. `layers` are those that it is in. */
  onGlyph?(glyph: Glyph, layers: Dictionary[]): boolean | void;
  /** Gives another picture for this place alone. `matrix` takes its unit square there. */
  onPicture?(picture: Dictionary, matrix: Matrix): Dictionary | void;
  onForm?(form: Dictionary): void;
  onSegment?(): void;
  /** Says whether it has changed what a marked stretch says of itself. */
  onProperties?(properties: Dictionary): boolean;
  /** Is given all that may be comments, and says whether to remove them. */
  onComments?(text: string): boolean;
}

interface Drawing {
  commands: string;
  resources: Dictionary;
}

/** A form that changes is copied, since other pages may draw it too. It throws at damage. */
export function walkSurface(surface: Surface, visitor: Visitor): void {
  const drawing = { commands: surface.readCommands(), resources: surface.resources };
  const changed = new Walk(drawing, startState(), visitor, []).run();
  if (changed) surface.redraw(changed.commands, changed.resources);
}

class Walk {
  #saved: State[] = [];
  /** For each marked stretch that is open, its layer if it has one. */
  #marked: (Dictionary | undefined)[] = [];
  #resources: Dictionary;
  #pen?: Pen;

  constructor(
    private drawing: Drawing,
    private state: State,
    private visitor: Visitor,
    /** The forms that it is inside, with the layers that each was drawn in. */
    private outer: { form: Dictionary; layers: Dictionary[] }[],
  ) {
    this.#resources = drawing.resources;
    const { onGlyph } = visitor;
    if (onGlyph) this.#pen = new Pen((glyph) => onGlyph(glyph, this.#layers) === true);
  }

  /** Nothing if it stays as it is. */
  run(): Drawing | undefined {
    const written: string[] = [];
    let isChanged = this.visitor.onComments?.(
      this.drawing.commands.match(/%.*/g)?.join("\n") ?? "",
    );
    for (const command of splitCommands(this.drawing.commands)) {
      const other = this.#follow(command);
      written.push(other ?? command.source);
      isChanged ||= other !== undefined;
    }
    return isChanged ? { commands: written.join("\n"), resources: this.#resources } : undefined;
  }

  get #layers(): Dictionary[] {
    return [...this.outer.at(-1)?.layers ?? [], ...this.#marked.filter((one) => one !== undefined)];
  }

  #follow(command: Command): string | undefined {
    const { operator, operands: [first, second], operands } = command;
    const { state } = this;
    if (operator === "BMC" || operator === "BDC") {
      this.#marked.push(first === "/OC" ? this.#find("Properties", second) : undefined);
    }
    if (second instanceof Dictionary && this.visitor.onProperties?.(second)) {
      return `${first} ${spell(second)} ${operator}`;
    }
    if (operator === "q") this.#saved.push({ ...state });
    else if (operator === "Q") this.state = this.#saved.pop() ?? state;
    else if (operator === "cm") {
      state.matrix = multiply(readMatrix(operands as number[]), state.matrix);
    } else if (operator === "Tf") {
      [state.font, state.size] = [this.#find("Font", first), Number(second)];
    } else if (operator === "EMC") this.#marked.pop();
    else if (operator === "Do") return this.#draw(this.#find("XObject", first));
    else if (operator === "BI") return this.#draw(this.#withColourSpace(first as Dictionary));
    else if (SEGMENTS.has(operator)) this.visitor.onSegment?.();
    else return this.#pen?.follow(command, state);
  }

  #find(kind: string, name?: Value): Dictionary | undefined {
    return this.#resources.dictionary(kind)?.dictionary(String(name).slice(1));
  }

  /** A picture among the commands may name one of the resources. */
  #withColourSpace(picture: Dictionary): Dictionary {
    const name = picture.name("ColorSpace")?.slice(1) ?? "";
    const ColorSpace = this.#resources.dictionary("ColorSpace")?.entries.get(name);
    return ColorSpace ? picture.set({ ColorSpace }) : picture;
  }

  #draw(object?: Dictionary): string | undefined {
    if (!object?.isStream) return undefined;
    const other = object.name("Subtype") === "/Image"
      ? this.visitor.onPicture?.(object, this.state.matrix)
      : this.#drawForm(object);
    if (!other) return undefined;
    const [resources, name] = addResource(this.#resources, "XObject", other);
    this.#resources = resources;
    return `${name} Do`;
  }

  #drawForm(form: Dictionary): Dictionary | undefined {
    const { state, outer, visitor } = this;
    if (outer.length > MAX_FORM_DEPTH || outer.some((one) => one.form === form)) return undefined;
    visitor.onForm?.(form);
    const resources = form.dictionary("Resources") ?? this.#resources;
    const matrix = multiply(readMatrix(form.numbers("Matrix")), state.matrix);
    const layers = [...this.#layers, ...form.dictionaries("OC")];
    const drawing = { commands: readCommands(form), resources };
    const changed = new Walk(drawing, { ...state, matrix }, visitor, [...outer, { form, layers }])
      .run();
    if (!changed) return undefined;
    const copy = form.with({ Resources: changed.resources });
    replaceContent(copy, changed.commands);
    return copy;
  }
}
