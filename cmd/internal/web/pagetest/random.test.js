import assert from "node:assert/strict";
import test from "node:test";
import { heldFaces, powers } from "../page/state.js";
import { box, computer, die, points, rest, roll, Table, undo } from "./table.js";

function seeded(seed) {
  return (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
}

/** Any tap that the table on show has a button for. */
function anyTap({ state, game, now }, pick) {
  if (powers(now, game).computer) return pick([...Array(19).fill(computer), undo]);
  const rolls = Array.from({ length: game.rolls }, (_, i) => i + 1);
  if (state.picked)
    return pick([{ type: "points", box: state.picking, ...state.picked, roll: pick(state.picked.rolls) }, undo]);
  if (state.picking) {
    const offer = pick(game.scores[state.picking]);
    return pick([points(state.picking, offer.points, offer.bonus), undo]);
  }
  const taps = [die(pick([0, 1, 2, 3, 4, 5])), box(pick(game.rules.order)), pick([undo, die(0), { type: "again" }])];
  if (game.rolled) taps.push(box(pick(Object.keys(game.offers))));
  if (game.advice) taps.push({ type: "follow", option: pick(game.advice.options) });
  if (state.table === "play") return pick([...taps, roll, roll]);
  const key = { type: "key", face: pick([1, 2, 3, 4, 5, 6, 6, 6, 6, 6, 6, 6]) };
  const number = pick([
    { type: "roll-number", roll: pick(rolls) },
    { type: "roll-step", by: pick([-1, 1]) },
  ]);
  return pick([...taps, number, rest, ...Array(8).fill(key)]);
}

const withoutGame = (moment) => ({ ...moment, game: undefined });

for (const name of ["play", "companion"]) {
  for (const rules of ["official", "kniffel,rolls=4,order=forced", "yacht,rolls=1", "generala,dice=6,saved-rolls=3"]) {
    test(`random taps in ${name} under ${rules} keep the table and the record as one`, async () => {
      const pick = seeded(7);
      const t = await Table.open(name, `rules: ${rules}\nseed: 1\nplayer: Red\nplayer: Blue=greedy\nplayer: Green`);
      for (let i = 0; i < 500; i++) {
        const { past } = t.state[name];
        const before = t.now;
        await t.tap(anyTap(t, pick));

        // Random dice need not have those that were held.
        assert.match(t.state.problem, name === "play" ? /^$/ : /^$|lacks the held dice/);
        const lying = t.game.rolled ? [...t.now.faces] : heldFaces(t.now);
        assert.deepEqual(lying.sort(), t.game.dice);
        if (t.state[name].past.at(-1) !== past.at(-1) && t.state[name].past.at(-1) === before) {
          const done = t.state;
          await t.tap(undo);
          assert.deepEqual(withoutGame(t.now), withoutGame(before));
          t.state = done;
        }
      }
      assert.ok(t.game.turn > 3 || t.state.earlier.length > 0, "the game got nowhere");
    });
  }
}
