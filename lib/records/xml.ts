/** Values out of XML by their paths, whatever prefixes its namespaces have. */
import { Parser } from "htmlparser2";
import { runParser } from "../parsing/limits.ts";

export class Element {
  readonly children: Element[] = [];
  /** Its own, without that of its children. */
  text = "";

  constructor(readonly name: string, readonly attributes: Record<string, string> = {}) {}

  /** For a path such as `Acct/Id/IBAN`. A step of `*` is any child, `**` any depth, and `ID[kind=VA]` one with that attribute. */
  findAll(path: string): Element[] {
    let found: Element[] = [this];
    for (const step of path.split("/")) {
      const [wanted, attribute, value] = step.split(/[[=\]]/);
      const fits = ({ name, attributes }: Element): boolean =>
        (wanted === "*" || name === wanted) && (!attribute || attributes[attribute] === value);
      found = found.flatMap((element) => {
        return step === "**" ? element.#listWithin() : element.children.filter(fits);
      });
    }
    return found;
  }

  /** The first value at any of some paths, which may end in `@attribute`. */
  read(...paths: string[]): string | undefined {
    return paths.values().map((path) => this.readAll(path)[0]).find(Boolean);
  }

  readAll(path: string): string[] {
    const [steps, attribute] = path.split("@");
    return (steps ? this.findAll(steps) : [this])
      .map(({ attributes, text }) => attribute ? attributes[attribute] ?? "" : text)
      .map((value) => value.replace(/\s+/g, " ").trim())
      .filter(Boolean);
  }

  /** Itself and all below it, in order. Tags that are never closed nest too deep for recursion. */
  #listWithin(): Element[] {
    const within: Element[] = [];
    const pending: Element[] = [this];
    for (let next; (next = pending.pop());) {
      within.push(next);
      for (const child of next.children.toReversed()) pending.push(child);
    }
    return within;
  }
}

/** The document, whose child is the root. A tag that is not closed ends with the one around it. */
export function parseXml(xml: string): Element {
  const open = [new Element("")];
  const parser = new Parser({
    onopentag(name, attributes) {
      const element = new Element(name.slice(name.indexOf(":") + 1), attributes);
      open.at(-1)!.children.push(element);
      open.push(element);
    },
    ontext: (text) => void (open.at(-1)!.text += text),
    // A file that ends inside a tag closes one that never opened.
    onclosetag: () => void (open.length > 1 && open.pop()),
  }, { xmlMode: true });
  runParser(() => parser.end(xml));
  return open[0]!;
}
