import assert from "node:assert/strict";
import test from "node:test";
import { box, die, keys, points, rest, rollNumber, Table, undo } from "./table.js";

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

test("marked dice are held, and one tap adds them to the new ones", async () => {
  const t = await Table.open("companion");
  await t.tap(...keys("61616"), die(0), die(2), ...keys("345"), rest);
  assert.equal(t.turns, "11666 hold 66 34566\n");
  assert.deepEqual(t.now.faces, [3, 4, 5, 6, 6]);
  assert.match(t.now.cost, /cost about 11 points\. Better: hold 6 6 6/);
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
    await t.tap(...faces.slice(0, before), rollNumber(3), ...faces.slice(before), rest);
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
  await t.correct({}, { ones: "3" });
  assert.match(t.state.problem, /Red plays before Blue/);
  await t.correct({ ones: "3", chance: "20", twos: "" }, { yahtzee: "50" });
  assert.deepEqual([t.game.seat, t.game.turn, t.game.players.map(({ total }) => total)], [1, 2, [23, 50]]);
});

test("five faces are one roll, however the dice were held and whatever their order", async () => {
  for (const faces of ["66623", "23666", "62636"]) {
    for (const hold of ["coach", "marks", "number"]) {
      const t = await Table.open("companion");
      await t.tap(...keys("11666"));
      const follow = { type: "follow", option: t.game.advice.options[0] };
      await t.tap(
        ...{ coach: [follow], marks: [die(2), die(3), die(4)], number: [rollNumber(2)] }[hold],
        ...keys(faces),
      );
      assert.equal(t.turns, "11666 hold 666 23666\n");
      await t.tap(...keys("45"), rest);
      assert.equal(t.turns, "11666 hold 666 23666 hold 666 45666\n");
    }
  }
});

test("a number names the roll that is tapped in next, and changes no dice by itself", async () => {
  const after = async (...taps) => {
    const t = await Table.open("companion");
    await t.tap(...keys("11666"), ...taps);
    return t.turns;
  };
  assert.equal(await after(rollNumber(2)), "11666\n");
  assert.equal(await after(rollNumber(2), rest), "? 11666\n");
  assert.equal(await after(rollNumber(3), ...keys("66623")), "11666 hold ? ? hold ? 23666\n");
  assert.equal(await after(rollNumber(3), box("chance"), points("chance", 20)), "11666\n");
  assert.equal(await after(rollNumber(3), rest, rollNumber(2), ...keys("66623")), "? 23666\n");
  assert.equal(await after(rollNumber(3), rollNumber(1), box("sixes")), "11666 score sixes\n");
});

test("dice that lack the marked ones are refused", async () => {
  const t = await Table.open("companion");
  await t.tap(...keys("11666"), die(2), die(3), ...keys("12345"));
  assert.notEqual(t.state.problem, "");
  assert.equal(t.turns, "11666\n");
});

test("points are offered only with the rolls that can bring them", async () => {
  const t = await Table.open("companion", "rules: generala,saved-rolls=3\nplayer: Red");
  const offers = t.game.scores["large-straight"].map((offer) => [offer.points, offer.rolls]);
  assert.deepEqual(offers, [
    [0, [1, 2, 3]],
    [20, [2, 3]],
    [25, [1]],
  ]);
});
