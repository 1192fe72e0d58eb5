/** The Spanish banks' Norma 43: records of 80 characters, whose fields are known by their places. */
import { runsOf } from "../../../base/runs.ts";
import type { Claim, Movement } from "../statement.ts";
import { CUT_SHORT, joinTexts, readShortDay, required, toPeriod } from "./fields.ts";

interface Line {
  text: string;
  number: number;
}

const RECORD_CHARS = 80;
const CURRENCIES: Record<string, string> = { 978: "EUR", 840: "USD", 826: "GBP", 756: "CHF" };
/** The common concepts, from 01. */
const CONCEPTS = [
  "Talones y reintegros",
  "Abonarés, entregas e ingresos",
  "Domiciliados, recibos y letras",
  "Giros, transferencias y traspasos",
  "Amortización de préstamos y créditos",
  "Remesas de efectos",
  "Suscripciones y canjes",
  "Dividendos y cupones",
  "Compraventa de valores",
  "Cheques de gasolina",
  "Cajero automático",
  "Tarjetas de crédito y débito",
  "Operaciones con el extranjero",
  "Devoluciones e impagados",
  "Nóminas y seguros sociales",
  "Timbres y corretajes",
  "Intereses, comisiones y gastos",
];

export function readNorma43(text: string): Claim[] {
  const start = text.trimStart();
  const hasLines = start.slice(0, RECORD_CHARS * 2).includes("\n");
  const records = hasLines ? start.split("\n") : start.match(/.{1,80}/g) ?? [];
  const lines = records.map((text, index) => ({ text, number: index + 1 }));
  return runsOf(lines, ({ text }) => !text.startsWith("11"))
    .filter(([first]) => first!.text.startsWith("11"))
    .map(readAccount);
}

function readAccount(lines: Line[]): Claim {
  const { text: head } = lines[0]!;
  const end = lines.find(({ text }) => text.startsWith("33"));
  const movements = runsOf(lines, ({ text }) => /^2[34]/.test(text))
    .filter(([first]) => first!.text.startsWith("22"));
  const [bank, branch, account] = [head.slice(2, 6), head.slice(6, 10), head.slice(10, 20)];
  return {
    layout: "Norma 43",
    account: `${bank} ${branch} ** ${account}`,
    currency: CURRENCIES[head.slice(47, 50)] ?? head.slice(47, 50),
    period: toPeriod(readShortDay(head.slice(20, 26)), readShortDay(head.slice(26, 32))),
    opening: readSigned(head, 32),
    closing: end && readSigned(end.text, 58),
    steps: movements.map(readMovement),
    doubts: end ? [] : [CUT_SHORT],
  };
}

function readMovement([first, ...more]: Line[]): Movement {
  const { text, number } = first!;
  const notes = more.filter(({ text }) => text.startsWith("23")).map(({ text }) => text.slice(4))
    // The norm gives Ñ the code 165, which Windows takes for a yen.
    .map((note) => note.replaceAll("¥", "Ñ"));
  return {
    date: readShortDay(text.slice(10, 16)),
    otherDate: readShortDay(text.slice(16, 22)),
    description: joinTexts(notes) || joinTexts([text.slice(52).replace(/^0+/, "")]),
    amount: readSigned(text, 27),
    category: CONCEPTS[Number(text.slice(22, 24)) - 1],
    place: `line ${number}`,
  };
}

/** A 1 for a debit or a 2 for a credit, then 14 digits of cents. */
function readSigned(text: string, at: number): number {
  const [, side, cents] = /^([12])(\d{14})/.exec(text.slice(at)) ?? [];
  const size = required(Number(cents) / 100);
  return side === "1" ? 0 - size : size;
}
