/** A floor under recognition's accuracy, on pages that are drawn here. The benchmark has real ones. */
import { deepEqual, equal, ok } from "node:assert/strict";
import { decodePicture, encodePicture } from "../../lib/image/pixels.ts";
import { countFound, wordsOf } from "../../scripts/bench/recall.ts";
import { FONTS, photograph, Sheets } from "../../scripts/support/papers/sheet.ts";
import { seeded } from "../../scripts/support/random.ts";
import { bodyOf, Home } from "../support/harness.ts";

const TEXTS = [
  `El propietario entregará las llaves el día 15 de enero, después de revisar la caldera.
  La señora Muñoz pagará 1.250,40 euros al año por la limpieza de la escalera y del jardín.
  Cualquier reclamación deberá enviarse por escrito antes de que termine el segundo mes.
  Número de póliza: 48213907. Teléfono de atención: 912 345 678, de lunes a viernes.`,
  `A manutenção do elevador será feita na próxima terça-feira, das 8 às 11 horas da manhã.
  O síndico informa que a taxa do condomínio passa a ser de 640,75 reais por unidade.
  Não haverá cobrança de multa para quem pagar até o décimo dia útil de cada mês.
  Em caso de dúvida, procure a administração com o número do protocolo 2025/0417.`,
  `THANK YOU FOR SHOPPING WITH US. KEEP THIS RECEIPT FOR ANY EXCHANGE.
  2 GARDEN GLOVES 14.98 AND 1 WATERING CAN 23.50 MAKE A TOTAL OF 38.48
  Your warranty covers parts and labour for 24 months from the date of purchase.
  Write to the store within thirty days, quoting the order number 77120456.`,
];

Deno.test("recognition finds 96% of the words of grainy, tilted pages in three languages", async () => {
  using home = new Home();
  await using server = await home.serve();
  for (const [index, text] of TEXTS.entries()) {
    const sheets = await Sheets.open(FONTS[index], 9);
    sheets.addPage([500, 140]);
    for (const [row, line] of text.split("\n").entries()) {
      sheets.put(line.trim(), 25, 40 + row * 15);
    }
    const path = `${index}.jpg`;
    home.plant({ [path]: (await photograph(await sheets.save(), 200, seeded(index + 1)))[0] });
    const read = bodyOf(await server.ask("read_file", { path, as_text: true }));
    const words = wordsOf(text);
    ok(countFound(words, read) >= words.length * 0.96, read);
  }
});

Deno.test("a row of dots or dashes leaves its label and its amount as they are printed", async () => {
  using home = new Home();
  await using server = await home.serve();
  const rows = [["Alquiler", "1.250,00"], ["Descuento", "-37,20"], ["Total", "1.212,80"]];
  const leaders = [".".repeat(70), ". ".repeat(35), "-".repeat(50)];
  for (const [index, leader] of leaders.entries()) {
    const sheets = await Sheets.open(FONTS[index], 10);
    sheets.addPage([560, 140]);
    for (const [row, [label, amount]] of rows.entries()) {
      sheets.put(`${label} ${leader} ${amount}`, 25, 40 + row * 18);
    }
    const path = `${index}.jpg`;
    home.plant({ [path]: (await photograph(await sheets.save(), 200, seeded(index + 1)))[0] });
    const read = bodyOf(await server.ask("read_file", { path, as_text: true }));
    const [_warning, ...lines] = read.trim().split("\n");
    deepEqual(lines.map((line) => line.match(/[^\s|]+/g)), rows, read);
  }
});

Deno.test("small print is not taken for a row of dots", async () => {
  using home = new Home();
  await using server = await home.serve();
  const sheets = await Sheets.open(FONTS[0], 9);
  sheets.addPage([500, 140]);
  const text = "Su consumo mensual aparece como resumen en el documento";
  for (const y of [40, 60, 80]) sheets.put(text, 25, y);
  home.plant({ "small.jpg": (await photograph(await sheets.save(), 90, seeded(1)))[0] });
  const read = await server.ask("read_file", { path: "small.jpg", as_text: true });
  equal(read.split(text).length - 1, 3, read);
});

Deno.test("a shadow across a paper changes no figure, whether its edge is sharp or soft", async () => {
  using home = new Home();
  await using server = await home.serve();
  const sheets = await Sheets.open(FONTS[0], 11);
  sheets.addPage([420, 300]);
  const lines = Array.from(
    { length: 12 },
    (_, row) =>
      `Recibo ${4810 + row * 37} del agua ${215 + row * 61},64 con cuota ${row + 21},90 y total ${
        907 - row * 53
      },18`,
  );
  for (const [row, line] of lines.entries()) sheets.put(line, 30, 40 + row * 20);
  const [photo] = await photograph(await sheets.save(), 200, seeded(1));
  for (const edge of [4, 80]) {
    const image = await decodePicture(photo);
    for (let pixel = 0; pixel < image.width * image.height; pixel++) {
      const past = pixel % image.width - 300 - pixel / image.width / 2;
      const light = 1 - 0.6 * Math.min(1, Math.max(0, past / edge));
      image.data.fill(image.data[pixel * 4] * light, pixel * 4, pixel * 4 + 3);
    }
    const path = `${edge}.jpg`;
    home.plant({ [path]: await encodePicture(image, "image/jpeg") });
    const read = bodyOf(await server.ask("read_file", { path, as_text: true }));
    deepEqual(read.match(/\d+(,\d+)?/g), lines.join("\n").match(/\d+(,\d+)?/g));
  }
});
