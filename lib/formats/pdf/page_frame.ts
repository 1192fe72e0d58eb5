/** From a PDF's own coordinates, which run up from any origin, to those of a `PageLayout`. */
import { type Box, moveBox, turnBox } from "../../layout/box.ts";
import { boxOnBaseline, type Word } from "../../layout/page_layout.ts";
import { SPLIT_MARK } from "../../layout/phrases.ts";
import type { Page } from "../../pdfium/page.ts";
import type { Bounds } from "../../pdfium/page_object.ts";
import type { TypedWord } from "./words.ts";

export class PageFrame {
  #turns: number;
  #edges: Box;

  constructor(page: Page) {
    this.#turns = page.turns;
    this.#edges = turnBox(flip(page.bounds), page.turns);
  }

  placeWord(word: TypedWord): Word {
    const { text, left, right, baseline, height, turns, startsLine, isSlanted } = word;
    const upright = boxOnBaseline(left, right, -baseline, height);
    const isBroken = text.endsWith(SPLIT_MARK);
    return {
      text: isBroken ? `${text.slice(0, -1)}-` : text,
      box: this.#place(turnBox(upright, turns)),
      turns: (turns + this.#turns) % 4,
      startsLine,
      isBroken,
      isSlanted,
    };
  }

  placeBounds(bounds: Bounds): Box {
    return this.#place(flip(bounds));
  }

  #place(box: Box): Box {
    return moveBox(turnBox(box, this.#turns), -this.#edges.left, -this.#edges.top);
  }
}

function flip({ left, bottom, right, top }: Bounds): Box {
  return { left, top: -top, right, bottom: -bottom };
}
