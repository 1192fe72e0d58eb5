/**
 * What to do about a refusal, where a model and a person at a terminal would be told differently.
 * `lib/mcp` and `lib/cli` each have their own words for it.
 */
export type Advice =
  | "add an allowed folder"
  | "look for the path"
  | "list the folder"
  | "list the operations"
  | "check the history"
  | "copy the text exactly"
  | "save as UTF-8"
  | "overwrite or edit"
  | "search for plain text"
  | "read by offset"
  | "leave out the sheet"
  | "read fewer pages"
  | "give the password"
  | "remove the password"
  | "download it again"
  | "repair it"
  | "split it";

export type AdviceWording = Record<Advice, string>;
