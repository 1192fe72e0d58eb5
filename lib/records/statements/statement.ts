/** A bank statement, whatever kind of file it came from. */

export interface Movement {
  /** ISO. Absent if nothing tells its year. */
  date?: string;
  /** The day that it was booked or valued, where that is given too. */
  otherDate?: string;
  description: string;
  /** Money out is negative. */
  amount: number;
  currency?: string;
  /** After it, as the bank gives it. A debt is negative. */
  balance?: number;
  category?: string;
  /** What the bank calls it. */
  id?: string;
  place: string;
}

/** A movement, or a line that only states the balance so far. */
export type Step = Omit<Movement, "amount"> & { amount?: number };

/** The first day and the last. */
export type Period = [string, string];

export interface Heading {
  account?: string;
  currency?: string;
  period?: Period;
  /** Equal for statements that would describe a movement in the same words. */
  layout: string;
  /** What may make its rows wrong, though the arithmetic cannot show it. */
  doubts?: string[];
}

/** What a file says, oldest first, before the arithmetic is checked. */
export interface Claim extends Heading {
  steps: Step[];
  opening?: number;
  closing?: number;
  /** How it was read, where that is worth knowing. */
  remarks?: string[];
}

export interface Statement extends Heading {
  rows: Movement[];
  opening?: number;
  closing?: number;
  status: "balanced" | "unchecked" | "unbalanced";
  detail?: string;
}
