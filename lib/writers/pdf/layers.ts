/** Which layers show. That is kept in a PDF's catalogue, and without it they all do. */
import type { Copier } from "./copier.ts";
import { Dictionary, isText, resolve, Slot, type Value } from "./objects/values.ts";
import type { SourcePdf } from "./source_pdf.ts";

const MAX_ORDER_DEPTH = 32;

/** A layer may also be hidden only on the screen. */
export function hasHiddenLayers(pdf: SourcePdf): boolean {
  const layers = pdf.catalog.dictionary("OCProperties")?.dictionaries("OCGs") ?? [];
  const views = layers.map((layer) => layer.dictionary("Usage")?.dictionary("View"));
  return views.some((view) => view?.name("ViewState") === "/OFF") ||
    listHiddenLayers(pdf).length > 0;
}

export function listHiddenLayers({ catalog }: SourcePdf): Dictionary[] {
  const layers = catalog.dictionary("OCProperties");
  const settings = layers?.dictionary("D");
  if (!layers || !settings) return [];
  const on = new Set(settings.dictionaries("ON"));
  const off = new Set(settings.dictionaries("OFF"));
  const areOff = settings.name("BaseState") === "/OFF";
  return layers.dictionaries("OCGs").filter((one) => off.has(one) || (areOff && !on.has(one)));
}

export class Layers {
  #all: Value[] = [];
  #settings: Record<"OFF" | "Locked" | "Order" | "RBGroups" | "AS", Value[]> = {
    OFF: [],
    Locked: [],
    Order: [],
    RBGroups: [],
    AS: [],
  };

  /** Takes the layers that the copier has come across, so it must have been flushed. */
  add(pdf: SourcePdf, copier: Copier): void {
    const layers = pdf.catalog.dictionary("OCProperties");
    if (!layers) return;
    const settings = layers.dictionary("D") ?? new Dictionary();
    const kept = (values: Value[]): Value[] => keepCopied(values, copier);
    const { OFF, Locked, Order, RBGroups, AS } = this.#settings;
    this.#all.push(...kept(layers.list("OCGs")));
    OFF.push(...kept(listHiddenLayers(pdf)));
    Locked.push(...kept(settings.list("Locked")));
    Order.push(...kept(settings.list("Order")));
    RBGroups.push(...kept(settings.list("RBGroups")));
    // These switch layers for printing or for the screen.
    for (const rule of settings.dictionaries("AS")) {
      const OCGs = kept(rule.list("OCGs"));
      AS.push(Dictionary.of({ Event: rule.name("Event"), Category: rule.list("Category"), OCGs }));
    }
  }

  build(): Dictionary | undefined {
    if (this.#all.length === 0) return undefined;
    return Dictionary.of({ OCGs: this.#all, D: Dictionary.of(this.#settings) });
  }
}

/** A list may hold lists of layers, each of which may start with a label. */
function keepCopied(values: Value[], copier: Copier, depth = 0): Value[] {
  const kept = values.map(resolve).flatMap((value): Value[] => {
    if (isText(value)) return [value];
    if (!Array.isArray(value)) return [copier.find(value) ?? []].flat();
    const inner = depth < MAX_ORDER_DEPTH ? keepCopied(value, copier, depth + 1) : [];
    return inner.length > 0 ? [inner] : [];
  });
  return kept.some((value) => value instanceof Slot || Array.isArray(value)) ? kept : [];
}
