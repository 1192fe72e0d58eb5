import { imageMeta } from "image-meta";
import { ifPossible } from "../../base/errors.ts";

/** In pixels. */
const ICON_SIDE = 96;
const LEGIBLE_HEIGHT = 12;

/** Whether a picture's first bytes show that it is too small to hold a few words. */
export function isIcon(head: Uint8Array): boolean {
  const { width, height, type } = ifPossible(() => imageMeta(head)) ?? {};
  // A HEIC's first size may be that of its thumbnail.
  if (!width || !height || type === "heic" || type === "avif") return false;
  return Math.max(width, height) <= ICON_SIDE || Math.min(width, height) < LEGIBLE_HEIGHT;
}
