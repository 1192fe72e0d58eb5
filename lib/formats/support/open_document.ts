import { locked } from "../problem.ts";
import type { Zip } from "./zip.ts";

/** Refuses an OpenDocument file that has a password, which encrypts its parts one by one. */
export function refuseEncrypted(zip: Zip): void {
  zip.checkExpansion();
  if (zip.text("META-INF/manifest.xml").includes(":encryption-data")) throw locked();
}
