/** What the server sends to its views. */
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

export interface PlanRow {
  /** Rows with one group are ticked together. */
  group: number;
  from: string;
  folder: string;
  name: string;
  size: number;
  isClash: boolean;
}

/** A part of a plan. The next starts at `next`. */
export interface PlanPage {
  title: string;
  verb: string;
  warnings: string[];
  rows: PlanRow[];
  stays: { path: string; reason: string }[];
  next?: number;
}
