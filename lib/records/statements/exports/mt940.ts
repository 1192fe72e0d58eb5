/** SWIFT's MT940: fields that each begin a line with their tag, such as `:61:`. */
import { runsOf } from "../../../base/runs.ts";
import { daysBetween } from "../../../math/calendar.ts";
import { readPlain } from "../../money.ts";
import type { Claim, Movement } from "../statement.ts";
import { CUT_SHORT, joinTexts, readLongDay, readShortDay, required, toPeriod } from "./fields.ts";

interface Field {
  tag: string;
  lines: string[];
  line: number;
}

const TAG = /^(?:.*\{4:| *):(\d\d|NS)[A-Z]?:(.*)/;
const BALANCE = /^([CD]) ?(\d{6})([A-Z]{3})? *([\d,.]+)/;
/** Value date, booking day, side, the currency's last letter, amount, type and reference. */
const MOVEMENT = /^(\d{6})(\d{4}| {4})?(R?[CD])[A-Z]? *([\d,.]+)(?:[A-Z]\w{3})?(.*)/;
/** German banks write `?20`, Dutch ones `/NAME/` or `>20`, to begin a part of the text. */
const PARTS = /^\s*\d{3}(?=[?>])|[?>]\d\d|\/[A-Z]{3,4}\//g;

export function readMt940(text: string): Claim[] {
  // Older German files have `@@` for the end of a line.
  const fields = listFields(text.replace(/@@(?=[:-])/g, "\n"));
  return runsOf(fields, ({ tag }) => tag !== "25").flatMap((message) => {
    const account = findValue(message, "25");
    // One message may have several days or pages, each with its own balances.
    return runsOf(message, ({ tag }) => tag !== "60")
      .filter((part) => part.some(({ tag }) => tag === "60" || tag === "61"))
      .map((part) => readPart(part, account));
  });
}

function findValue(fields: Field[], wanted: string): string | undefined {
  return fields.find(({ tag }) => tag === wanted)?.lines[0]?.trim();
}

function listFields(text: string): Field[] {
  const fields: Field[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const [, tag, start = ""] = TAG.exec(line) ?? [];
    if (tag) fields.push({ tag, lines: [start], line: index + 1 });
    else if (/^-(\}.*|X*\s*)$/.test(line)) fields.push({ tag: "end", lines: [], line: index + 1 });
    else fields.at(-1)?.lines.push(line);
  }
  return fields;
}

function readPart(fields: Field[], account: string | undefined): Claim {
  const [opening, closing] = ["60", "62"].map((tag) => readBalance(findValue(fields, tag)));
  const movements = runsOf(fields, ({ tag }) => tag === "86" || tag === "NS").filter(([first]) =>
    first!.tag === "61"
  );
  return {
    layout: "MT940",
    account,
    currency: opening?.currency ?? closing?.currency,
    period: toPeriod(opening?.date, closing?.date),
    opening: opening?.amount,
    closing: closing?.amount,
    steps: movements.map(readMovement),
    doubts: closing ? [] : [CUT_SHORT],
  };
}

function readBalance(text = ""): Pick<Movement, "date" | "currency" | "amount"> | undefined {
  const [, side, day, currency, digits] = BALANCE.exec(text) ?? [];
  const size = readPlain(digits);
  if (size === undefined) return undefined;
  return { date: readShortDay(day), currency, amount: side === "D" ? 0 - size : size };
}

function readMovement([field, ...notes]: Field[]): Movement {
  const [first = "", ...more] = field!.lines;
  const [, day, booked, side, digits, reference] = MOVEMENT.exec(first) ?? [];
  const size = required(readPlain(digits));
  // A bank that counts interest in months of 30 days has a 30 February.
  const valued = readShortDay(day) ?? readShortDay(day?.replace(/02(29|30)$/, "0228"));
  const texts = notes.map(({ lines }) => lines.join("").replace(PARTS, " "));
  return {
    date: (valued && placeNear(booked, valued)) ?? valued,
    otherDate: valued,
    description: joinTexts(texts) || joinTexts([reference, ...more]),
    // `RC` takes back a credit.
    amount: side === "D" || side === "RC" ? 0 - size : size,
    place: `line ${field!.line}`,
  };
}

/** A booking day has no year, and may be across New Year from the value date. */
function placeNear(monthAndDay: string | undefined, near: string): string | undefined {
  return [0, -1, 1].map((step) => readLongDay(`${parseInt(near) + step}${monthAndDay}`))
    .find((date) => date && Math.abs(daysBetween(near, date)) < 183);
}
