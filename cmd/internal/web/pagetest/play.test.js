import assert from "node:assert/strict";
import test from "node:test";
import { avatarsOf, withNewPlayer } from "../page/players.js";
import { lossText, percent, roughChance, roughCost, signed } from "../page/words.js";
import { box, computer, die, keys, newGame, open, person, points, roll, Table, undo } from "./table.js";

const solo = "seed: 7\n";
const versus = "seed: 7\nplayer: Red\nplayer: Blue=tips\n";

test("Undo takes back a wrong die, and not the box before it", async () => {
  const t = await Table.open("play", solo);
  await t.tap(roll, box("chance"), roll);
  const before = t.now;
  await t.tap(die(2), undo);
  assert.deepEqual(t.now, before);
  assert.match(t.state.news, /^Took back holding the \d/);
});

test("Undo after a wrong box leaves the table as it was, even after a reload", async () => {
  let t = await Table.open("play", solo);
  await t.tap(roll, die(0), roll, die(1));
  const { record, faces, held } = t.now;
  assert.notDeepEqual(faces, [...faces].sort());
  await t.tap(box("yahtzee"));
  t = await t.reloaded();
  await t.tap(undo);
  assert.deepEqual([t.now.record, t.now.faces, t.now.held], [record, faces, held]);
  assert.equal(t.state.news, "Took back 0 in Yahtzee.");
});

test("Undo passes over the computer's turn, and goes on into an opened record", async () => {
  const t = await Table.open("play", `${versus}Red: 11346 hold 34 23445`);
  await t.tap(box("small-straight"), computer, computer, undo);
  assert.equal(t.turns, "Red: 11346 hold 34 23445\n");
  await t.tap(undo);
  assert.equal(t.turns, "Red: 11346\n");
});

test("a double tap on Roll is one roll, with a quick server or a slow one", async () => {
  const t = await Table.open("play", solo);
  t.hurry(1000, roll);
  await t.settle();
  t.hurry(150, roll);
  await t.settle();
  assert.equal(t.game.roll, 1);
  t.hurry(550, roll, roll);
  await t.settle();
  assert.equal(t.game.roll, 2);
});

test("taps made before the answers give the same game as patient ones", async () => {
  const taps = [
    roll,
    die(0),
    roll,
    box("threes"),
    roll,
    die(1),
    die(1),
    die(3),
    roll,
    box("chance"),
    undo,
    box("ones"),
  ];
  const patient = await Table.open("play", solo);
  await patient.tap(...taps);
  const hasty = await Table.open("play", solo);
  hasty.hurry(100, ...taps);
  await hasty.settle();
  assert.deepEqual(Object.keys(hasty.game.players[0].boxes), ["ones", "threes"]);
  assert.deepEqual(hasty.now, patient.now);
});

test("a tap stays with its table when the view changes", async () => {
  const t = await Table.open("play", solo);
  t.hurry(100, roll, box("chance"));
  t.send({ type: "view", name: "companion" });
  await t.settle();
  assert.equal(t.turns, "");
  assert.match(t.state.play.now.record, /score chance/);
});

test("Undo does not wait for a server that fails", async () => {
  const t = await Table.open("play", versus);
  await t.tap(roll);
  const before = t.now;
  t.hurry(1000, box("chance"));
  t.send({ type: "failure" });
  t.hurry(1000, undo);
  assert.deepEqual([t.state.asking, t.now], [null, before]);

  await t.tap(box("chance"));
  t.hurry(1000, computer);
  t.send({ type: "failure" });
  t.hurry(1000, undo);
  assert.deepEqual([t.state.asking, t.now], [null, before]);
});

test("advice that arrives late is there after Undo too", async () => {
  const t = await Table.open("play", solo);
  await t.tap(roll, die(0));
  t.send({ type: "advice", record: t.now.record, advice: { headline: "late" } });
  t.send({ type: "advice", record: "another game", advice: { headline: "stale" } });
  await t.tap(undo);
  assert.equal(t.game.advice.headline, "late");
});

test("a file that is no record leaves the game as it is", async () => {
  const t = await Table.open("play", `${solo}22244 score fh`);
  const before = t.now;
  for (const text of ["", "milk\n2 eggs\n", "\0\x01\x02PNG\0\0\0\0"]) {
    await t.tap(open(text));
    assert.match(t.state.problem, /^This is not a game record/);
    assert.equal(t.now, before);
  }
  await t.tap(open("Todo:\n"));
  assert.match(t.state.problem, /not a game record|cannot be opened/);
  assert.equal(t.now, before);
  await t.tap(open("22244 score fh\n11346 hold 55"));
  assert.match(t.state.problem, /^file.txt cannot be opened. Line 2/);
});

test("a finished game is kept when a new one starts", async () => {
  const card = "1=1,2=2,3=3,4=4,5=5,6=6,3k=0,4k=0,fh=0,ss=0,ls=0,y=0";
  let t = await Table.open("play", `${solo}card: ${card}\n12346 score chance`);
  const finished = t.now.record;
  await t.tap({ type: "again" }, roll);
  t = await t.reloaded();
  assert.deepEqual(t.state.earlier, [{ record: finished, title: "You 37 (official, finished)" }]);
  await t.tap({ type: "reopen", record: finished });
  assert.equal(t.game.outcome, "The game ends on 37.");
});

test("a record keeps the avatars, and needs format 2 only for unusual ones", async () => {
  const t = await Table.open("play");
  await t.tap(newGame([person("Red", "fox"), { name: "", strategy: "optimal", avatar: "robot" }]));
  assert.match(t.now.record, /^format: 1/);
  await t.tap(newGame([person("Red", "panda"), person("Blue", "fox")]));
  const other = await Table.open("play");
  await other.tap(open(t.now.record));
  assert.deepEqual(avatarsOf(other.game.players), ["panda", "fox"]);
});

test("added friends have names and avatars of their own", () => {
  let players = withNewPlayer(withNewPlayer([person("You", "fox")], ""), "");
  players.splice(1, 1);
  players = withNewPlayer(players, "");
  assert.equal(new Set(players.map(({ name }) => name)).size, 3);
  assert.equal(new Set(players.map(({ avatar }) => avatar)).size, 3);
});

test("figures are never rounded to a minus zero, to nothing or to certainty", () => {
  assert.deepEqual([-0.04, -0, 0.04, -0.06, 2].map(signed), ["0.0", "0.0", "0.0", "−0.1", "+2.0"]);
  assert.deepEqual(
    [lossText(0.001), roughCost({ chance: 0.048, points: 2 })],
    ["under 0.01 points", "about 5% of a win"],
  );
  assert.deepEqual([0, 1e-6, 0.999999, 1].map(percent), ["0.00%", "under 0.01%", "over 99.99%", "100.00%"]);
});

test("the coach rounds as a person would", () => {
  const losses = [0.01, 0.26, 0.97, 4.4].map((points) => roughCost({ chance: 0, points }));
  assert.deepEqual(losses, ["under 0.1 points", "about 0.3 points", "about 1 point", "about 4 points"]);
  const chances = [0, 1 / 1296, 1 / 6, 0.41, 0.5, 0.66, 0.95, 1].map(roughChance);
  assert.deepEqual(chances, ["never", "1 in 1,300", "1 in 6", "2 in 5", "1 in 2", "2 in 3", "19 in 20", "always"]);
});

test("an earlier game goes back to the table that has its kind of dice", async () => {
  for (const [home, other] of [
    ["companion", "play"],
    ["play", "companion"],
  ]) {
    const t = await Table.open(home, "22244 score fh");
    const { record } = t.now;
    await t.tap(newGame([person("Red")]));
    await t.view(other);
    const untouched = t.now;
    await t.tap({ type: "reopen", record });
    assert.deepEqual([t.state.table, t.now.record, t.state[other].now], [home, record, untouched]);
  }
});

test("a file of real dice opens in the Companion, and the game there is kept", async () => {
  const t = await Table.open("companion", "22244 score fh");
  await t.view("play");
  await t.tap(open("dice: real\n11666"));
  assert.deepEqual([t.state.table, t.turns, t.state.earlier.length], ["companion", "11666\n", 1]);
});

test("closing a dialog takes back what it has asked for, and no move", async () => {
  for (const tap of [newGame([person("Red")]), { type: "reopen", record: "11666" }, { type: "correct" }]) {
    for (const close of [
      { type: "dialog", name: "" },
      { type: "view", name: "companion" },
    ]) {
      const t = await Table.open("companion", "22244");
      t.hurry(1000, box("full-house"));
      t.send({ type: "edit", edits: [{ ones: "3" }] });
      t.send({ type: "dialog", name: "setup" });
      t.hurry(1000, tap);
      t.send(close);
      await t.settle();
      assert.equal(t.turns, "22244 score full-house\n");
    }
  }
});

test("a Yahtzee, an extra one, the upper bonus and a win are each cheered once", async () => {
  const cheers = async (record, ...taps) => {
    const t = await Table.open("companion", record);
    const effects = new Set();
    for (const tap of taps) {
      await t.tap(tap);
      effects.add(t.state.effect);
    }
    return [...effects].flatMap((effect) => effect?.cheer || []);
  };
  assert.deepEqual(await cheers("", ...keys("44444"), box("yahtzee"), undo), ["Yahtzee!"]);
  assert.deepEqual(await cheers("", box("yahtzee"), points("yahtzee", 50)), ["Yahtzee!"]);
  assert.deepEqual(await cheers("", box("yahtzee"), points("yahtzee", 0)), []);
  assert.deepEqual(await cheers("y=50", ...keys("44444"), box("fours")), ["Extra Yahtzee! +100"]);
  assert.deepEqual(await cheers("y=50", box("fours"), points("fours", 20, 100)), ["Extra Yahtzee! +100"]);
  const upper = [...keys("44412"), box("fours"), ...keys("11123"), box("ones")];
  assert.deepEqual(await cheers("6=30\n5=25", ...upper), ["Upper bonus! +35"]);
  const card = "1=1,2=2,3=3,4=4,5=5,6=6,3k=0,4k=0,fh=0,ss=0,ls=0,y=0";
  const last = `player: Red\nplayer: Blue\ncard: Red: ${card},c=9\ncard: Blue: ${card}`;
  assert.deepEqual(await cheers(last, box("chance"), points("chance", 20)), ["Blue wins with 41."]);
});
