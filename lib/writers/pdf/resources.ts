/** Finds which resources a page really draws with. Many programs give every page those of all. */
import { ifPossible } from "../../base/errors.ts";
import { corrupt } from "../../parsing/problem.ts";
import { spellKey } from "./objects/parser.ts";
import { readCommands } from "./objects/streams.ts";
import { Dictionary, resolve } from "./objects/values.ts";

/** By a command, the kind of resource that the name before it stands for. */
const KINDS = new Map([
  ["Do", "XObject"],
  ["Tf", "Font"],
  ["gs", "ExtGState"],
  ["sh", "Shading"],
  ["scn", "Pattern"],
  ["SCN", "Pattern"],
  ["BDC", "Properties"],
  ["DP", "Properties"],
]);
const ALL_KINDS = [...new Set(KINDS.values()), "ColorSpace"];
/** These take effect without being named. */
const DEFAULTS = ["Gray", "RGB", "CMYK"].map((space) => `ColorSpace/Default${space}`);

const GAP = String.raw`(?:[\0\t\n\f\r ]|%[^\r\n]{0,200}[\r\n])*`;
/** It also matches inside strings and inline pictures, which at worst keeps a resource too many. */
const NAME = new RegExp(
  String.raw`/([^\0\t\n\f\r ()<>[\]{}/%]*)(?=${GAP}(?:[-+.\d]+${GAP})?(${
    [...KINDS.keys()].join("|")
  })?)`,
  "g",
);

/** Each is a kind and a name: `XObject/Im4`. */
type Names = Set<string>;

export interface Observer {
  /** `used` is the part of a page's, a form's or a font's resources that it needs. */
  onResources(owner: Dictionary, used: Dictionary, unused: string[]): void;
  onPicture?(picture: Dictionary): void;
}

export class ResourceTracer {
  /** For each drawing, the names that it leaves to the resources of whatever draws it. */
  #unmet = new Map<Dictionary, Names>();

  /** Commands that cannot be read may use anything, which is no leak if `mayKeepAll`. */
  constructor(private observer: Observer, private mayKeepAll: boolean) {}

  tracePage(page: Dictionary, annotations: Dictionary[]): void {
    const names = this.#findNames(page, page.dictionaries("Contents"));
    for (const appearance of annotations.flatMap(listAppearances)) {
      for (const name of this.#trace(appearance)) names.add(name);
    }
    this.#settle(page, names);
  }

  #trace(drawing: Dictionary): Names {
    const known = this.#unmet.get(drawing);
    if (known) return known;
    // A form that draws itself then ends here.
    this.#unmet.set(drawing, new Set());
    const streams = drawing.dictionary("CharProcs")?.children() ?? [drawing];
    const unmet = this.#settle(drawing, this.#findNames(drawing, streams));
    this.#unmet.set(drawing, unmet);
    return unmet;
  }

  #findNames(owner: Dictionary, streams: Dictionary[]): Names {
    const commands = ifPossible(() => streams.map(readCommands).join("\n"));
    if (commands === undefined && !this.mayKeepAll) throw corrupt();
    if (commands === undefined) return new Set(listResources(owner));
    const names = new Set(DEFAULTS);
    const seen = new Set<string>();
    for (const [, name, command = ""] of commands.matchAll(NAME)) {
      if (seen.size === seen.add(`${command} ${name}`).size) continue;
      // Colour spaces are named in several ways, so any other mention counts.
      names.add(`${KINDS.get(command) ?? "ColorSpace"}/${spellKey(name!)}`);
    }
    return names;
  }

  /** Reports what the owner's resources give of these names, and returns the rest. */
  #settle(owner: Dictionary, names: Names): Names {
    const resources = owner.dictionary("Resources");
    const used = new Dictionary();
    const unmet: Names = new Set();
    // A Set's iterator also visits what is added on the way.
    for (const name of names) {
      const [kind, key] = name.split("/") as [string, string];
      const value = resources?.dictionary(kind)?.entries.get(key);
      if (value === undefined) {
        unmet.add(name);
        continue;
      }
      if (!used.has(kind)) used.entries.set(kind, new Dictionary());
      used.dictionary(kind)!.entries.set(key, value);
      const resource = resolve(value);
      if (!(resource instanceof Dictionary)) continue;
      for (const more of this.#namesWithin(resource)) names.add(more);
    }
    const unused = listResources(owner).filter((name) => !names.has(name));
    if (resources) this.observer.onResources(owner, used, unused);
    return unmet;
  }

  #namesWithin(resource: Dictionary): Iterable<string> {
    if (resource.name("Subtype") === "/Image") {
      this.observer.onPicture?.(resource);
      return [`ColorSpace${resource.name("ColorSpace") ?? "/"}`];
    }
    const mask = resource.dictionary("SMask")?.dictionary("G");
    const fonts = resource.dictionaries("Font");
    const drawings = [resource, ...mask ? [mask] : [], ...fonts].filter(isDrawing);
    return drawings.flatMap((drawing) => [...this.#trace(drawing)]);
  }
}

/** A form, a tiling pattern or a font whose letters are commands. */
function isDrawing(object: Dictionary): boolean {
  return object.has("CharProcs") || (object.isStream && !object.has("ShadingType"));
}

function listResources(owner: Dictionary): string[] {
  const resources = owner.dictionary("Resources");
  return ALL_KINDS.flatMap((kind) => {
    return Array.from(resources?.dictionary(kind)?.entries.keys() ?? [], (key) => `${kind}/${key}`);
  });
}

/** How an annotation looks in each of its states, and a button's icons. */
export function listAppearances(annotation: Dictionary): Dictionary[] {
  const looks = ["AP", "MK"].flatMap((key) => annotation.dictionary(key)?.children() ?? []);
  const streams = looks.flatMap((look) => look.isStream ? [look] : look.children());
  return streams.filter((one) => one.isStream && one.name("Subtype") !== "/Image");
}
