// Changing the game at a table. A game is either at a table or among the earlier ones, and never in both places,
// so no stale copy of it can be finished a second time. Nothing here touches the browser.

/** @import { Game } from "./api.js" */
/** @import { GameTable, Moment, State, TableName } from "./state.js" */

const mostEarlierGames = 20;

/**
 * @param {Game} game
 * @returns {GameTable} the table that has its kind of dice
 */
export function homeOf({ record }) {
  return /^dice: real$/m.test(record) ? "companion" : "play";
}

/**
 * @param {State} state
 * @param {TableName} name
 * @param {Moment} now of the game that comes to the table
 * @param {Moment[]} past
 * @returns {State} with the game that leaves among the earlier ones, if anything was scored in it
 */
export function withGame(state, name, now, past) {
  const { record, game } = state[name].now;
  const earlier = state.earlier.filter((other) => other.record !== record && other.record !== now.record);
  const table = { ...state[name], now, past, serial: state[name].serial + 1, edits: [] };
  const next = { ...state, [name]: table, earlier };
  if (!game?.players.some(({ boxes }) => Object.keys(boxes).length > 0)) return next;
  const totals = game.players.map(({ name, total }) => `${name} ${total}`).join(", ");
  const title = `${totals} (${game.rules.game}, ${game.outcome ? "finished" : `turn ${game.turn}`})`;
  const news = "The game before is in the menu, under Earlier games.";
  return { ...next, earlier: [{ record, title }, ...earlier].slice(0, mostEarlierGames), news };
}
