/** Segments to whole rules, and rules that meet to frames. */
import { runsOf } from "../../base/runs.ts";
import type { Box } from "../box.ts";
import { RULE_SNAP } from "./tolerances.ts";

/** A level rule is `at` a height and goes across; an upright one is `at` an x and goes down. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

export interface Rules {
  levels: Rule[];
  uprights: Rule[];
}

type Level = { baseline: number; height: number };

export interface Frame extends Rules, Box {}

/** `strokes` are thin boxes. A rule is often drawn a cell at a time, or twice. */
export function joinRules(strokes: Box[]): Rules {
  const levels: Rule[] = [];
  const uprights: Rule[] = [];
  for (const { left, top, right, bottom } of strokes) {
    if (right - left > bottom - top) levels.push({ at: (top + bottom) / 2, from: left, to: right });
    else uprights.push({ at: (left + right) / 2, from: top, to: bottom });
  }
  return { levels: joinInLine(levels), uprights: joinInLine(uprights) };
}

function joinInLine(rules: Rule[]): Rule[] {
  const sorted = rules.sort((a, b) => a.at - b.at);
  return runsOf(sorted, ({ at }, [first]) => at - first!.at <= RULE_SNAP).flatMap((inLine) => {
    const { at } = inLine[inLine.length >> 1]!;
    const joined: Rule[] = [];
    for (const { from, to } of inLine.sort((a, b) => a.from - b.from)) {
      const last = joined.at(-1);
      if (last && from <= last.to + RULE_SNAP) last.to = Math.max(last.to, to);
      else joined.push({ at, from, to });
    }
    return joined;
  });
}

/** The sets of rules that meet one another, smallest first. */
export function findFrames({ levels, uprights }: Rules): Frame[] {
  const frames: Frame[] = [];
  const free = { levels: new Set(levels), uprights: new Set(uprights) };
  for (const first of free.uprights) {
    const own = { levels: [] as Rule[], uprights: [first] };
    free.uprights.delete(first);
    for (const upright of own.uprights) {
      for (const level of takeMeeting(upright, free.levels)) {
        own.levels.push(level);
        own.uprights.push(...takeMeeting(level, free.uprights));
      }
    }
    if (own.levels.length > 1) frames.push({ ...own, ...measure(own) });
  }
  const area = ({ left, top, right, bottom }: Box): number => (right - left) * (bottom - top);
  return frames.sort((a, b) => area(a) - area(b));
}

function takeMeeting(rule: Rule, across: Set<Rule>): Rule[] {
  const meeting = [...across].filter((other) => reaches(rule, other.at) && reaches(other, rule.at));
  for (const other of meeting) across.delete(other);
  return meeting;
}

export function reaches({ from, to }: Rule, place: number): boolean {
  return place >= from - RULE_SNAP && place <= to + RULE_SNAP;
}

/** The level rules that pass between two lines of text. */
export function findRulesBetween(above: Level, below: Level, levels: Rule[]): Rule[] {
  const [top, bottom] = [above.baseline - above.height * 0.1, below.baseline - below.height * 0.4];
  return levels.filter(({ at }) => at > top && at < bottom);
}

function measure({ levels, uprights }: Rules): Box {
  const xs = levels.flatMap(({ from, to }) => [from, to]);
  const ys = uprights.flatMap(({ from, to }) => [from, to]);
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...ys),
    bottom: Math.max(...ys),
  };
}
