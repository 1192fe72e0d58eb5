/** Carries out hunks in a part's XML. Those of one story must come from its end to its start. */
import type { Element } from "@xmldom/xmldom";
import { UserError } from "../../base/errors.ts";
import {
  findAll,
  findAround,
  findChild,
  insertAfter,
  listChildren,
  removeNode,
} from "../office/elements.ts";
import type { Hunk, Line } from "./hunks.ts";
import { cutParagraph, endsSection, findNext, passEnd, removeEnd, restyle } from "./paragraphs.ts";
import type { Role, Roles } from "./roles.ts";
import {
  cutRun,
  fillRun,
  findUsualLook,
  hasContent,
  isEmptyRun,
  makeRun,
  sweepRun,
} from "./runs.ts";
import {
  findLook,
  findPiece,
  isHidden,
  isStruck,
  listPieces,
  type Piece,
  type Story,
} from "./story.ts";
import type { Tracker } from "./tracker.ts";

export class Reviser {
  #touched = new Set<Element>();

  constructor(private roles: Roles, readonly tracker?: Tracker) {}

  apply(story: Story, hunk: Hunk): void {
    const pieces = listPieces(story, hunk.start, hunk.end);
    for (const { kind, node } of pieces) {
      if (kind === "text" || kind === "end") continue;
      throw new UserError(
        /note/.test(node.localName!)
          ? "it would remove a footnote. Leave its mark where it is"
          : "it would join the cells of a table. Edit each cell, or whole rows",
      );
    }
    const texts = pieces.filter(({ kind }) => kind === "text");
    const isPlain = (piece: Piece): boolean => !isStruck(piece) && !isHidden(piece);
    const model = texts.find((piece) => isPlain(piece) && piece.text.trim() !== "") ?? texts[0];
    const runs = texts.toReversed().map((piece) => this.#isolate(piece, hunk)).reverse();
    const own = model && runs[texts.indexOf(model)]!;
    const cursor = own
      ? insertAfter(
        makeRun(own, findLook(own)),
        runs.findLast((run) => run.parentNode === own.parentNode)!,
      )
      : this.#placeCursor(story, hunk);
    this.#touched.add(cursor);
    for (const node of [cursor, ...runs]) releaseControls(node);
    const look = findLook(cursor);
    if (
      findChild(look, "rStyle")?.getAttribute("w:val")?.match(/placeholder|marcador|reservado/i)
    ) {
      removeNode(findChild(look, "rStyle"));
    }
    for (const run of runs) this.removeRun(run);
    this.#type(hunk.lines, cursor, () => {
      for (const { kind, node } of pieces.toReversed()) {
        if (kind === "end") removeEnd(node, this.tracker);
      }
    });
  }

  removeRun(run: Element): void {
    if (this.tracker && !findAround(run, "ins")) return this.tracker.markRun(run, "del");
    for (const child of listChildren(run)) removeNode(child);
    this.#touched.add(run);
  }

  /** Puts text in an empty run. */
  addText(run: Element, text: string): void {
    fillRun(run, text);
    this.#touched.add(run);
    if (!isEmptyRun(run) && !findAround(run, "ins")) this.tracker?.markRun(run, "ins");
  }

  /** To be called once no hunk is left that refers to the nodes. */
  sweep(): void {
    for (const run of this.#touched) sweepRun(run);
    this.#touched.clear();
  }

  /** A run that holds just what a hunk takes of a piece. */
  #isolate({ node, start, text }: Piece, hunk: Hunk): Element {
    this.#cut(node, Math.min(hunk.end - start, text.length));
    return this.#cut(node, Math.max(hunk.start - start, 0));
  }

  #cut(node: Element, offset: number): Element {
    this.#touched.add(node.parentNode as Element);
    const second = cutRun(node, offset);
    this.#touched.add(second);
    return second;
  }

  /** An empty run where a hunk that replaces no text starts. */
  #placeCursor(story: Story, { start, leansRight }: Hunk): Element {
    const sides = [findPiece(story, start - 1), findPiece(story, start)];
    if (leansRight) sides.reverse();
    const inRun = sides.find((piece) => piece?.kind === "text" && !piece.obstacle);
    if (inRun) {
      const second = this.#cut(inRun.node, start - inRun.start);
      return second.parentNode!.insertBefore(makeRun(second, findLook(second)), second) as Element;
    }
    const next = findPiece(story, start);
    const paragraph = next?.kind === "bar" ? undefined : findAround(next?.node ?? null, "p");
    if (!paragraph) throw new UserError("its new text would fall outside the cells of a table");
    const cursor = makeRun(paragraph, findUsualLook(paragraph));
    const following = next!.kind === "end" ? null : this.#cut(next!.node, 0);
    return (following?.parentNode ?? paragraph).insertBefore(cursor, following) as Element;
  }

  #type(lines: Line[], cursor: Element, joinParagraphs: () => void): void {
    // The cursor counts as content, so that its paragraph keeps its style when it is joined.
    const isFilled = lines[0]!.text !== "";
    if (isFilled) fillRun(cursor, " ");
    joinParagraphs();
    if (isFilled) removeNode(cursor.lastChild!);

    const first = findAround(cursor, "p")!;
    const look = findLook(cursor);
    const runs = [cursor];
    const paragraphs = [first];
    for (const _ of lines.slice(1)) {
      const paragraph = cutParagraph(runs.at(-1)!, this.tracker);
      const following = listChildren(paragraph).find(({ localName }) => localName !== "pPr");
      runs.push(paragraph.insertBefore(makeRun(paragraph, look), following ?? null) as Element);
      paragraphs.push(paragraph);
    }
    const last = paragraphs.at(-1)!;
    const staysFirst = !hasContent(last) && !endsSection(first) &&
      (!this.tracker || findNext(last));
    const keeper = staysFirst ? first : last;
    if (keeper !== first) passEnd(first, keeper);

    const areNew = paragraphs.map((one) => !hasContent(one) && !(one === keeper && this.tracker));
    const isHeading = this.roles.has(first, "heading");
    const models = lines.map((line, index) => {
      // As in Word, what is typed after a heading is not one.
      const role = line.role ?? (isHeading && index > 0 ? "plain" : undefined);
      const mayChange = role && areNew[index] && lines.length > 1 &&
        !endsSection(paragraphs[index]!);
      return mayChange && !this.roles.has(first, role)
        ? this.#findModel(paragraphs, role)
        : undefined;
    });
    for (const [index, { lead, text, role = "plain" }] of lines.entries()) {
      const [paragraph, model] = [paragraphs[index]!, models[index]];
      let run = runs[index]!;
      if (model) {
        restyle(paragraph, model);
        this.#touched.add(run);
        run = paragraph.appendChild(makeRun(paragraph, findUsualLook(model))) as Element;
      }
      const isMark = role !== "plain" && this.roles.has(paragraph, role) && startsParagraph(run);
      this.addText(run, isMark ? text : lead + text);
      if (paragraph !== keeper) this.tracker?.markEnd(paragraph, "ins");
    }
  }

  /** The nearest paragraph with a role, among the neighbours of some new ones. */
  #findModel(paragraphs: Element[], role: Role): Element | undefined {
    const siblings = listChildren(paragraphs[0]!.parentNode!, "p");
    const at = siblings.indexOf(paragraphs.at(-1)!);
    const fitting = siblings.flatMap((one, index) => {
      const fits = !paragraphs.includes(one) && this.roles.has(one, role) && hasContent(one);
      return fits ? { one, distance: Math.abs(index - at) } : [];
    });
    return fitting.sort((a, b) => a.distance - b.distance)[0]?.one;
  }
}

function startsParagraph(run: Element): boolean {
  const runs = findAll(findAround(run, "p")!, "r");
  return runs.slice(0, runs.indexOf(run)).every((one) => isEmptyRun(one) || findAround(one, "del"));
}

/** Word would fill a bound control from its data again, and treat a placeholder as empty. */
function releaseControls(node: Element): void {
  for (
    let control = findAround(node, "sdt");
    control;
    control = findAround(control.parentNode, "sdt")
  ) {
    const properties = findChild(control, "sdtPr");
    removeNode(findChild(properties, "dataBinding"));
    removeNode(findChild(properties, "showingPlcHdr"));
  }
}
