// Taking in what another tab has saved. Nothing here touches the browser.
import { unanswered, withoutTaps } from "./queue.js";
import { cleared } from "./state.js";

/** @import { GameTable, State, Table } from "./state.js" */

/**
 * @param {State} state
 * @param {Partial<State>} saved
 * @returns {State} in which what is on show, and the taps that are under way, are still this tab's own
 */
export function caughtUp(state, saved) {
  const { table, home, asking, waiting, picking } = state;
  const next = { ...state, ...saved, table, home, asking, waiting, picking };
  return merged(merged(next, "play", state.play), "companion", state.companion);
}

/**
 * @param {State} state with the other tab's table
 * @param {GameTable} name
 * @param {Table} own
 * @returns {State}
 */
function merged(state, name, own) {
  const theirs = state[name];
  if (theirs.now.record === own.now.record) {
    // An answer that is on its way is for the dice as they were held here.
    const now = state.asking?.table === name ? own.now : { ...theirs.now, game: own.now.game };
    return { ...state, [name]: { ...theirs, now } };
  }
  const next = withoutTaps(state, ({ table }) => table === name);
  const lost = unanswered(next).length < unanswered(state).length && " Check whether your last tap here was played.";
  const onShow = name === state.table && own.now.record !== "";
  if (onShow && theirs.serial !== own.serial) {
    const kept = state.earlier.some(({ record }) => record === own.now.record);
    const problem = `Another tab has changed the game.${kept ? " The one before is under Earlier games." : ""}`;
    return { ...next, ...cleared, problem, dialog: state.dialog === "cards" ? "" : state.dialog };
  }
  const news = "This game went on in another tab.";
  return { ...next, ...(onShow && { ...cleared, news }), ...(lost && { problem: news + lost }) };
}
