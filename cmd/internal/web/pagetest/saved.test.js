import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { avatarsOf } from "../page/players.js";
import { restore, savedText } from "../page/saved.js";
import { freshState } from "../page/state.js";
import { box, die, keys, points, roll, Table, undo } from "./table.js";

const released = readFileSync(new URL("../../../yahtzee/testdata/released/saved-game.json", import.meta.url), "utf8");
const releasedWith = (changes) => restore(JSON.stringify({ ...JSON.parse(released), ...changes }));

test("the released saved game opens whole, and stays so once it is saved again", async () => {
  const first = await Table.open("play", "", restore(released));
  for (const t of [first, await first.reloaded()]) {
    assert.equal(t.now.record, JSON.parse(released).record);
    assert.deepEqual(t.now.faces, [1, 3, 5, 6, 6]);
    assert.deepEqual(t.now.held, [false, true, false, false, true]);
    assert.equal(t.state.play.coach, true);
    t.send({ type: "view", name: "companion" });
    await t.settle();
    assert.equal(t.game.players[0].card, "threes=9,full-house=25");
    assert.equal(t.state.problem, "");
  }
});

test("format 1 keeps its avatars and its settings", async () => {
  const saved = releasedWith({
    record: "player: Red\nplayer: Blue",
    avatars: ["lion", "frog"],
    theme: "dark",
    quick: true,
  });
  const t = await Table.open("play", "", saved);
  assert.deepEqual([avatarsOf(t.game.players), t.state.theme, t.state.quick], [["lion", "frog"], "dark", true]);
});

test("the Companion of format 1 keeps its rules, dice and roll, or its finished card", async () => {
  const open = (companion) => Table.open("companion", "", releasedWith({ companion }));
  let t = await open({ rules: "yatzy", card: "pair=12", dice: [6, 1, 6, 1, 6], roll: 2 });
  assert.deepEqual([t.game.rules.name, t.game.roll, t.now.faces], ["yatzy", 2, [6, 1, 6, 1, 6]]);
  t = await open({ rules: "official", card: "empty", dice: [6, 6], roll: 3 });
  assert.deepEqual([t.now.entered, t.now.roll], [[6, 6], 3]);
  t = await open({ rules: "yacht", card: "1=1,2=2,3=3,4=4,5=5,6=6,4k=0,fh=0,ss=0,ls=0,y=0,c=9", dice: [], roll: 1 });
  assert.equal(t.game.outcome, "The game ends on 30.");
  t = await open({ rules: "", card: "", dice: [], roll: 1 });
  assert.equal(t.game.turn, 1);
});

test("what cannot be opened is set aside, with a message in plain words", async () => {
  const damaged = savedText(freshState()).replace('"faces":[]', '"faces":["x"]');
  for (const text of ["{", "null", "[]", '{"format":1}', '{"format":2}', '{"format":3}', damaged]) {
    const saved = restore(text);
    assert.equal(saved.unreadable, text);
    assert.match(saved.problem, /cannot be opened: it (is damaged|has format 3)/);
  }
  const t = await Table.open("play", "", releasedWith({ record: "11346 hold 55" }));
  assert.deepEqual([t.state.unreadable, t.turns], ["11346 hold 55", ""]);
  assert.match(t.state.problem, /line 1/);
});

test("the released text of format 2 opens whole, with every Undo", () => {
  const file = new URL("../../../yahtzee/testdata/released/browser-storage-2.json", import.meta.url);
  const text = JSON.parse(readFileSync(file, "utf8")).yahtzee;
  const [stored, first] = [JSON.parse(text), restore(text)];
  for (const saved of [first, restore(savedText({ ...freshState(), ...first }))]) {
    for (const name of ["play", "companion"]) assert.deepEqual(saved[name], { ...stored[name], serial: 0, edits: [] });
    assert.deepEqual([saved.earlier, saved.courses, saved.sound], [stored.earlier, stored.courses, false]);
  }
});

test("after a reload every Undo of a long game takes back one tap", async () => {
  let t = await Table.open("play", "seed: 7");
  const seen = [];
  const look = ({ record, faces, held }) => ({ record, faces, held });
  for (const name of t.game.rules.order.slice(0, 10)) {
    for (const tap of [roll, die(0), die(3), roll, box(name)]) {
      seen.push(look(t.now));
      await t.tap(tap);
    }
  }
  t = await t.reloaded();
  for (const moment of seen.reverse()) {
    await t.tap(undo);
    assert.deepEqual(look(t.now), moment);
  }
});

test("taps that wait for the server are played after a reload", async () => {
  for (const [name, before, unanswered, turns] of [
    ["play", [roll], [box("chance"), roll], /score chance\n\d{5}\n$/],
    ["companion", [], [...keys("22244"), box("full-house")], /^22244 score full-house\n$/],
    ["companion", [box("chance")], [points("chance", 20), points("chance", 21)], /^chance=20\n$/],
  ]) {
    const t = await Table.open(name, "seed: 7");
    await t.tap(...before);
    t.hurry(1000, ...unanswered);
    t.send({ type: "failure" });
    assert.match((await t.reloaded()).turns, turns);
  }
});
