/** Random changes and undos in any order, checked against a model of the tree. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { seeded } from "../../scripts/support/random.ts";
import { apply, contents, move, undo, write } from "../support/changes.ts";
import { repeats, serverTest } from "../support/harness.ts";

const SEED = Number(Deno.env.get("FILECLERK_SEED") ?? 1);
const ROUNDS = repeats(25);
const FOLDERS = ["A", "B", "C"];
const NAMES = ["", "A/", "B/", "C/"].flatMap((folder) => [`${folder}p`, `${folder}q`]);
const START = { "p": "0", "q": "1", "A/p": "2", "A/q": "3", "B/p": "4" };

/** A file is `{ path, text }`, with no path while it is in the trash or not yet made. */
class Model {
  files = Object.entries(START).map(([path, text]) => ({ path, text }));
  /** The operations in effect, oldest first, each with what it did to each file. */
  operations = [];
  /** Two operations want one name back, so they cannot both be undone. */
  isCrowded = false;

  get tree() {
    const present = this.files.filter(({ path }) => path);
    return Object.fromEntries(present.map(({ path, text }) => [path, text]));
  }

  at(path) {
    return this.files.find((file) => file.path === path);
  }

  inside(folder) {
    return this.files.filter(({ path }) => path?.startsWith(`${folder}/`));
  }

  /** `freed` are the names that the operation took something from. */
  record(id, changes, freed = []) {
    const effects = changes.map(([file, change]) => ({ file, before: { ...file }, change }));
    for (const { file, change } of effects) Object.assign(file, change);
    this.operations.push({ id, effects, freed });
  }
}

/** Makes one random change, both to the folder and to the model. */
async function change(server, home, model, pick) {
  const [one, other] = [pick(NAMES), pick(NAMES)];
  const [file, otherFile] = [model.at(one), model.at(other)];
  const kind = pick(["move", "move", "folder", "write", "trash"]);
  if (kind === "folder") {
    const [from, to] = [pick(FOLDERS), pick(FOLDERS)];
    const exists = (folder) => `${folder}/` in home.snapshot();
    if (from === to || !exists(from)) return;
    const pairs = exists(to) ? [[from, to], [to, from]] : [[from, to]];
    const changes = pairs.flatMap(([from, to]) => {
      return model.inside(from).map((file) => [file, { path: to + file.path.slice(1) }]);
    });
    model.record(await move(server, ...pairs), changes, pairs.map(([from]) => from));
  } else if (kind === "write" || !file) {
    const text = `${model.files.length} ${pick([..."abcdefgh"])}${model.operations.length}`;
    if (text === file?.text) return;
    const target = file ?? { path: undefined, text };
    if (!file) model.files.push(target);
    model.record(await write(server, one, text), [[target, { path: one, text }]]);
  } else if (kind === "trash") {
    const id = await apply(server, "trash_files", { paths: [one] });
    model.record(id, [[file, { path: undefined }]], [one]);
  } else if (one !== other) {
    // What is in the way goes to the first name, as in a swap, or on to a free one.
    const onward = pick([one, ...NAMES.filter((name) => !model.at(name))]);
    const moves = otherFile ? [[file, other], [otherFile, onward]] : [[file, other]];
    const id = await move(server, ...moves.map(([file, to]) => [file.path, to]));
    model.record(id, moves.map(([file, path]) => [file, { path }]), [one, other]);
  }
}

/** Undoes an operation, and checks that each of its files went back or stayed, and no other moved. */
async function undoAndCheck(server, home, model, operation) {
  const preview = await server.ask("undo", { operation_id: operation.id });
  const reply = await undo(server, operation.id);
  deepEqual(reply.match(/.* -> .*/g), preview.match(/.* -> .*/g));
  const tree = contents(home);
  const later = model.operations.slice(model.operations.indexOf(operation) + 1);
  const laterEffects = later.flatMap(({ effects }) => effects);
  const isBack = ({ file, before }) => {
    if (laterEffects.some((effect) => effect.file === file)) return false;
    return before.path ? tree[before.path] === before.text : tree[file.path] !== file.text;
  };
  const reversed = operation.effects.filter(isBack);
  for (const { file, before } of reversed) Object.assign(file, before);
  operation.effects = operation.effects.filter((effect) => !reversed.includes(effect));
  deepEqual(tree, model.tree, reply);
  if (/^Undone/.test(reply) || !/Could not put back/.test(reply)) {
    equal(operation.effects.length, 0, reply);
    model.operations.splice(model.operations.indexOf(operation), 1);
  } else if (!model.isCrowded) {
    ok(later.some(({ id }) => reply.includes(`operation ${id} `)), reply);
  }
  noteCrowding(model, later, reply);
}

/** Undoes the last change to one file, and checks that nothing else moved. */
async function undoOneFile(server, home, model, file) {
  const isOwn = (effect) => effect.file === file;
  const operation = model.operations.findLast(({ effects }) => effects.some(isOwn));
  if (!file.path || !operation) return;
  const args = { paths: [file.path], operation_id: operation.id, confirm: true };
  const { text } = await server.call("undo", args);
  const later = model.operations.slice(model.operations.indexOf(operation) + 1);
  if (/^Undone/.test(text)) {
    Object.assign(file, operation.effects.find(isOwn).before);
    operation.effects = operation.effects.filter((effect) => !isOwn(effect));
    if (operation.effects.length === 0) {
      model.operations.splice(model.operations.indexOf(operation), 1);
    }
  }
  deepEqual(contents(home), model.tree, text);
  noteCrowding(model, later, text);
}

function noteCrowding(model, later, reply) {
  // A name that was free may go to an older file, though a later operation will want it back.
  const wanted = later.flatMap(({ freed }) => freed);
  for (const [, path] of reply.matchAll(/ -> (.*)/g)) {
    if (wanted.some((name) => `${name}/`.startsWith(`${path}/`))) model.isCrowded = true;
  }
}

serverTest("undo in any order puts back the right files, or names what is in the way", {}, async (
  server,
  home,
) => {
  const random = seeded(SEED);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  let restoredRounds = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name } of [...Deno.readDirSync(home.root)]) {
      Deno.removeSync(home.at(name), { recursive: true });
    }
    home.plant(START);
    const start = home.snapshot();
    const model = new Model();
    for (let turn = 0; turn < 12; turn++) {
      if (model.operations.length > 1 && random() < 0.35) {
        await undoAndCheck(server, home, model, pick(model.operations));
      } else if (random() < 0.2) {
        await undoOneFile(server, home, model, pick(model.files));
      } else {
        await change(server, home, model, pick);
        deepEqual(contents(home), model.tree);
      }
    }
    // Plain undos must come to an end, and leave nothing under a passing name.
    const replies = [await undo(server)];
    while (replies.length < 30 && !/nothing to undo/.test(replies.at(-1))) {
      replies.push(await undo(server));
    }
    match(replies.at(-1), /nothing to undo/);
    doesNotMatch(home.files().join(), /moving/);
    if (model.isCrowded) continue;
    for (const { id } of model.operations) {
      match((await server.call("undo", { operation_id: id })).text, /already been undone/);
    }
    deepEqual(home.snapshot(), start);
    restoredRounds++;
  }
  ok(restoredRounds > ROUNDS / 2);
});
