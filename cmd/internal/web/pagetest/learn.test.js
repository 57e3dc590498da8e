import assert from "node:assert/strict";
import test from "node:test";
import { courseOf, untried } from "../page/drills.js";
import { filesOf, learnerOf, learnersOf } from "../page/finished.js";
import { finishedText, restore, restoreFinished, savedText } from "../page/saved.js";
import { coachedHold, freshState, locate } from "../page/state.js";
import { box, die, open, points, roll, Table, undo } from "./table.js";

const deal = { type: "deal" };

/** A record in which each of these turns fills every box but Chance, and all but the last fill that too. */
function lastMove(...starts) {
  const turns = "fh 1 2 3 4 5 6 3k 4k ss ls y c".split(" ").flatMap((name) => starts.map((s) => `${s} score ${name}`));
  return turns.join("\n").replace(/ score c$/, "");
}

async function finish(t, record) {
  await t.tap(open(record), box("chance"));
  await t.grade();
}

/** Makes a move in practice, with the taps that a player would use. */
async function answer(t, move) {
  if (move.box) return t.tap(box(move.box));
  const wanted = locate(t.now.faces, move.held);
  await t.tap(...wanted.flatMap((held, place) => (held ? [die(place)] : [])), roll);
}

async function answerAs(t, rank) {
  await t.coach();
  await answer(t, t.game.advice.options.at(rank));
  return t.game.verdict;
}

test("a finished game is kept once, through Undo, a reload, Play again and Open", async () => {
  let t = await Table.open("play", lastMove("11666"));
  assert.deepEqual(t.state.finished, []);
  await t.tap(box("chance"));
  const first = t.now.record;
  await t.tap(undo);
  assert.deepEqual(t.state.finished, []);
  assert.match(t.state.news, /counts under Learn again/);

  await t.tap(roll, box("chance"));
  t = await t.reloaded();
  await t.tap(undo, box("chance"), { type: "again" }, undo);
  const { record } = t.now;
  assert.notEqual(record, first);
  await t.tap(open(`date: 2024-02-29\n${record}`), undo, open(first), undo);
  assert.deepEqual(
    t.state.finished.map((game) => game.record),
    [record],
  );

  t.send({ type: "forget" });
  assert.deepEqual((await t.reloaded()).state.finished, []);
});

test("corrected cards replace the kept game, and Undo brings it back", async () => {
  const t = await Table.open("companion", lastMove("11666").replace(/11666$/, ""));
  await t.tap(box("chance"), points("chance", 20));
  const kept = t.state.finished;
  await t.correct({ chance: "21" });
  assert.equal(t.state.finished.length, 1);
  assert.match(t.state.finished[0].record, /chance=21/);
  await t.tap(undo);
  assert.deepEqual(t.state.finished, kept);
  await t.correct({ chance: "" });
  assert.deepEqual(t.state.finished, []);
  await t.tap(undo);
  assert.deepEqual(t.state.finished, kept);
});

test("a game that an earlier release saved as finished is kept", async () => {
  const t = await Table.open("play", `${lastMove("11666")} score chance`);
  assert.equal(t.state.finished.length, 1);
});

test("people and rules are kept apart, and computers left out", async () => {
  const t = await Table.open("play");
  await finish(
    t,
    `player: Hard=optimal\nplayer: Red\nplayer: Blue\n${lastMove("Hard: 11666", "Red: 11666", "Blue: 12346")}`,
  );
  await finish(t, `player: RED\n${lastMove("22666")}`);
  await finish(t, `player: Red\n${lastMove("? 33666")}`);
  await finish(t, `rules: kniffel\nplayer: Red\n${lastMove("11666")}`);
  const all = learnersOf(t.state);
  assert.deepEqual(
    all.map((learner) => [learner.key, learner.games.length, learner.errors.length]),
    [
      ["red=kniffel", 1, 1],
      ["red=official", 3, 2],
      ["blue=official", 1, 1],
    ],
  );
  const lost = all[1].habits.reduce((sum, { loss }) => sum + loss, 0);
  assert.ok(Math.abs(all[1].games.reduce((rest, { errors }) => rest - errors, lost)) < 0.01);
});

test("practice deals the costliest own mistake, and a missed one until it is right", async () => {
  let t = await Table.open("play");
  await finish(t, lastMove("11666"));
  const { mistakes } = learnerOf(t.state).games[0];
  const game = t.now.record;
  await t.view("practice");
  assert.equal(t.game.drill.id, mistakes[0].id);
  assert.equal(coachedHold(t.state.practice), undefined);

  const dealt = [];
  for (const rank of [-1, 0, 0, -1, 0, 0, 0, 0, 0, 0]) {
    dealt.push(t.game.drill.id === mistakes[0].id ? `worst ${t.now.deal.source}` : t.now.deal.source);
    const verdict = await answerAs(t, rank);
    assert.equal(verdict.right, rank === 0);
    assert.match(verdict.reason, /points? better than/);
    t = await t.reloaded();
  }
  const [fresh, back] = ["instructive", "worst missed"];
  assert.deepEqual(dealt, ["worst own", "own", "own", back, fresh, fresh, back, fresh, fresh, fresh]);
  await t.view("play");
  assert.equal(t.now.record, game);
});

test("a mistake that was put right comes back once it is made again", async () => {
  const t = await Table.open("play");
  await finish(t, lastMove("11666"));
  await t.view("practice");
  const { id } = t.game.drill;
  await answerAs(t, 0);
  await t.view("play");
  await finish(t, lastMove("11666").replace(/11666$/, "12666"));
  await t.view("practice");
  assert.equal(t.game.drill.id, id);
});

test("a newcomer practises under the rules at hand, and taps before an answer skip nothing", async () => {
  const t = await Table.open("companion", "rules: yatzy");
  await t.view("practice");
  assert.deepEqual([t.game.rules.name, t.now.deal.source], ["yatzy", "instructive"]);
  const move = box(Object.keys(t.game.offers)[0]);
  t.hurry(1000, move, deal, die(0));
  await t.settle();
  assert.ok(t.game.verdict);
  t.hurry(100, deal, roll, move);
  await t.settle();
  assert.equal(t.game.verdict, null);
  assert.equal(courseOf(t.state, "you=yatzy").answered, 1);
});

test("a stored position that cannot be dealt is reported once", async () => {
  const missed = [{ drill: { id: "x", card: "nonsense", dice: [1], roll: 1 }, due: 0 }];
  const t = await Table.open("practice", "", {
    courses: [{ learner: "you=official", answered: 0, missed, solved: [] }],
  });
  assert.match(t.state.problem, /nonsense/);
  await t.view("practice");
  assert.equal(t.now.deal.source, "instructive");
});

test("a damaged game keeps its text, and a damaged grade only its record", async () => {
  const t = await Table.open("play");
  await finish(t, lastMove("11666"));
  const [game] = t.state.finished;
  const text = finishedText(game);
  const restored = restoreFinished(game.id, text);
  assert.deepEqual([restored.record, restored.time], [game.record, game.time]);
  const { habits, games } = learnerOf(t.state);
  t.send({ type: "set", to: { finished: [restored] } });
  await t.group();
  assert.deepEqual([learnerOf(t.state).habits, learnerOf(t.state).games[0].mistakes], [habits, games[0].mistakes]);
  assert.deepEqual(Object.keys(restoreFinished(game.id, text.replace('"habits"', '"x"'))), ["id", "time", "record"]);
  for (const damaged of [text.slice(0, 99), "null", "[]", '{"time":"x","record":""}']) {
    const files = filesOf([restoreFinished("x", damaged)]);
    assert.deepEqual(files, [{ name: "yahtzee-games/unreadable/0001.txt", text: damaged }]);
  }
});

test("a saved game from before there was practice opens", () => {
  const saved = { ...JSON.parse(savedText(freshState())), courses: undefined, learner: undefined, quick: true };
  const { quick, courses } = restore(JSON.stringify(saved));
  assert.deepEqual([quick, courses], [true, []]);
});

test("a mistake that was put right stays so when the last box is undone and filled again", async () => {
  const t = await Table.open("play");
  await finish(t, `seed: 1\n${lastMove("11666")}`);
  const left = () => untried(learnerOf(t.state), courseOf(t.state, "you=official")).map(({ id }) => id);
  await t.view("practice");
  await answerAs(t, 0);
  const before = left();
  assert.equal(before.length, 2);
  await t.view("play");
  for (const taps of [[box("chance")], [roll, box("chance")]]) {
    await t.tap(undo, ...taps);
    await t.grade();
    assert.deepEqual(left(), before);
  }
});

test("a position that was missed before the player had a name comes back", async () => {
  const t = await Table.open("practice");
  const { id } = t.game.drill;
  await answerAs(t, -1);
  await t.view("play");
  await finish(t, `player: Red\n${lastMove("11666")}`);
  await t.view("practice");
  for (let i = 0; i < 2; i++) {
    await answerAs(t, 0);
    await t.tap(deal);
  }
  assert.deepEqual([t.game.drill.id, t.now.deal.learner, t.state.courses.length], [id, "red=official", 1]);
});

test("a game that is put aside and comes back leaves no copy to finish again", async () => {
  for (const way of ["reopen", "undo", "open"]) {
    const t = await Table.open("play", lastMove("11666"));
    const { record } = t.now;
    await t.tap(open("seed: 2"));
    await t.tap({ reopen: { type: "reopen", record }, undo, open: open(record) }[way], box("chance"));
    assert.deepEqual([t.state.earlier, t.state.finished.length], [[], 1]);
  }
});
