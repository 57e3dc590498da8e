// The line under the dice: what has happened, and what to do next.
import { smallDice } from "./dice.js";
import { eventButton, html, solveBar, tapButton } from "./dom.js";
import { coachedHold, coachedMove, isEntering, powers, restOfRoll } from "./state.js";
import { followTap } from "./taps.js";
import { allDice, allHeld, capital, prospectOf, shortAction } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Moment, State, Table } from "./state.js" */

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {string}
 */
function realInstruction(now, game) {
  const missing = game.rules.dice - now.entered.length;
  const all = allDice(game);
  if (now.entered.length > 0) return `Tap in ${missing} more, held dice too. Tap a wrong die to take it away.`;
  if (now.roll > 0) return `Tap in ${all} dice of roll ${now.roll}.`;
  if (game.rolled) return `Tap in ${all} dice of the next roll, or fill a box.`;
  if (game.roll > 0) return `Tap in ${all} dice, held ones too.`;
  if (game.turn > 1 || game.players.length > 1) return "Tap in the dice, or just a box and its points.";
  return "Tap in the dice that you rolled. New game seats the whole table, or joins a game midway.";
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {string}
 */
function instruction(state, game) {
  const { now } = state[state.table];
  const can = powers(now, game);
  if (!can.person) return "";
  if (can.dice && game.joker) return game.joker;
  if (can.dice && !can.hold) return "No roll is left. Fill a box.";
  if (can.dice && !can.roll) return allHeld(game);
  if (state.table === "companion") return realInstruction(now, game);
  if (can.dice && game.roll >= game.rules.rolls) return "Fill a box, or hold dice and spend a spare roll.";
  if (can.dice) return "Tap dice to hold them and roll again, or fill a box.";
  if (game.roll > 0) return "Roll the dice that are not held.";
  if (game.turn > 1 || game.players.length > 1) return "Roll the dice to start your turn.";
  return "Roll to play alone, or choose New game to add friends or the computer.";
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Child} the coach's move, or else what to do next
 */
function lead(state, game) {
  const table = state[state.table];
  const best = coachedMove(table);
  if (table.coach && powers(table.now, game).dice && !best) {
    if (game.adviceFrom)
      return `This game is too large to solve here, so advice comes from turn ${game.adviceFrom} on.`;
    if (!state.solving) return game.advice ? "Working out the best move to win…" : "The coach is thinking…";
    const text = game.advice
      ? `For points, ${shortAction(game.advice.options[0])}. The best move to win follows…`
      : "The coach is solving this game. You can play on.";
    return html("span", {}, text, solveBar(state.solving));
  }
  if (!best || !game.advice) return instruction(state, game);
  const { winFrom } = game.advice;
  const caveat = winFrom && `For points, and to win from turn ${winFrom}.`;
  if (state.table === "play")
    return html("strong", {}, `${capital(best.action)}. ${caveat || `${capital(prospectOf(game.advice))}.`}`);
  // The roll's number confirms that the new dice were entered, even if the advice stays the same.
  const next = caveat || (best.box ? "" : `Then tap in ${allDice(game)}.`);
  return html("strong", {}, `Roll ${game.roll}: ${best.action}. ${next}`);
}

/**
 * @param {Table} table
 * @param {Game} game
 * @returns {Child} a button that saves some taps
 */
function shortcut(table, game) {
  const rest = restOfRoll(table);
  if (rest.length > 0) return tapButton({ type: "rest" }, { id: "rest" }, "Add", smallDice(rest));
  if (isEntering(table.now)) {
    return game.rolled && table.now.entered.length === 0 && tapButton({ type: "rest" }, { id: "rest" }, "Same dice");
  }
  const best = coachedMove(table);
  if (!best || coachedHold(table)?.ready) return false;
  return tapButton(followTap(best), { id: "follow", "aria-label": `Do this: ${best.action}` }, "Do it");
}

/**
 * @param {boolean} open
 * @returns {HTMLElement} the button that puts the coach's panel in place of the card, on a small screen
 */
export function whyButton(open) {
  const attributes = { id: "why", "aria-expanded": open, "aria-controls": "coach" };
  return eventButton({ type: "set", to: { why: !open } }, attributes, open ? "Card" : "Why?");
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Child[]}
 */
export function message(state, game) {
  const table = state[state.table];
  const can = powers(table.now, game);
  const joker = can.dice && game.joker;
  const cost = table.coach && table.now.cost !== "" && html("p", { id: "cost" }, table.now.cost);
  const explained = !isEntering(table.now) && (joker || (table.coach && (can.person || table.now.slip)));
  return [
    cost,
    html("p", { id: "message" }, state.news && `${state.news} `, lead(state, game)),
    shortcut(table, game),
    explained ? whyButton(state.why) : false,
  ];
}
