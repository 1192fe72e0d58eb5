/** With SCREENSHOTS naming a folder, the tests save their pictures there. */
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { seeded } from "../../scripts/support/random.ts";
import { refusal, serverTest, WITH_VIEWS } from "../support/harness.ts";
import { openPage, openView } from "./chat.ts";
import { seaside } from "./seaside.ts";

const options = { capabilities: WITH_VIEWS };
const path = "Downloads";
const MARKUP = "<img src=x onerror=alert(1)>";

serverTest("untick a file, apply, and undo", {
  "a.pdf": "a",
  "b.pdf": "b",
  "p.jpg": "p",
  "p.xmp": "x",
  [`${MARKUP}.txt`]: "m",
  ".env": "",
}, async (server, home) => {
  const before = home.snapshot();
  await using chat = await openView(server, "organize_folder", { path });
  const { view, page } = chat;
  await view.getByRole("checkbox", { name: "b.pdf" }).press("Space");
  await view.getByRole("checkbox", { name: "p.xmp" }).uncheck();
  equal(await view.getByRole("checkbox", { name: "p.jpg" }).isChecked(), false);
  await view.getByRole("checkbox", { name: "Everything for Images/" }).check();
  await view.getByText(`${MARKUP}.txt`).waitFor();
  await view.getByText("a hidden file").waitFor();
  equal(await view.locator("img").count(), 0);
  await view.getByRole("searchbox").fill("A.PDF");
  equal(await view.locator("label").count(), 1);

  await view.getByRole("button", { name: "Apply" }).press("Enter");
  await view.getByRole("heading", { name: "Moved 4 files" }).waitFor();
  deepEqual(home.files(), [
    ".env",
    `Documents/${MARKUP}.txt`,
    "Images/p.jpg",
    "Images/p.xmp",
    "PDFs/a.pdf",
    "b.pdf",
  ]);
  match(await refusal(server, "organize_folder", { path, confirm: true }), /already applied/);

  await view.getByRole("button", { name: "Undo" }).click();
  await view.getByRole("heading", { name: "Undone" }).waitFor();
  deepEqual(home.snapshot(), before);
  await page.waitForFunction("told.length === 2");
  match(
    (await page.evaluate("told")).join(),
    /applied plan[^]*b.pdf: unticked[^]*pressed Undo[^]*Undone: /,
  );
}, options);

serverTest(
  "a plan of 10,000 moves draws only a part, and applies all that is ticked",
  Object.fromEntries(
    Array.from({ length: 10_000 }, (_, n) => [`${n}.${n % 2 ? "pdf" : "jpg"}`, ""]),
  ),
  async (server, home) => {
    await using chat = await openView(server, "organize_folder", { path });
    await chat.view.getByRole("checkbox", { name: "Everything for Images/" }).uncheck();
    await chat.view.getByText("5000 of 10000 items").waitFor();
    ok(await chat.view.locator("label").count() <= 100);
    await chat.view.getByRole("button", { name: "Apply" }).click();
    await chat.view.getByRole("heading", { name: "Moved 5000 files" }).waitFor();
    equal(home.files().filter((name) => name.startsWith("PDFs/")).length, 5000);
  },
  options,
);

serverTest("the map goes down and back by keyboard, in the chat and as a saved page", {
  "trips/lisboa/a.mp4": "x".repeat(900),
  [`${MARKUP}<!--<script>.pdf`]: "x".repeat(500),
}, async (server, home) => {
  await using chat = await openView(server, "folder_stats", { path });
  await using saved = await openPage();
  await home.run(["stats", path, "--html", "map.html"]);
  await saved.page.goto(pathToFileURL(join(home.path, "map.html")).href);
  for (const view of [chat.view, saved.page]) {
    await view.getByRole("listitem").filter({ hasText: "Videos64%" }).waitFor();
    await view.getByRole("listitem").filter({ hasText: MARKUP }).waitFor();
    await view.getByRole("button", { name: "Open trips" }).press("Enter");
    await view.getByRole("button", { name: "Open lisboa" }).press("Escape");
    await view.getByRole("button", { name: "Open trips" }).waitFor();
    equal(await view.locator("img").count(), 0);
  }
}, options);

serverTest("loading, empty and failed views say so", {}, async (server) => {
  const states = [
    ["folder_stats", { path }, { isPending: true }, /Looking through/],
    ["folder_stats", { path }, {}, /Downloads is empty/],
    ["organize_folder", { path }, {}, /Nothing to do/],
    ["trash_files", { paths: ["none"] }, {}, /not found/],
  ];
  for (const [tool, args, more, words] of states) {
    await using chat = await openView(server, tool, args, more);
    await chat.view.locator(".state").getByText(words).waitFor();
  }
}, options);

serverTest("both views follow the host's theme and fit 360 to 900 px", {}, async (server, home) => {
  const random = seeded(3);
  const megabytes = {
    "Boda.mp4": 410,
    "Boda.es.srt": 0.1,
    "Zoom.pkg": 120,
    "fotos 2023.zip": 260,
    "Contrato de alquiler.pdf": 4,
    "Factura luz.pdf": 0.3,
    "PDFs/Factura luz.pdf": 0.3,
    "IMG_2041.jpg": 6,
    "Orçamento.xlsx": 2,
    "curso.mp4.crdownload": 70,
  };
  for (
    const [folder, extension, most] of [
      ["Viajes/Lisboa", "jpg", 12],
      ["Viajes/Vídeos", "mov", 22],
      ["Música", "mp3", 11],
      ["Trabajo", "pdf", 7],
      ["Trabajo/Charlas", "pptx", 5],
    ]
  ) {
    for (let n = 0; n < 40; n++) megabytes[`${folder}/${n}.${extension}`] = most * random();
  }
  for (const [name, size] of Object.entries(megabytes)) {
    home.plant({ [name]: "" });
    Deno.truncateSync(home.at(name), Math.round(size * 1e6));
  }
  home.plant({ "IMG_2041.jpg": await seaside(), "Antiguo.iso": "" });
  Deno.truncateSync(home.at("Antiguo.iso"), 90e6);
  await server.ask("trash_files", { paths: ["Antiguo.iso"], confirm: true });
  for (const [name, tool] of [["map", "folder_stats"], ["plan", "organize_folder"]]) {
    for (const width of [360, 900]) {
      await using chat = await openView(server, tool, { path }, { width });
      await chat.view.getByRole("heading", { level: 1 }).waitFor();
      for (
        const [theme, background] of [["dark", "rgb(31, 32, 35)"], ["light", "rgb(255, 255, 255)"]]
      ) {
        await chat.page.evaluate((theme) => globalThis.bridge.setHostContext({ theme }), theme);
        await chat.page.frames()[1].waitForFunction(
          (colour) => getComputedStyle(document.body).backgroundColor === colour,
          background,
        );
        ok(
          await chat.view.locator("html").evaluate((page) => page.scrollWidth <= page.clientWidth),
        );
        const folder = Deno.env.get("SCREENSHOTS");
        if (folder) {
          if (name === "plan") await chat.view.locator(".thumbnail img").waitFor();
          await chat.view.locator(".place bdi").evaluate((path) => {
            path.textContent = "/Users/you/Downloads";
          });
          await chat.page.locator("iframe").screenshot({
            path: join(folder, `${name}-${theme}-${width}.png`),
          });
        }
      }
    }
  }
}, options);
