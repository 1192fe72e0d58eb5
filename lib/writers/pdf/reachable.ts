/** Every dictionary and list that a PDF would be written with. */
import type { EditablePdf } from "./editable.ts";
import { Dictionary, resolve, type Value } from "./objects/values.ts";

export interface Reached {
  object: Dictionary | Value[];
  /** The key under which it, or the list that it is in, was first met. */
  key: string;
  parent?: Reached;
}

/** Nearer objects come first. */
export function listObjects({ catalog, source, choose }: EditablePdf): Reached[] {
  const found = new Map<Value, Reached>();
  const reach = (given: Value | undefined, key: string, parent?: Reached): void => {
    const value = resolve(given);
    const object = value instanceof Dictionary ? choose(value) : Array.isArray(value) && value;
    if (object && !found.has(object)) found.set(object, { object, key, parent });
  };
  reach(catalog, "Root");
  reach(source.objects.info, "Info");
  // A Map's iterator also visits what is added on the way.
  for (const reached of found.values()) {
    const { object, key } = reached;
    if (Array.isArray(object)) { for (const item of object) reach(item, key, reached); }
    else for (const [own, value] of object.entries) reach(value, own, reached);
  }
  return [...found.values()];
}

/** The keys on the way to an object, its own first. */
export function listKeys(reached: Reached): string[] {
  const keys: string[] = [];
  for (let at: Reached | undefined = reached; at; at = at.parent) keys.push(at.key);
  return keys;
}
