import { deepEqual, equal, ok } from "node:assert/strict";
import { serverTest, WITH_VIEWS } from "../support/harness.ts";
import { openView } from "./chat.ts";
import { seaside } from "./seaside.ts";

const options = { capabilities: WITH_VIEWS };
const path = "Downloads";
const photo = await seaside();
const row = ({ view }, hasText) => view.locator(".row").filter({ hasText });

serverTest("a rename by pattern shows each new name", {
  "IMG-20250110-WA0001.jpg": photo,
}, async (server) => {
  const rules = [{ extension: "jpg", rename: "{date} playa {n}" }];
  await using chat = await openView(server, "organize_folder", { path, rules });
  await row(chat, "IMG-20250110-WA0001.jpg → 2025-01-10 playa 001.jpg").locator("img").waitFor();
}, options);

serverTest("duplicates are listed under the copy that is kept", {
  "playa.jpg": photo,
  "playa (1).jpg": photo,
}, async (server, home) => {
  await using chat = await openView(server, "trash_files", { duplicates_in: path });
  await row(chat, "Copies of playa.jpg").locator("img").waitFor();
  await row(chat, "playa (1).jpg").locator("img").waitFor();
  await chat.view.getByRole("button", { name: "Apply to 1" }).click();
  await chat.view.getByRole("heading", { name: "Trashed 1 file" }).waitFor();
  deepEqual(home.files(), ["playa.jpg"]);
}, options);

serverTest("similar photos stand side by side, the best one first", {
  "playa.jpg": photo,
  "sent.jpg": await seaside(40),
}, async (server) => {
  await using chat = await openView(server, "find_duplicates", { path, similar: true });
  const cards = chat.view.getByRole("group").getByRole("figure");
  await cards.nth(1).locator("img").waitFor();
  const [best, other] = [await cards.nth(0).boundingBox(), await cards.nth(1).boundingBox()];
  equal(best.y, other.y);
  ok(best.x < other.x);
  await cards.nth(0).getByText("playa.jpgkeep").waitFor();
}, options);

serverTest("a conversion shows what it makes, and is applied and undone", {
  "playa.jpg": photo,
}, async (server, home) => {
  const inputs = [{ path: "playa.jpg" }];
  await using chat = await openView(server, "convert_files", { inputs, to: "envío.pdf" });
  await row(chat, "playa.jpg → envío.pdf").locator("img").waitFor();
  await chat.view.getByRole("button", { name: "Apply to 1" }).click();
  await chat.view.getByRole("heading", { name: /^Made 1 file/ }).waitFor();
  deepEqual(home.files(), ["envío.pdf", "playa.jpg"]);
  await chat.view.getByRole("button", { name: "Undo" }).click();
  await chat.view.getByRole("heading", { name: "Undone" }).waitFor();
  deepEqual(home.files(), ["playa.jpg"]);
}, options);
