// The end of a game: how rare the score is, and the move that mattered most.
import { Latest } from "./api.js";
import { smallDice } from "./dice.js";
import { byId, fill, html, solveBar } from "./dom.js";
import { mistakesAmong } from "./review.js";
import { roughCost, shortAction } from "./words.js";

/** @import { Game, Review } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { State } from "./state.js" */

const latest = new Latest();

/**
 * @param {Game} game
 * @returns {number} the seat of the person with the most points, or else of the winner
 */
function bestPerson({ players, winners }) {
  const [best] = players.filter(({ strategy }) => !strategy).sort((a, b) => b.total - a.total);
  return best ? players.indexOf(best) : winners[0];
}

/**
 * @param {Review} review
 * @returns {Child[]} the costliest move or, in a game without one, the best move that the dice rewarded most
 */
function keyMove({ decisions }) {
  const [worst] = mistakesAmong(decisions);
  if (worst) {
    const better = ` Better: ${shortAction(worst.better)}.`;
    const cost = `, turn ${worst.turn}: ${shortAction(worst.played)} cost ${roughCost(worst.cost)}.`;
    return [html("strong", {}, "Costliest move "), smallDice(worst.dice), cost, better];
  }
  const holds = decisions.slice(0, -1).map((move, i) => ({ ...move, gain: decisions[i + 1].luck }));
  const [best] = holds.filter(({ played, gain }) => !played.box && gain > 0).sort((a, b) => b.gain - a.gain);
  const reward =
    best &&
    ` Your best was in turn ${best.turn}: ${shortAction(best.played)} gained ${roughCost({ chance: 0, points: best.gain })}.`;
  return decisions.length > 0 ? [html("strong", {}, "No mistakes!"), reward] : [];
}

/** @param {State} state */
export function drawResult(state) {
  const { now } = state[state.table];
  const game = !state.panel && now.game?.outcome ? now.game : undefined;
  const seat = game ? (state.shown ?? bestPerson(game)) : 0;
  if (!latest.turnTo(game && `${seat} ${game.record}`) || !game) return;
  const { record, players } = game;
  const { name, total } = players[seat];
  fill(byId("final"), players.length > 1 && html("bdi", {}, name), " ", html("b", {}, String(total)));
  fill(byId("rarity"));
  fill(byId("key-move"), "Going through the game…", solveBar(0));
  // If these questions fail, the score is shown alone. The review says what is wrong.
  const clear = () => fill(byId("key-move"));
  latest.ask("chances", { record, score: total }, ({ rarity }) => fill(byId("rarity"), rarity));
  latest.ask("review", { record }, (all) => fill(byId("key-move"), ...keyMove(all[seat])), {
    refusal: clear,
    failure: clear,
  });
}
