import assert from "node:assert/strict";
import test from "node:test";
import { box, die, keys, newGame, person, roll, Table } from "./table.js";

async function twoTabs(name, record) {
  const a = await Table.open(name, record);
  return [a, await a.reloaded()];
}

test("a move that is under way outlives whatever leaves its game as it is", async () => {
  const elsewhere = [
    (a) => a.tap(die(0)),
    (a) => a.send({ type: "coach" }),
    (a) => a.view("companion").then(() => a.tap(...keys("22244"), box("full-house"))),
  ];
  for (const act of elsewhere) {
    const [a, b] = await twoTabs("play", "seed: 7\n11666");
    b.hurry(1000, die(4), roll, box("chance"));
    await act(a);
    b.catchUp(a);
    await b.settle();
    assert.match(b.turns, /^11666 hold 6 \d{5} score chance\n$/);
    assert.deepEqual([b.state.table, b.state.problem], ["play", ""]);
  }
});

test("a move that another tab has overtaken is not played, and the page says so", async () => {
  const [a, b] = await twoTabs("play", "seed: 7\n11666");
  b.hurry(1000, box("chance"));
  await a.tap(box("sixes"));
  b.catchUp(a);
  await b.settle();
  assert.equal(b.turns, "11666 score sixes\n");
  assert.match(b.state.problem, /another tab. Check whether your last tap/);
});

test("a tab does not play the taps that another has saved as waiting", async () => {
  const [a, b] = await twoTabs("play", "seed: 7\n11666");
  a.hurry(1000, box("chance"));
  b.catchUp(a);
  assert.equal(b.state.asking, null);
});

test("edits to the cards of a game that another tab has replaced are not saved to the new one", async () => {
  const [a, b] = await twoTabs("companion", "22244 score fh");
  b.send({ type: "dialog", name: "cards" });
  b.send({ type: "edit", edits: [{ ones: "3" }] });
  await a.tap(newGame([person("Red")]));
  b.catchUp(a);
  assert.deepEqual([b.state.dialog, b.state.companion.edits], ["", []]);
  assert.match(b.state.problem, /Another tab has changed the game. The one before is under Earlier games/);
});
