import { equal } from "node:assert/strict";
import { PaperLine } from "../../lib/records/paper/lines.ts";
import { readCells } from "../../lib/records/statements/page/cells.ts";

Deno.test("a date's column puts right what recognition made of its digits", () => {
  const page = { number: 1, isRecognised: true, lines: [] };
  const headings = [{ left: 0, right: 90, text: "Día", role: "date" as const }];
  const cases = {
    "os mar 2025": "2025-03-05",
    "ol Jan 2025": "2025-01-01",
    "24/1 DIC": "2000-12-24",
    "2A, DIC": "2000-12-24",
    "13/72": "2000-02-13",
    "os": 5,
  };
  for (const [seen, wanted] of Object.entries(cases)) {
    const words = seen.split(" ").map((text, at) => {
      return { text, left: at * 25, right: at * 25 + 22, cell: 0 };
    });
    const [date] = readCells(new PaperLine(page, words, 0, 10, "point"), headings).dates;
    equal(typeof date === "object" ? date.dayFirst : date, wanted, seen);
  }
});

Deno.test("an amount's column puts right a doubled digit and misread marks", () => {
  const headings = [
    { left: 0, right: 20, text: "Fecha", role: "date" as const },
    { left: 50, right: 130, text: "Importe", role: "amount" as const },
  ];
  const cases = {
    "-2.160,559 €": -2160.59,
    "-907 52 e": -907.52,
    "-176 63 €": -176.63,
    "2 -357,55": 2357.55,
  };
  for (const [seen, wanted] of Object.entries(cases)) {
    const words = ["13/02/2025", "", ...seen.split(" ")].flatMap((text, at) =>
      text ? [{ text, left: at * 25, right: at * 25 + 22, cell: at }] : []
    );
    const page = { number: 1, isRecognised: true, lines: [] };
    const { figures } = readCells(new PaperLine(page, words, 0, 10, "comma"), headings);
    equal(figures.get(1)?.value, wanted, seen);
  }
});
