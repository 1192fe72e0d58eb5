/** What a tool is, whoever calls it: an MCP client or a terminal. */
import type * as z from "zod";
import type { UserError } from "../base/errors.ts";
import type { Figures, PlanViewData } from "../base/view_data.ts";
import type { Previews } from "../changes/previews.ts";
import type { ViewMemory } from "../changes/view_memory.ts";
import type { Picture } from "../image/picture.ts";
import type { TextIndex } from "../index/text_index.ts";
import type { Background } from "../jobs/background.ts";
import type { RecognitionQueue } from "../recognition/queue.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import type { PathPrinter } from "../sandbox/path_printer.ts";
import type { Resolver } from "../sandbox/resolver.ts";
import type { Scope } from "../sandbox/scope.ts";
import type { Language } from "../text/categories.ts";
import type { Jobs, JobTable } from "./jobs.ts";
import type { PlannedFiles } from "./planned_files.ts";

/** Clients cut or refuse a longer reply. */
export const MAX_REPLY_CHARS = 39_500;

export interface Reply {
  text: string;
  pictures?: Picture[];
  isError?: boolean;
  /** What the plan view needs to know of this reply. A model is not shown it. */
  viewData?: PlanViewData;
  /** The same for the figures view. They may be a locked file's, so the server keeps none. */
  figures?: Figures;
  /** It may quote what must not reach the disk, even as a hash. */
  isSecret?: boolean;
}

/** What one call has to work with. */
export interface Context {
  scope: Scope;
  paths: Resolver;
  jobs: Jobs;
  background: Background<JobTable>;
  recognition: RecognitionQueue;
  /** It is set up by the first call that asks for it. */
  index(): TextIndex;
  /** One in memory, which takes its place once it has failed with this `trouble`. */
  spareIndex(trouble: string): TextIndex;
  /** Whether there is one that earlier calls may have filled. */
  hasIndex(): boolean;
  previews: Previews;
  viewMemory: ViewMemory;
  plannedFiles: PlannedFiles;
  /** The client may show the reply in a view. */
  hasViews: boolean;
  /** What is taken from a file may be kept for later calls. */
  hasCache: boolean;
  language: Language;
  /** A person is reading, rather than a model. */
  isTerminal: boolean;
  /** An argument as this caller would write it: `offset: 50`, or `--offset 50`. */
  spell(argument: string, value: string | number | true): string;
  /** Prints paths below a folder so that this caller can use them as they are. */
  printerFor(folder: CheckedPath): PathPrinter;
  /** A refusal with its advice, for a reply that reports it and goes on. */
  explain(error: UserError): string;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  title: string;
  /** Says when to use it. */
  description: string;
  input: Shape;
  /** `adds` never alters what exists; `changes` may. */
  effect: "reads" | "adds" | "changes";
  /** Its name on a command line, and the arguments that are given there without a flag. */
  command?: { name: string; summary: string; operands: Record<string, string> };
  /** The view that shows its result, in clients that have views. */
  view?: "map" | "plan" | "figures";
  /** It serves a view, and is not for a model. */
  isForViews?: boolean;
  run(
    args: z.output<z.ZodObject<Shape>>,
    context: Context,
  ): Promise<string | Reply> | string | Reply;
}

/** Gives `run` the types of its arguments. */
export function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool {
  return tool;
}

/** A tool's name, and some of its arguments' names, in another language. */
export interface Translation {
  es: string;
  pt: string;
  arguments?: Record<string, string>;
}

/** A request that a user picks from a menu. */
export interface Prompt {
  name: string;
  title: string;
  description: string;
  argument: { name: string; description: string };
  needsChanges?: boolean;
  /** `subject` is the argument in quotes, or words that stand in for it. */
  text(subject: string): string;
}

/** Everything that the program offers. */
export interface Features {
  tools: Tool[];
  translations: Record<string, Translation>;
  prompts: Prompt[];
}
