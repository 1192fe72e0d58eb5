/** What the pool and its Workers say to each other. */
import type { Advice } from "../base/advice.ts";
import { adviceOf, errorCode, UserError } from "../base/errors.ts";
import type { Scope } from "../sandbox/scope.ts";
import { Interrupted, type Limits } from "./context.ts";

export interface JobRequest {
  name: string;
  input: unknown;
  scope: Scope;
  limits: Limits;
  passwords?: readonly string[];
}

export type ToWorker =
  | { type: "run"; request: JobRequest }
  | { type: "answer"; id: number; value?: unknown; error?: PackedError };

export type FromWorker =
  | { type: "done"; output: unknown }
  | { type: "failed"; error: PackedError }
  | { type: "progress"; message: string }
  | { type: "help"; id: number; name: string; input: unknown }
  | { type: "cacheGet"; id: number; key: string }
  | { type: "cachePut"; id: number; key: string; value: Uint8Array };

/** Cloning an error would lose its class and its code. */
export interface PackedError {
  name: string;
  message: string;
  stack?: string;
  code?: string;
  advice?: Advice;
}

export function packError(thrown: unknown): PackedError {
  const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
  return { name, message, stack, code: errorCode(thrown), advice: adviceOf(thrown) };
}

export function unpackError(packed: PackedError): Error {
  if (packed.name === "UserError") return new UserError(packed.message, packed.advice);
  if (packed.name === "Interrupted") return new Interrupted(packed.message);
  return Object.assign(new Error(), packed);
}
