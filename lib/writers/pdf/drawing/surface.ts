/** What is drawn on: a page, or a drawing of its own such as the look of a note. */
import { ifPossible } from "../../../base/errors.ts";
import { makeStream, readCommands, replaceContent } from "../objects/streams.ts";
import { Dictionary, type Value } from "../objects/values.ts";
import { splitCommands } from "./commands.ts";
import { type Frame, makeFrame, readRectangle, type Rectangle, spellNumbers } from "./geometry.ts";

const LETTER: Rectangle = [0, 0, 612, 792];

export class Surface {
  /** `number` is that of the page that it is, or is on. `inherited` stand in for its resources. */
  constructor(
    readonly owner: Dictionary,
    readonly number?: number,
    private inherited?: Dictionary,
  ) {}

  get isPage(): boolean {
    return !this.owner.isStream;
  }

  /** The part that is shown. */
  get bounds(): Rectangle {
    const read = (key: string): Rectangle | undefined => readRectangle(this.owner.numbers(key));
    const whole = read(this.isPage ? "MediaBox" : "BBox") ?? LETTER;
    const crop = read("CropBox") ?? whole;
    const both = whole.map((edge, at) => (at < 2 ? Math.max : Math.min)(edge, crop[at]!));
    const [left, bottom, right, top] = both as Rectangle;
    return left < right && bottom < top ? [left, bottom, right, top] : whole;
  }

  /** The clockwise quarter turns with which it is shown. */
  get turns(): number {
    return Math.trunc((this.owner.number("Rotate") ?? 0) / 90) & 3;
  }

  get resources(): Dictionary {
    return this.owner.dictionary("Resources") ?? this.inherited ?? new Dictionary();
  }

  get contents(): Dictionary[] {
    return this.isPage ? this.owner.dictionaries("Contents") : [this.owner];
  }

  /** As it is shown, or after some more turns. */
  frame(turns = 0): Frame {
    return makeFrame(this.bounds, this.turns + turns);
  }

  readCommands(): string {
    return this.contents.map(readCommands).join("\n");
  }

  /** Replaces all that it draws. */
  redraw(commands: string, Resources: Dictionary = this.resources): void {
    this.owner.set({ Resources });
    if (this.isPage) this.owner.set({ Contents: makeStream(commands) });
    else replaceContent(this.owner, commands);
  }

  /** Gives the name by which its commands can use something. */
  use(kind: string, resource: Value): string {
    const [Resources, name] = addResource(this.resources, kind, resource);
    this.owner.set({ Resources });
    return name;
  }

  /** Draws on top of all else, in a frame's coordinates or else in the file's. */
  drawOver(commands: string, frame?: Frame): void {
    const { opening, closing } = ifPossible(() => enclosure(this.readCommands())) ?? enclosure("");
    const placing = frame ? `${spellNumbers(...frame.matrix)} cm\n` : "";
    const over = `\n${closing}q\n${placing}${commands}\nQ\n`;
    if (!this.isPage) return this.redraw(opening + this.readCommands() + over);
    const [before, after] = [opening, over].map((text) => makeStream(text));
    this.owner.set({ Contents: [before!, ...this.contents, after!] });
  }
}

/** Resources may be shared, so it gives a copy, and the name that the new one has there. */
export function addResource(
  resources: Dictionary,
  kind: string,
  resource: Value,
): [Dictionary, name: string] {
  const others = resources.dictionary(kind) ?? new Dictionary();
  const known = [...others.entries].find(([, other]) => other === resource);
  if (known) return [resources, `/${known[0]}`];
  let number = others.entries.size;
  while (others.entries.has(`R${number}`)) number++;
  const added = others.with({ [`R${number}`]: resource });
  return [resources.with({ [kind]: added }), `/R${number}`];
}

/** What keeps some commands from affecting the next, even if they save or restore once too often. */
function enclosure(commands: string): { opening: string; closing: string } {
  let depth = 0;
  let lowest = 0;
  for (const { operator } of splitCommands(commands)) {
    if (operator === "q") depth++;
    if (operator === "Q") lowest = Math.min(lowest, --depth);
  }
  return { opening: "q\n".repeat(1 - lowest), closing: "Q\n".repeat(1 - lowest + depth) };
}
