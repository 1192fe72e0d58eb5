/** The standard texts of licences, each printed once however many components use it. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Component } from "./contents.ts";

const pathOf = (licence: string): string => join(import.meta.dirname!, "texts", `${licence}.txt`);

export function textOf(licence: string): string {
  return Deno.readTextFileSync(pathOf(licence)).trim();
}

/** The licences that a component is used under: of a choice, the first that has a text. */
export function licencesOf({ name, licence }: Component): string[] {
  const required = licence.replace(/[()]/g, "").split(" AND ");
  return required.flatMap((term) => {
    const choices = term.split(" OR ").map((choice) => choice.split(" WITH "));
    const chosen = choices.find((parts) => parts.every((part) => existsSync(pathOf(part))));
    if (chosen) return chosen;
    throw new Error(`${name} is under "${licence}", which has no text in scripts/licenses/texts.`);
  });
}
