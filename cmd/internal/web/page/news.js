// What the page says of a move, and which moves get a cheer. Nothing here touches the browser.
import { replacesGame, scoreBetween } from "./answers.js";

/** @import { Game } from "./api.js" */
/** @import { Passing, Queued } from "./state.js" */

/** @typedef {{kind: "roll" | "entry", cheer: string}} Effect what is to be seen, heard and felt of a move */

/**
 * @param {Game} game
 * @returns {boolean}
 */
function isYahtzee({ rolled, dice }) {
  return rolled && new Set(dice).size === 1;
}

/**
 * @param {Game} game
 * @returns {string} such as "Yahtzee!" or "Generala!"
 */
function yahtzeeCheer({ rules }) {
  return `${rules.boxes.find(({ name }) => name === "yahtzee")?.title ?? "Yahtzee"}!`;
}

/**
 * @param {Game} game
 * @returns {string} for the dice that have just been rolled
 */
function rollCheer(game) {
  if (!isYahtzee(game) || game.players[game.seat].strategy) return "";
  const bonus = Math.max(...Object.values(game.offers).map(({ bonus }) => bonus));
  return bonus > 0 ? `Extra Yahtzee! +${bonus}` : yahtzeeCheer(game);
}

/**
 * @param {Game} before
 * @param {Game} game
 * @returns {string} for the box that has just been filled
 */
function scoreCheer(before, game) {
  const won = game.players.length > 1 && game.winners.some((seat) => !game.players[seat].strategy);
  if (won) return game.outcome;
  const [was, is] = [before, game].map(({ players }) => players[before.seat]);
  if (is.strategy) return "";
  if (is.upperBonus > was.upperBonus) return `Upper bonus! +${is.upperBonus}`;
  // A Yahtzee that was rolled or tapped in has had its cheer.
  if (isYahtzee(before)) return "";
  if (is.yahtzeeBonus > was.yahtzeeBonus) return `Extra Yahtzee! +${is.yahtzeeBonus - was.yahtzeeBonus}`;
  return is.boxes.yahtzee > (was.boxes.yahtzee ?? 0) ? yahtzeeCheer(game) : "";
}

/**
 * @param {Game | undefined} before
 * @param {Queued} asked
 * @param {Game} game
 * @returns {Partial<Passing>}
 */
export function newsOf(before, { tap, table }, game) {
  if (!before || replacesGame(tap) || ["correct", "rest"].includes(tap.type)) return {};
  if (tap.type === "undo") return { news: "Took back the last move." };
  if (game.rolled) return { effect: { kind: tap.type === "entered" ? "entry" : "roll", cheer: rollCheer(game) } };
  const { name } = before.players[before.seat];
  const scored = scoreBetween(before, game);
  if (!scored) return game.played ? { news: `${name} chose to ${game.played.action}.` } : {};
  const earned = game.players[before.seat].upperBonus > before.players[before.seat].upperBonus;
  const news = `${name} scored ${scored.text}${game.offhand ? ", by rule of thumb" : ""}${earned ? ", and earned the upper bonus" : ""}.`;
  // At a real table the next player's card must be at hand, for the two taps of their turn.
  const stays = game.players.length === 1 || (table === "play" && !game.outcome);
  const effect = /** @type {Effect} */ ({ kind: "entry", cheer: scoreCheer(before, game) });
  return { news, effect, ...(stays && { shown: before.seat, latest: scored.box }) };
}
