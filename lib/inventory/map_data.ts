/** A disk map, as its view receives it. */
import type { Category } from "../text/categories.ts";

export interface MapNode {
  name: string;
  /** `rest` stands for everything in a folder that is too small to be drawn. */
  kind: "folder" | "file" | "rest";
  size: number;
  files: number;
  /** Bytes by category. */
  split: Partial<Record<Category, number>>;
  children?: MapNode[];
}

export interface DiskMap {
  path: string;
  top: MapNode;
  /** What the map leaves out, in words. */
  notes: string[];
}
