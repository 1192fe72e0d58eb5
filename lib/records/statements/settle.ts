/** Chooses, by the arithmetic, among the ways to read a statement that was made for people. */
import { count } from "../../base/words.ts";
import type { Sign } from "../../tables/loading/signs.ts";
import { quoteExample } from "../../tables/remarks.ts";
import { byCodeUnit } from "../../text/fold.ts";
import { addUp } from "../money.ts";
import type { Figure } from "../paper/tokens.ts";
import type { Draft, DraftRow, Section, Stated } from "./draft.ts";
import { listWithEnds } from "./end_rows.ts";
import { mend, type Reading } from "./mend.ts";
import { type SignedRow, signRows } from "./signs.ts";
import type { Statement } from "./statement.ts";
import { findDifference, holds, isMovement, listLegs, verify } from "./verify.ts";

export interface Settled {
  statement: Statement;
  /** How many of the stretches between two balances hold, and how many fail. */
  held: number;
  failed: number;
  /** It states both its opening and its closing balance. */
  hasEnds: boolean;
}

/** The sections that are taken for its movements. */
interface Choice {
  sections: Section[];
  leftOut?: DraftRow[];
  /** Only the arithmetic speaks for it. */
  isCut?: boolean;
}

/** Each further reading is one more chance to fit by luck. */
const MAX_CHOICES = 12;

/** `drafts` are readings of one statement's columns, the likeliest first. */
export function settle(drafts: Draft[]): Settled {
  let best: Settled | undefined;
  for (const draft of drafts) {
    for (const choice of listChoices(draft).slice(0, MAX_CHOICES)) {
      for (const settled of listReadings(draft, choice)) {
        const { statement, held, failed, hasEnds } = settled;
        // Only both of its ends can prove that rows are no part of a statement.
        if (choice.isCut && !hasEnds) continue;
        if (failed === 0 && held > 0 && statement.status === "balanced") return settled;
        if (!best || (!choice.isCut && isBetter(settled, best))) best = settled;
      }
    }
  }
  return dropUnexplainedTail(drafts[0]!, best!);
}

function isBetter(one: Settled, other: Settled): boolean {
  return one.held > other.held ||
    (one.held > 0 && one.held === other.held && one.failed < other.failed);
}

/** Rows that follow the closing balance are no part of a statement, even if it fails elsewhere. */
function dropUnexplainedTail(draft: Draft, best: Settled): Settled {
  if (best.held === 0) return best;
  const [likeliest] = listChoices(draft);
  for (const choice of listShortenings(likeliest!.sections).slice(0, MAX_CHOICES)) {
    const [settled] = listReadings(draft, choice);
    const { opening = NaN, closing = NaN, rows } = settled!.statement;
    const isClosed = settled!.hasEnds &&
      addUp([opening, ...rows.map(({ amount }) => amount), -closing]) === 0;
    if (isClosed) return settled!;
  }
  return best;
}

function listChoices({ sections: all, isCard }: Draft): Choice[] {
  const listed = all.filter(({ isAside }) => !isAside);
  const sections = listed.map((section) => {
    return { ...section, rows: section.rows.filter(({ isStray }) => !isStray) };
  });
  const strays = listed.flatMap(({ rows }) => rows).filter(({ isStray }) => isStray);
  const titles = new Set(sections.map(({ title }) => title));
  const byTitle = titles.size < 2 ? [] : [...titles].flatMap((title): Choice[] => {
    const own = sections.filter((section) => section.title === title);
    const { way } = own[0]!;
    const turned = (way: Sign): Choice => ({
      sections: sections.map((section) => own.includes(section) ? { ...section, way } : section),
      isCut: true,
    });
    const without = leaveOut(sections, own);
    return way ? [without, turned(-way as Sign)] : [without, turned(1)];
  });
  return [
    { sections, leftOut: strays },
    ...strays.length > 0 ? [{ sections: listed }] : [],
    ...listed.length < all.length ? [{ sections: all, isCut: true }] : [],
    ...listShortenings(sections).slice(0, 2),
    ...isCard ? [] : listWithEnds(sections).map((sections) => ({ sections })),
    ...byTitle,
  ];
}

function listShortenings(sections: Section[]): Choice[] {
  return sections.slice(1, MAX_CHOICES * 10).map((_, at) =>
    leaveOut(sections, sections.slice(-1 - at))
  );
}

function leaveOut(sections: Section[], unwanted: Section[]): Choice {
  return {
    sections: sections.filter((section) => !unwanted.includes(section)),
    leftOut: unwanted.flatMap(({ rows }) => rows),
    isCut: true,
  };
}

function* listReadings(draft: Draft, choice: Choice): Generator<Settled> {
  const rows = signRows(choice.sections, draft.isCard);
  const usual: Sign = draft.isCard ? -1 : 1;
  // Signs that only follow the balances would fit either way.
  const mayTurn = draft.isCard || !rows.some(({ isGuess }) => isGuess);
  for (const polarity of mayTurn ? [usual, -usual as Sign] : [usual]) {
    for (const ordered of listOrders(rows)) {
      const steps = ordered.map((row) => ({
        ...row,
        balance: toBalance(row.printed.balance, polarity),
      }));
      yield conclude(draft, choice, steps, polarity);
    }
  }
}

/** `CR` and `DR` mean the same on any statement. */
function toBalance(figure: Figure | undefined, polarity: Sign): number | undefined {
  return figure && (figure.side ? figure.value : figure.value * polarity + 0);
}

/** Some banks put the newest day first, and within a day the oldest row. */
function listOrders(rows: SignedRow[]): SignedRow[][] {
  const compare = (a: SignedRow, b: SignedRow): number => byCodeUnit(a.date ?? "", b.date ?? "");
  const rise = rows.slice(1).reduce((sum, row, at) => sum + compare(row, rows[at]!), 0);
  const both = rise < 0 ? [rows.toReversed(), rows] : [rows, rows.toReversed()];
  if (!rows.some(({ printed }) => printed.balance)) return [both[0]!];
  const byDay = both.map((order) =>
    order.toSorted((a, b) => compare(a, b) || +!!a.printed.endsDay - +!!b.printed.endsDay)
  );
  return [both[0]!, ...byDay, both[1]!];
}

function conclude(draft: Draft, choice: Choice, steps: SignedRow[], polarity: Sign): Settled {
  const reading = chooseEnds(draft, steps, polarity);
  const respelt = mend(reading);
  const legs = listLegs(reading);
  const failed = legs.filter((leg) => !holds(leg)).length;
  const held = legs.filter((leg) => holds(leg) && leg.steps.some(isMovement)).length;
  const checked = new Set(legs.flatMap((leg) => leg.steps));
  const unproved = steps.filter((step) => isMovement(step) && !checked.has(step));
  const remarks = respelt > 0
    ? [`${count(respelt, "figure has", "figures have")} the second spelling that was recognised`]
    : [];
  const doubts = [...draft.doubts ?? [], ...describeDoubts(steps, unproved, choice)];
  const statement = verify({ ...draft, ...reading, remarks, doubts });
  // With no opening balance the first rows go unchecked, so they must leave no doubt.
  const isShaky = unproved.some(({ isGuess, printed }) => isGuess || printed.amount!.isUnsure);
  if (statement.status === "balanced" && isShaky) {
    statement.status = "unchecked";
    statement.detail = "No balance comes before its first row, whose reading is in doubt";
  }
  const hasEnds = reading.opening !== undefined && reading.closing !== undefined;
  return { statement, held, failed, hasEnds };
}

function describeDoubts(steps: SignedRow[], unproved: SignedRow[], choice: Choice): string[] {
  const guessed = steps.filter(({ isGuess, amount }) => isGuess && amount);
  const recognised = unproved.filter(({ printed }) => printed.amount!.rivals);
  const misdated = steps.filter(({ printed, amount }) => printed.isDateUnsure && amount);
  const leftOut = choice.leftOut?.filter(({ amount }) => amount) ?? [];
  const cite = ([first]: Pick<DraftRow, "place" | "description">[]): string =>
    `such as ${first!.place} ${quoteExample(first!.description)}`;
  return [
    guessed.length > 0 &&
    `Nothing shows which way the money went in ${count(guessed.length, "row")}, ${
      cite(guessed)
    }, so the words decided`,
    recognised.length > 0 &&
    `No balance confirms ${count(recognised.length, "amount")} that recognition read, ${
      cite(recognised)
    }`,
    misdated.length > 0 &&
    `The date may be misread in ${count(misdated.length, "row")}, ${cite(misdated)}`,
    leftOut.length > 0 &&
    `${
      count(leftOut.length, "line with an amount is", "lines with an amount are")
    } not among its rows, ${cite(leftOut)}`,
  ].filter((doubt) => doubt !== false);
}

/** Of the figures that are called its opening and closing balances, those that fit. */
function chooseEnds(draft: Draft, steps: SignedRow[], polarity: Sign): Reading {
  const openings = listBalances(draft.openings, polarity);
  const closings = listBalances(draft.closings, polarity);
  const stated = steps.map(({ balance }) => balance !== undefined);
  if (!stated.includes(true)) {
    const pairs = [...openings.all, ...draft.isCard && openings.all.length === 0 ? [0] : []]
      .flatMap((opening) => closings.all.map((closing) => ({ opening, closing, steps })));
    const total = addUp(steps.map(({ amount = 0 }) => amount));
    const fitting = pairs.find(({ opening, closing }) => addUp([opening, total, -closing]) === 0);
    return fitting ?? { opening: openings.sure, closing: closings.sure, steps };
  }
  const lead = steps.slice(0, stated.indexOf(true) + 1);
  const tail = steps.slice(stated.lastIndexOf(true) + 1);
  const [first, last] = [lead.at(-1)!.balance!, steps[stated.lastIndexOf(true)]!.balance!];
  const fits = (from: number, to: number, steps: SignedRow[]): boolean => {
    const isTurned = steps.length === 1 && steps[0]!.isGuess &&
      findDifference({ from, to, steps }) === -2 * steps[0]!.amount!;
    return isTurned || holds({ from, to, steps });
  };
  const isNamed = draft.openings.some(({ isSure, isDated }) => isSure && !isDated);
  // The balance "on" the first day may be that at its end.
  const isOfFirstDay = steps.some(({ date, amount, balance }) =>
    date === steps[0]!.date && amount && balance === openings.sure
  );
  return {
    opening: openings.all.find((opening) => fits(opening, first, lead)) ??
      (isOfFirstDay && !isNamed ? undefined : openings.sure),
    closing: closings.all.find((closing) => fits(last, closing, tail)) ?? closings.sure,
    steps,
  };
}

/** Where some are sure, no other may stand in for them. */
function listBalances(stated: Stated[], polarity: Sign): { all: number[]; sure?: number } {
  const sure = stated.filter(({ isSure }) => isSure);
  const all = (sure.length > 0 ? sure : stated).flatMap(({ figure }) =>
    [figure.value, ...figure.rivals ?? []].map((value) =>
      toBalance({ ...figure, value }, polarity)!
    )
  );
  return { all: [...new Set(all)], sure: sure.length > 0 ? all[0] : undefined };
}
