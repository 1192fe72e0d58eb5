/** What a web page crosses out, by its tags, its inline styles or its own style sheets. */
import { Parser } from "htmlparser2";
import { runParser } from "../../parsing/limits.ts";
import { encloseStruck } from "../../text/struck.ts";

const STRUCK_TAGS = new Set(["s", "strike", "del"]);
const LINE_THROUGH = /text-decoration(-line)?\s*:[^;]{0,100}line-through/i;
/** A tag, an id and classes, each optional. A selector that says more is passed over. */
const SIMPLE_SELECTOR = /^[\w-]*([.#][\w-]+)*$/;

/** The same source with its struck text enclosed, for `settleStruck` to mark once it is plain text. */
export function encloseStruckHtml(source: string): string {
  if (!/<(s|strike|del)[\s>]|line-through/i.test(source)) return source;
  const selectors = findStrikingSelectors(source);
  const pieces: string[] = [];
  /** For each open element, its tag, id and classes as a selector spells them. */
  const open: Set<string>[] = [];
  let struckAt = Infinity;
  let copied = 0;
  const parser: Parser = new Parser({
    onopentag(name, { style = "", id = "", class: classes = "" }) {
      open.push(new Set([name, `#${id}`, ...classes.split(/\s+/).map((one) => `.${one}`)]));
      const isStruck = STRUCK_TAGS.has(name) || LINE_THROUGH.test(style) ||
        selectors.some((selector) => fits(selector, open));
      if (isStruck) struckAt = Math.min(struckAt, open.length);
    },
    onclosetag() {
      if (open.length === struckAt) struckAt = Infinity;
      open.pop();
    },
    ontext(text) {
      if (struckAt === Infinity || text.trim() === "") return;
      const { startIndex: start, endIndex: last } = parser;
      pieces.push(source.slice(copied, start), encloseStruck(source.slice(start, last + 1)));
      copied = last + 1;
    },
  }, { decodeEntities: false });
  runParser(() => parser.end(source));
  return pieces.join("") + source.slice(copied);
}

/** Each selector as its steps from the outermost element in, and each step as its parts. */
function findStrikingSelectors(source: string): string[][][] {
  const sheets = source.split(/<style\b[^<>]*>/i).slice(1).map((rest) =>
    rest.split(/<\/style/i, 1)[0]!
  );
  const rules = sheets.flatMap((sheet) => sheet.replace(/\/\*[^*]*\*\/|<!--/g, "").split("}"));
  return rules.filter((rule) => LINE_THROUGH.test(rule))
    .flatMap((rule) => rule.split("{").at(-2)?.split(",") ?? [])
    .map((selector) => selector.trim().split(/[\s>]+/))
    .filter((steps) => steps.every((step) => step !== "" && SIMPLE_SELECTOR.test(step)))
    .map((steps) => steps.map((step) => step.split(/(?=[.#])/)));
}

function fits(steps: string[][], open: Set<string>[]): boolean {
  const isMet = (step: string[], element: Set<string>): boolean =>
    step.every((part) => element.has(part));
  if (!isMet(steps.at(-1)!, open.at(-1)!)) return false;
  let met = 0;
  for (const element of open.slice(0, -1)) {
    if (met < steps.length - 1 && isMet(steps[met]!, element)) met++;
  }
  return met === steps.length - 1;
}
