import type { Language } from "../text/categories.ts";
import type { Features, Tool } from "./tool.ts";

/** A tool under one of its names. */
export interface NamedTool {
  name: string;
  tool: Tool;
  /** From an argument's English name to its name here. */
  renamed: Record<string, string>;
  language: Language;
}

/** The names that one launch lists, and the wider set that it answers to. */
export class Catalogue {
  readonly listed: NamedTool[];
  #callable = new Map<string, NamedTool>();

  constructor({ tools, translations }: Features, language: Language) {
    this.listed = tools.map((tool) => {
      const english: NamedTool = { name: tool.name, tool, renamed: {}, language };
      this.#callable.set(tool.name, english);
      const translation = translations[tool.name];
      if (!translation) return english;
      // A name that both languages share is Portuguese unless Spanish was chosen.
      const local = language === "es" ? "es" : "pt";
      for (const name of [translation.es, translation.pt]) {
        this.#callable.set(name, {
          name,
          tool,
          renamed: translation.arguments ?? {},
          language: local,
        });
      }
      return language === "en" ? english : this.#callable.get(translation[language])!;
    });
  }

  find(name: string): NamedTool | undefined {
    return this.#callable.get(name);
  }
}
