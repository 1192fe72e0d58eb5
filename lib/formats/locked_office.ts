/** An Office document with a password, which is a compound file around the encrypted one. */
import type { Extract } from "./parts.ts";
import { locked } from "./problem.ts";

export const extract: Extract = () => {
  throw locked();
};
