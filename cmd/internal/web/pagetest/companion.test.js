import assert from "node:assert/strict";
import test from "node:test";
import { box, die, keys, points, Table, undo } from "./table.js";

const twoPlayers = "player: Red\nplayer: Blue\n";

test("three rolls tapped in are the third roll, and the advice is a box", async () => {
  const t = await Table.open("companion");
  await t.tap(...keys("23346 23444 14445"));
  assert.equal(t.game.roll, 3);
  assert.equal(t.game.advice.options[0].move, "score fours");
  assert.equal(t.turns, "23346 hold 234 23444 hold 444 14445\n");

  await t.tap(...keys("6"));
  assert.match(t.state.news, /last roll/);
  assert.deepEqual(t.now.faces, [1, 4, 4, 4, 5]);
});

test("marked dice are held, and only the new ones are tapped in", async () => {
  const t = await Table.open("companion");
  await t.tap(...keys("61616"), die(0), die(2), ...keys("345"));
  assert.equal(t.turns, "11666 hold 66 34566\n");
  assert.deepEqual(t.now.faces, [6, 3, 6, 4, 5]);
  assert.match(t.now.cost, /cost 11\.18 points\. Better: hold 6 6 6/);
});

test("an unmarked hold is the coach's if that fits, even where points would have another", async () => {
  const card = "1=1,2=2,3=3,4=4,5=0,6=6,3k=0,4k=0,fh=0,ss=30,ls=0,y=0";
  const t = await Table.open("companion", `${twoPlayers}card: Red: ${card},chance=29\ncard: Blue: ${card}`);
  await t.tap(...keys("15566"));
  await t.coach();
  await t.tap(...keys("25566"));
  assert.deepEqual([t.turns, t.now.cost], ["Blue: 15566 hold 66 25566\n", ""]);

  t.send({ type: "coach" });
  await t.tap(box("chance"), { type: "again" }, ...keys("11666 12666"));
  assert.equal(t.turns, "Red: 11666 hold 666 12666\n");
});

test("a box ends the turn, with its Yahtzee bonus, and the next dice start a new one", async () => {
  const t = await Table.open("companion", "yahtzee=50");
  await t.tap(...keys("12444 44444"), box("fours"), ...keys("12355"));
  assert.equal(t.game.players[0].total, 170);
  assert.deepEqual([t.game.turn, t.game.roll, t.game.dice], [3, 1, [1, 2, 3, 5, 5]]);
});

test("another player's turn takes two taps", async () => {
  const t = await Table.open("companion", twoPlayers);
  await t.tap(...keys("22244"), box("full-house"), box("yahtzee"), points("yahtzee", 50));
  await t.tap(box("chance"), points("chance", 22), box("fours"));
  assert.deepEqual(t.game.scores.fours.at(-1), { points: 20, bonus: 100 });
  await t.tap(points("fours", 20, 100));
  assert.equal(
    t.turns,
    "Red: 22244 score full-house\nBlue: yahtzee=50\nRed: chance=22\nBlue: fours=20,yahtzee-bonus=100\n",
  );
});

test("a box on the card of someone who is not to play fills nothing", async () => {
  const t = await Table.open("companion", twoPlayers);
  await t.tap(...keys("22244"));
  t.send({ type: "show", seat: 1 });
  await t.tap(box("full-house"));
  assert.equal(t.turns, "Red: 22244\n");
});

test("the number of the roll can be set before or after its dice", async () => {
  for (const before of [0, 2, 5]) {
    const t = await Table.open("companion");
    const faces = keys("14445");
    await t.tap(...faces.slice(0, before), { type: "roll-number", roll: 3 }, ...faces.slice(before));
    assert.equal(t.turns, "? ? 14445\n");
  }
});

test("Undo takes back one die, and never the box before it", async () => {
  const t = await Table.open("companion");
  await t.tap(...keys("22244"), box("full-house"), ...keys("16"), undo);
  assert.deepEqual(t.now.entered, [1]);
  await t.tap(...keys("2345"), undo);
  assert.deepEqual(t.now.entered, [1, 2, 3, 4]);
  await t.tap(die(1), box("chance"), undo);
  assert.deepEqual([t.now.entered, t.state.picking], [[1, 3, 4], ""]);
  assert.equal(t.turns, "22244 score full-house\n");
});

test("taps made before the answers count once each", async () => {
  const t = await Table.open("companion");
  t.hurry(150, ...keys("22244"), box("full-house"), box("full-house"), ...keys("11666 66612 3"));
  await t.settle();
  assert.equal(t.turns, "22244 score full-house\n11666 hold 666 12666\n");
  assert.deepEqual(t.now.entered, [3]);
});

test("a game is joined midway, and cards that cannot be are refused", async () => {
  const t = await Table.open("companion", twoPlayers);
  await t.tap({ type: "correct", cards: ["", "ones=3"] });
  assert.match(t.state.problem, /Red plays before Blue/);
  await t.tap({ type: "correct", cards: ["ones=3,chance=20,twos=", "yahtzee=50"] });
  assert.deepEqual([t.game.seat, t.game.turn, t.game.players.map(({ total }) => total)], [1, 2, [23, 50]]);
});
