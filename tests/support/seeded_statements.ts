/** Made-up bank exports in many styles, each with its exact total. A seed always gives the same. */
import { seeded } from "../../scripts/support/random.ts";

const LANGUAGES = [
  {
    headings: "Date|Description|Amount|Debit|Credit|Type|Balance|Transaction ID|Currency|Account",
    labels: "Opening balance|Closing balance|Daily balance|Subtotal",
    months: "January|February|March|April",
    marks: ["debit", "credit"],
  },
  {
    headings: "Fecha|Concepto|Importe|Cargos|Abonos|D/H|Saldo|Referencia|Divisa|Cuenta",
    labels: "Saldo inicial|Saldo final|Saldo del día|Total del mes",
    months: "enero|febrero|marzo|abril",
    marks: ["D", "H"],
  },
  {
    headings: "Data|Histórico|Valor|Débito|Crédito|D/C|Saldo|Identificador|Moeda|Conta",
    labels: "SALDO ANTERIOR|S A L D O|Saldo do dia|Sub-total",
    months: "janeiro|fevereiro|março|abril",
    marks: ["D", "C"],
  },
  {
    headings: "Date|Libellé|Montant|Débit|Crédit|Sens|Solde|Référence|Devise|Compte",
    labels: "Solde initial|Solde final|Solde du jour|Sous-total",
    months: "janvier|février|mars|avril",
    marks: ["Débit", "Crédit"],
  },
  {
    headings: "Datum|Omschrijving|Bedrag|Af|Bij|Af Bij|Saldo|Volgnr|Munt|IBAN",
    labels: "Beginsaldo|Eindsaldo|Saldo|Subtotaal",
    months: "januari|februari|maart|april",
    marks: ["Af", "Bij"],
  },
];
const PAYEES = [
  ...[
    "Café Sol",
    "Mercadona",
    "Rent",
    "Payroll",
    "Pharmacy 24",
    "Transfer to Ana",
    "Water; sewage",
  ],
  ...["TOTAL", "Total Wine", "TotalEnergies", "NEW BALANCE #0123", "Balance transfer", "Dim Sum"],
];
const two = (number) => String(number).padStart(2, "0");
const DATES = [
  (m, d) => `2025-${two(m)}-${two(d)}`,
  (m, d) => `${two(d)}/${two(m)}/2025`,
  (m, d) => `${m}/${d}/25`,
  (m, d) => `2025${two(m)}${two(d)}`,
  (m, d) => `${two(d)}.${two(m)}.2025`,
  (m, d) => `2025-${two(m)}-${two(d)} 18:30`,
  (m, d) => `${two(m)}/${two(d)}/2025 as of ${two(m)}/01/2025`,
];

const sumOf = (rows) => rows.reduce((sum, { cents }) => sum + cents, 0);

/** The files, a query for their total, and what the reply has to hold. Amounts are in cents. */
export function seededStatement(seed: number) {
  const random = seeded(Math.imul(seed, 2_654_435_761));
  const below = (limit) => Math.floor(random() * limit);
  const pick = (...choices) => choices[below(choices.length)];
  const chance = (share) => random() < share;
  const style = {
    language: pick(...LANGUAGES),
    date: pick(...DATES),
    hasDecimalComma: chance(0.5),
    isGrouped: chance(0.5),
    signs: pick("minus", "minus", "columns", "marks", "credits only", "suffix"),
    hasBalance: chance(0.4),
    hasId: chance(0.25),
    hasTitle: chance(0.4),
    isNewestFirst: chance(0.3),
    datesOnce: chance(0.2),
    balances: pick("none", "none", "ends", "daily"),
    subtotals: pick("none", "none", "month", "plain", "bare"),
    datesSummaries: chance(0.7),
    hasTotal: chance(0.25),
    files: pick("one", "one", "one", "two accounts", "overlap", "copy", "currencies"),
    currencyIn: pick("cells", "column", "title"),
  };

  let nextId = 5000;
  const account = (name, currency = "EUR") => {
    let balance = 100_000 + below(900_000);
    const rows = [];
    for (let month = 1, months = 1 + below(3); month <= months; month++) {
      for (let day = 1 + below(5); day < 28; day += 1 + below(9)) {
        const amounts = chance(0.05)
          ? [-1000, -1000, -2000]
          : Array.from({ length: 1 + below(3) }, () =>
            (chance(0.25) ? 1 : -1) * (1 + below(150_000)));
        const areCoffees = chance(0.1);
        for (const cents of areCoffees ? [-250, -250] : amounts) {
          const payee = areCoffees || cents % 1000 === 0 ? PAYEES[0] : pick(...PAYEES);
          rows.push({ month, day, payee, cents, balance: balance += cents, id: `T${nextId++}` });
        }
      }
    }
    // Only its mark tells a file with no credit from one with no debit.
    const { month } = rows.at(-1);
    rows.push({
      month,
      day: 28,
      payee: "Refund",
      cents: 1234,
      balance: balance + 1234,
      id: `T${nextId++}`,
    });
    return { name, currency, rows };
  };

  const first = account("12345678");
  const second = account("87654321", style.files === "currencies" ? "USD" : "EUR");
  const { rows } = first;
  const write = (...accounts) => csvOf(accounts.flatMap((each) => gridOf(each, style)), style);
  const files = { "a.csv": write(first) };
  let payments = rows;
  let atStake: number | undefined;
  if (style.files === "two accounts") files["a.csv"] = write(first, second);
  if (style.files === "currencies") files["b.csv"] = write(second);
  if (style.files === "two accounts" || style.files === "currencies") {
    payments = [...rows, ...second.rows];
  }
  if (style.files === "copy") files["a (1).csv"] = files["a.csv"];
  if (style.files === "overlap") {
    const start = below(rows.length - 1);
    const end = start + 1 + below(rows.length - start - 1);
    files["a.csv"] = write({ ...first, rows: rows.slice(0, end) });
    files["b.csv"] = write({ ...first, rows: rows.slice(start) });
    if (!style.hasBalance && !style.hasId) atStake = sumOf(rows.slice(start, end));
  }

  const [, , amount, debit, credit] = style.language.headings.split("|").map((name) => `"${name}"`);
  const sql = `SELECT sum(${style.signs === "columns" ? `${credit} - ${debit}` : amount}) FROM t`;
  const byCurrency = style.files === "currencies" && { EUR: sumOf(rows), USD: sumOf(second.rows) };
  return { files, sql, style, total: sumOf(payments), atStake, byCurrency };
}

/** An account's payments, with the totals and balances that its style puts among them. */
function withSummaries(rows, style) {
  const [opening, closing, daily, subtotal] = style.language.labels.split("|");
  const stated = (row, payee, balance) => ({
    ...row,
    payee,
    cents: balance,
    balance,
    kind: "balance",
  });
  const total = (row, payee, summed) => ({
    ...row,
    payee,
    cents: sumOf(summed),
    summed,
    kind: "total",
  });
  const lines = rows.flatMap((row, at) => {
    const next = rows[at + 1];
    const month = `Total ${style.language.months.split("|")[row.month - 1]}`;
    const label = { month, plain: subtotal, bare: "Total" }[style.subtotals];
    const endsMonth = next?.month !== row.month;
    const endsDay = endsMonth || next.day !== row.day;
    return [
      row,
      ...endsDay && style.balances === "daily" ? [stated(row, daily, row.balance)] : [],
      ...endsMonth && label
        ? [total(row, label, rows.filter(({ month }) => month === row.month))]
        : [],
    ];
  });
  const [first, last] = [rows[0], rows.at(-1)];
  if (style.balances !== "none") lines.unshift(stated(first, opening, first.balance - first.cents));
  if (style.balances === "ends") lines.push(stated(last, closing, last.balance));
  if (style.isNewestFirst) lines.reverse();
  return style.hasTotal ? [...lines, { ...total(last, "Total", rows), isFooter: true }] : lines;
}

function gridOf({ name, currency, rows }, style) {
  const [date, payee, amount, debit, credit, mark, balance, id, money, account] = style.language
    .headings.split("|");
  const currencyIn = style.files === "currencies" ? style.currencyIn : undefined;
  const digits = (cents) => {
    const size = Math.abs(cents);
    const thousands = !style.isGrouped ? "" : style.hasDecimalComma ? "." : ",";
    const whole = String(Math.floor(size / 100)).replace(/\B(?=(\d{3})+$)/g, thousands);
    const unit = currencyIn === "cells" ? ` ${currency}` : "";
    return whole + (style.hasDecimalComma ? "," : ".") + two(size % 100) + unit;
  };
  const signed = (cents) => (cents < 0 ? "-" : "") + digits(cents);
  const amountCells = ({ cents, summed }) => {
    const side = (sign) => sumOf((summed ?? [{ cents }]).filter((row) => row.cents * sign > 0));
    return {
      "minus": [signed(cents)],
      "columns": [side(-1), side(1)].map((part) => part === 0 ? "" : digits(part)),
      "marks": [digits(cents), style.language.marks[cents < 0 ? 0 : 1]],
      "credits only": [digits(cents) + (cents < 0 ? "" : " CR")],
      "suffix": [`${digits(cents)} ${cents < 0 ? "D" : "C"}`],
    }[style.signs];
  };
  let lastDate = "";
  const body = withSummaries(rows, style).map((line) => {
    const day = style.date(line.month, line.day);
    const isUndated = line.kind
      ? line.isFooter || !style.datesSummaries
      : style.datesOnce && day === lastDate;
    if (!line.kind) lastDate = day;
    const isInOwnColumn = line.kind === "balance" && style.hasBalance;
    return [
      isUndated ? "" : day,
      line.payee,
      ...amountCells(line).map((cell) => isInOwnColumn ? "" : cell),
      ...currencyIn === "column" ? [currency] : [],
      ...style.hasBalance ? [line.kind === "total" ? "" : signed(line.balance)] : [],
      ...style.hasId ? [line.kind ? "" : line.id] : [],
    ];
  });
  const header = [
    date,
    payee,
    ...{ columns: [debit, credit], marks: [amount, mark] }[style.signs] ?? [amount],
    ...currencyIn === "column" ? [money] : [],
    ...style.hasBalance ? [balance] : [],
    ...style.hasId ? [id] : [],
  ];
  const titles = [
    ...style.hasTitle ? [[`${account}:`, name]] : [],
    ...currencyIn === "title" ? [[`${money}:`, currency]] : [],
  ];
  return [...titles, ...titles.length > 0 ? [[]] : [], header, ...body, []];
}

function csvOf(grid, { hasDecimalComma }) {
  const separator = hasDecimalComma ? ";" : ",";
  const quoted = (cell) => cell.includes(separator) ? `"${cell}"` : cell;
  return grid.map((cells) => `${cells.map(quoted).join(separator)}\r\n`).join("");
}
