/** An Office document with a password, which is a compound file around the encrypted one. */
import { locked } from "../parsing/problem.ts";
import type { Extract } from "./parts.ts";

export const extract: Extract = () => {
  throw locked();
};
