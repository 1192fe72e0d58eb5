import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { DOMParser } from "@xmldom/xmldom";
import { decodePicture } from "../../lib/image/pixels.ts";
import { makeNumberWriter } from "../../lib/text/regional_numbers.ts";
import { findChart, objectToKind } from "../../lib/writers/chart/shape.ts";
import { drawChart } from "../../lib/writers/chart/svg.ts";
import { field, refusal, serverTest } from "../support/harness.ts";

const SPENDING = { "g.csv": "kind,amount\nRent,900\nFood,300\nFood,150\nTotal,1350\n" };
const inputs = [{ path: "g.csv", sql: "SELECT kind, sum(amount) AS spent FROM t GROUP BY 1" }];
const chartOf = (header, rows, units = []) => findChart({ header, rows, units });

function listTexts(svg: string) {
  const document = new DOMParser().parseFromString(svg, "image/svg+xml");
  return Array.from(document.getElementsByTagName("text"), (text) => text.textContent);
}

serverTest(
  "a chart is 1,200 pixels wide, and its bars are as long as their sums",
  SPENDING,
  async (server, home) => {
    const request = { inputs, to: "gastos.png", chart: "bar" };
    const plan_id = field("plan_id", await server.ask("convert_files", request));
    deepEqual(home.files(), ["g.csv"]);
    await using other = await home.serve();
    match(await other.ask("convert_files", { ...request, plan_id, confirm: true }), /^Made 1 file/);
    const { width, height, data } = await decodePicture(Deno.readFileSync(home.at("gastos.png")));
    equal(width, 1200);
    const lengths = Array.from({ length: height }, (_, y) => {
      const line = data.subarray(y * width * 4, (y + 1) * width * 4);
      return line.filter((red, at) => at % 4 === 0 && red === 0x3b && line[at + 2] === 0xdd).length;
    }).filter(Boolean);
    equal((lengths.at(-1) / lengths[0]).toFixed(1), "2.0");
  },
);

serverTest("in an SVG of any kind, users' text stays text", {
  "t.csv": 'name,n\n"</text><script>a</script>",1\n"{b|c} & {d}",2\n"食品\x01",3\n',
}, async (server, home) => {
  for (const chart of ["bar", "line", "pie"]) {
    const to = `${chart}.svg`;
    await server.ask("convert_files", { inputs: [{ path: "t.csv" }], to, chart, confirm: true });
    doesNotMatch(home.text(to), /<script/);
    match(
      listTexts(home.text(to)).join("\n"),
      /<\/text><s.*<\/script>[^]*\{b\|c\} & \{d\}[^]*食品/,
    );
  }
  match(
    await refusal(server, "convert_files", {
      inputs: [{ path: "t.csv" }],
      to: "a.png",
      chart: "bar",
    }),
    /only an \.svg can hold/,
  );
});

serverTest("what cannot be drawn truly is refused", SPENDING, async (server) => {
  const cases = [
    [{ inputs, to: "a.svg" }, /needs chart/],
    [{ inputs, to: "a.png" }, /with chart/],
    [{ inputs, to: "a.pdf", chart: "bar" }, /must end in \.png or \.svg/],
    [{ inputs: [...inputs, ...inputs], to: "a.png", chart: "bar" }, /one input/],
    [{ inputs: [{ path: "g.csv" }], to: "a.png", chart: "bar" }, /"Food" has several rows/],
    [
      { inputs: [{ path: "g.csv", sql: "SELECT kind FROM t" }], to: "a.png", chart: "bar" },
      /columns of numbers/,
    ],
    [{
      inputs: [{ path: "g.csv", sql: "SELECT amount, amount - 200 FROM t" }],
      to: "a.png",
      chart: "pie",
    }, /both positive and negative/],
  ];
  for (const [args, words] of cases) match(await refusal(server, "convert_files", args), words);
});

Deno.test("months are put in order with their gaps, and a second label makes series", () => {
  const chart = chartOf(["month", "kind", "sum"], [["2025-02", "a", 1], ["2024-12", "b", 2], [
    "2024-12",
    "a",
    3,
  ]]);
  deepEqual(chart.labels, ["2024-12", "2025-01", "2025-02"]);
  deepEqual(chart.series.map(({ name, values }) => [name, values]), [["a", [3, null, 1]], ["b", [
    2,
    null,
    null,
  ]]]);
  match(objectToKind(chart, "pie"), /one column of numbers/);
});

Deno.test("currencies and counts do not share a series or a scale", () => {
  match(chartOf(["kind", "sum"], [["a", 1], ["b", 2]], [null, ["EUR", "USD"]]), /mixes currencies/);
  deepEqual(chartOf(["kind", "n", "sum"], [["a", 1, 50]], [null, null, "€"]).leftOut, ["n"]);
  const rows = [["a", null, 5], ["b", 2, 6]];
  deepEqual(chartOf(["kind", "in", "out"], rows, [null, [null, "€"], "€"]).leftOut, []);
});

Deno.test("a column's numbers have the same decimals, and none is rounded to nothing", () => {
  const written = (values, style, unit?) =>
    values.map((value) => makeNumberWriter(values, style)(value, unit));
  deepEqual(written([1234.5, -3], { locale: "pt-BR", isMoney: true }), ["1.234,50", "-3,00"]);
  deepEqual(written([1.234, 5], { locale: "en", isMoney: true }), ["1.234", "5.000"]);
  deepEqual(written([1 / 3, 2e-7], { locale: "en" }), ["0.3333", "0.0000002"]);
  deepEqual(written([0.215], { locale: "en" }, "%"), ["21.5%"]);
});

serverTest("a terminal draws one too", SPENDING, async (_, home) => {
  const paths = ["Downloads/g.csv", "Downloads/g.svg"];
  const { out } = await home.run([
    "convert",
    ...paths,
    "--chart",
    "pie",
    "--sql",
    inputs[0].sql,
    "--confirm",
  ]);
  match(out, /pie chart of 2 labels/);
});

Deno.test("the labels may follow the numbers, or an empty column", () => {
  deepEqual(chartOf(["sum", "kind"], [[1, "a"], [2, "b"]]).labels, ["a", "b"]);
  deepEqual(chartOf(["", "year", "sum"], [[null, 2024, 1], [null, 2025, 2]]).labels, [
    "2024",
    "2025",
  ]);
});

serverTest("sums that are each in another currency are flagged, and make no one series", {
  "g.csv":
    "month,note,amount,currency\n2025-01,a,5.50,EUR\n2025-01,b,9.50,EUR\n2025-02,c,7.25,USD\n",
}, async (server, home) => {
  const ask = (sql) => server.ask("query_table", { path: "g.csv", sql });
  const draw = (sql) => ({ inputs: [{ path: "g.csv", sql }], to: "a.svg", chart: "bar" });
  const sql = "SELECT month, sum(amount) AS spent FROM t GROUP BY 1";
  for (const form of [sql, `WITH months AS (${sql}) SELECT * FROM months`]) {
    match(await ask(form), /^Check: .*"amount" are in different currencies \(EUR, USD\)/m);
  }
  match(await refusal(server, "convert_files", draw(sql)), /mixes currencies/);
  match(await ask("SELECT note, max(amount) FROM t GROUP BY month"), /^b \| 9.5\nc \| 7.25$/m);
  for (
    const sound of [
      "SELECT month, currency, sum(amount) FROM t GROUP BY 1, 2",
      "SELECT month, sum(iif(currency = 'EUR', amount, 0)) FROM t GROUP BY 1",
    ]
  ) doesNotMatch(await ask(sound), /Check:/);
  const euros = sql.replace("GROUP", "WHERE currency = 'EUR' GROUP");
  await server.ask("convert_files", { ...draw(euros), confirm: true });
  match(home.text("a.svg"), /spent \(EUR\)/);
});

Deno.test("long labels that begin alike are still told apart", () => {
  const flat = "Alquiler del piso de la calle Mayor número 14, escalera B, tercero";
  const chart = chartOf(["flat", "rent"], [[`${flat} derecha`, 1], [`${flat} izquierda`, 2]]);
  for (const kind of ["bar", "pie"]) {
    const { svg } = drawChart({ chart, kind, width: 1200, fontSize: 22, theme: "paper" });
    match(listTexts(svg).join("\n"), /^Alquiler.*….*derecha$[^]*^Alquiler.*….*izquierda$/m);
  }
});
