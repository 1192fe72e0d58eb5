import { equal } from "node:assert/strict";
import { pdf } from "../../scripts/support/pdf.ts";
import { bodyOf, serverTest } from "../support/harness.ts";

const at = (x, y, text, size = 12) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET `;
const column = (x, lines, top = 700) => lines.map((text, row) => at(x, top - row * 14, text));
const LEFT = [
  "The tenant shall keep the flat in",
  "good order and shall pay the rent",
  "on the first day of each month",
  "by transfer.",
];
const RIGHT = [
  "The owner shall mend the boiler",
  "and the roof at no cost to anyone",
  "else within thirty days of notice",
  "in writing.",
];

/** What is drawn, in that order, and what is read. */
const PAGES = {
  "an invoice drawn by column": [
    [...column(72, ["Base", "IVA", "Total"]), ...column(400, ["100,00", "21,00", "121,00"])],
    "| Base | 100,00 |\n| IVA | 21,00 |\n| Total | 121,00 |",
  ],
  "amounts drawn before their labels": [
    [
      ...column(400, ["5,00", "7,00"]),
      ...column(72, ["gastos de envio al cliente", "gastos de gestion del pedido"]),
    ],
    "gastos de envio al cliente  5,00\ngastos de gestion del pedido  7,00",
  ],
  "a cell that wraps": [
    [
      ...column(72, ["Servicio de", "mantenimiento"]),
      at(400, 700, "80,00"),
      at(72, 660, "Total"),
      at(400, 660, "80,00"),
    ],
    "Servicio de mantenimiento  80,00\nTotal  80,00",
  ],
  "two columns": [
    [at(72, 740, "Title"), ...column(72, LEFT), ...column(320, RIGHT)],
    ["Title", ...LEFT, ...RIGHT].join("\n"),
  ],
  "two columns drawn line by line": [
    column(72, LEFT).flatMap((line, row) => [line, column(320, RIGHT)[row]]),
    [...LEFT, ...RIGHT].join("\n"),
  ],
  "a power": [[at(72, 700, "10"), at(85.4, 705, "6", 8), at(93, 700, "euros")], "10⁶ euros"],
  "an accent drawn apart": [["BT /F 12 Tf 72 700 Td [(C\\264) 440 (esar)] TJ ET"], "César"],
  "a page on its side": [
    ["0 1 -1 0 800 0 cm ", ...column(72, ["Base", "Total"]), ...column(400, ["1,00", "2,00"])],
    "Base  1,00\nTotal  2,00",
  ],
};

serverTest("a PDF reads as it looks", {}, async (server, home) => {
  for (const [name, [drawn, expected]] of Object.entries(PAGES)) {
    home.plant({ "a.pdf": pdf([{ stream: drawn.join("") }]) });
    equal(
      bodyOf(await server.ask("read_file", { path: "a.pdf" })),
      `--- Page 1 ---\n${expected}\n`,
      name,
    );
  }
});
