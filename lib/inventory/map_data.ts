/** A disk map, as its view receives it. */
import type { Category } from "../text/categories.ts";

export interface MapNode {
  name: string;
  /** `rest` stands for everything in a folder that is too small to be drawn. */
  kind: "folder" | "file" | "rest" | "trash";
  size: number;
  files: number;
  /** Bytes by category. */
  split: Partial<Record<Category, number>>;
  children?: MapNode[];
  /** The subfolders that are a part of its `rest`. */
  undrawn?: MapNode[];
}

export interface DiskMap {
  path: string;
  /** When it was measured. */
  time: number;
  top: MapNode;
  /** What was trashed from the folder and still takes room. It is no part of `top`. */
  trash?: MapNode;
  /** What the map leaves out, in words. */
  notes: string[];
}
