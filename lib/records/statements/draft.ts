/** A statement that was made for people, while its signs, its order and its balances are open. */
import type { Sign } from "../../tables/loading/signs.ts";
import type { Figure } from "../paper/tokens.ts";
import type { Heading, Step } from "./statement.ts";

export interface DraftRow extends Omit<Step, "amount" | "balance"> {
  amount?: Figure;
  /** Which way the amount's column says that it went. */
  column?: Sign;
  balance?: Figure;
  /** It only gives the balance at the end of its day, wherever in that day it stands. */
  endsDay?: boolean;
  /** It has no date, where the other rows all do, and so may be no movement. */
  isStray?: boolean;
  isDateUnsure?: boolean;
}

/** The rows under one title or header. */
export interface Section {
  title?: string;
  /** Which way its title says that the money went. */
  way?: Sign;
  /** Its title says that it lists something else, such as payments to come. */
  isAside?: boolean;
  rows: DraftRow[];
}

/** A figure that is called a balance. If it is not `isSure`, it counts only where it fits. */
export interface Stated {
  figure: Figure;
  isSure: boolean;
  /** Only its date says which balance it is. */
  isDated?: boolean;
}

export interface Draft extends Heading {
  sections: Section[];
  /** The likeliest first. */
  openings: Stated[];
  closings: Stated[];
  /** A card's statement may print debts and purchases as positive. */
  isCard: boolean;
}
