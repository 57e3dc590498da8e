// The line under the dice: what has happened, and what to do next.
import { html, tapButton } from "./dom.js";
import { coachedHold, coachedMove, enteredFaces, heldFaces, places, powers } from "./state.js";
import { allHeld } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Moment, State } from "./state.js" */

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {string}
 */
function realInstruction(now, game) {
  const missing = enteredFaces(now).filter((face) => face === 0).length;
  if (now.entered.length > 0) return `Tap in ${missing} more. Tap a wrong die to take it away.`;
  if (game.rolled)
    return `Tap in the ${missing < places.length ? `${missing} new dice` : "next five dice"}, or fill a box.`;
  if (heldFaces(now).length > 0) return `Tap in the ${missing} new dice.`;
  if (game.turn > 1 || game.players.length > 1) return "Tap in the dice, or just a box and its points.";
  return "Tap in the five dice that you rolled. New game seats the whole table, or joins a game midway.";
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {string}
 */
function instruction(state, game) {
  const { now } = state[state.table];
  const can = powers(now, game);
  if (game.outcome) return "Review shows what was luck and what was error, and Learn how your games go.";
  if (can.computer) return "";
  if (can.dice && !can.hold) return "No roll is left. Fill a box.";
  if (can.dice && !can.roll) return allHeld;
  if (state.table === "companion") return realInstruction(now, game);
  if (can.dice) return "Tap dice to hold them and roll again, or fill a box.";
  if (game.roll > 0) return "Roll the dice that are not held.";
  if (game.turn > 1 || game.players.length > 1) return "Roll the dice to start your turn.";
  return "Roll to play alone, or choose New game to add friends or the computer.";
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Child[]}
 */
export function message(state, game) {
  const table = state[state.table];
  const { dice } = powers(table.now, game);
  const best = coachedMove(table);
  const followed = coachedHold(table)?.ready;
  let lead = html("span", {}, instruction(state, game));
  if (table.coach && dice && game.advice?.provisional) lead = html("strong", {}, "Working out the best move to win…");
  if (table.coach && dice && !game.advice) lead = html("span", {}, "The coach is thinking…");
  // At a real table, what to tap in next matters more than advice that has been taken.
  const taken = followed && state.table === "companion" && heldFaces(table.now).length > 0;
  if (best && !taken) lead = html("strong", {}, game.advice?.headline);
  const cost = table.coach && table.now.cost !== "" && html("p", { id: "cost" }, table.now.cost);
  return [
    cost,
    html("p", { id: "message" }, state.news && `${state.news} `, dice && game.joker && `${game.joker} `, lead),
    best &&
      !followed &&
      tapButton({ type: "follow", option: best }, { id: "follow", "aria-label": `Do this: ${best.action}` }, "Do it"),
  ];
}
