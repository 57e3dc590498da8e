// What the board says and offers in practice.
import { html, tapButton } from "./dom.js";
import { whyButton } from "./message.js";
import { heldFaces, powers } from "./state.js";
import { allDice, allHeld, isMistake, roughCost, shortAction } from "./words.js";

/** @import { Game, Verdict } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Moment, State } from "./state.js" */

const sources = { own: "From your games", missed: "Missed before", instructive: "A tricky one" };

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {string}
 */
export function practiceStatus({ deal }, { verdict }) {
  if (!verdict) return sources[deal?.source ?? "instructive"];
  if (!isMistake(verdict.cost)) return "Right!";
  return verdict.right ? "Close enough" : `Costs ${roughCost(verdict.cost)}`;
}

/**
 * @param {Verdict} verdict
 * @returns {Child[]}
 */
function explanation({ better, cost, right }) {
  const lead = `${isMistake(cost) ? "Better" : "Best"}: ${shortAction(better)}.`;
  return [html("strong", {}, lead), !right && " This one will come back."];
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Child[]}
 */
export function practiceMessage({ practice, news, why }, game) {
  const more = Boolean(game.verdict || game.joker) && whyButton(why);
  if (game.verdict) return [html("p", { id: "message" }, ...explanation(game.verdict)), more];
  const can = powers(practice.now, game);
  const aim = game.players.length > 1 ? "to win" : "for points";
  let task = `What is best ${aim}? Hold dice and roll, or fill a box.`;
  if (!can.roll) task = allHeld(game);
  if (!can.hold) task = `No roll is left. Which box is best ${aim}?`;
  return [html("p", { id: "message" }, news && `${news} `, task), more];
}

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {HTMLElement[]}
 */
export function practiceControls(now, game) {
  const stop = html("a", { id: "stop", class: "side", href: "#learn" }, "Stop");
  if (game.verdict) return [stop, tapButton({ type: "deal" }, { id: "next", class: "roll" }, "Next position")];
  const can = powers(now, game);
  const attributes = { id: "roll", class: "roll", "aria-disabled": !can.roll, "aria-keyshortcuts": "R" };
  const label = heldFaces(now).length > 0 ? "Roll the rest" : `Roll ${allDice(game)}`;
  return [stop, tapButton({ type: "roll" }, attributes, can.hold ? label : "No roll is left")];
}
