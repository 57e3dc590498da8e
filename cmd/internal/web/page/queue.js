// Which taps join the queue, and what goes before them. Nothing here touches the browser.
import { powers } from "./state.js";

/** @import { Queued, State, Tap } from "./state.js" */

export const doubleTapTime = 400; // milliseconds

/**
 * @param {Tap} tap
 * @returns {boolean} whether the page makes it by itself
 */
export function isAutomatic({ type }) {
  return ["look", "entered", "computer"].includes(type);
}

/**
 * The same tap counts only once if it is repeated quickly, or before its answer has arrived.
 * @param {State} state
 * @param {Queued} queued
 * @returns {boolean}
 */
export function isDouble({ lastTap, asking, waiting }, { tap, table, at }) {
  if (!lastTap || ["die", "key", "roll-step", "undo"].includes(tap.type)) return false;
  const same = lastTap.table === table && JSON.stringify(lastTap.tap) === JSON.stringify(tap);
  const unanswered = asking?.tap === lastTap.tap || waiting.includes(lastTap);
  return same && (unanswered || at - lastTap.at < doubleTapTime);
}

/**
 * @param {State} state
 * @returns {Queued[]} the taps that the player has made and that still wait for an answer, in their order
 */
export function unanswered({ asking, waiting }) {
  return [...(asking ? [asking] : []), ...waiting].filter(({ tap }) => !isAutomatic(tap));
}

/**
 * @param {Queued} queued
 * @returns {boolean} whether it is a dialog's tap, which counts only while the dialog stays open
 */
export function isFromDialog({ tap }) {
  return ["new", "reopen", "correct"].includes(tap.type);
}

/**
 * @param {State} state
 * @param {(queued: Queued) => boolean} unwanted
 * @returns {State}
 */
export function withoutTaps(state, unwanted) {
  const dropped = state.asking && unwanted(state.asking) && { asking: null, failing: false };
  return { ...state, ...dropped, waiting: state.waiting.filter((queued) => !unwanted(queued)) };
}

/**
 * Under Practice, each answer brings other buttons or dice. A tap made before it arrives was not meant for those.
 * @param {State} state
 * @param {Queued} queued
 * @returns {boolean}
 */
export function isBlind({ asking }, { tap, table }) {
  return table === "practice" && tap.type !== "undo" && asking !== null;
}

/**
 * @param {State} state
 * @returns {Queued | undefined} what must be asked before any further tap can be understood
 */
export function prerequisiteOf(state) {
  const next = state.waiting[0]?.table ?? state.table;
  const table = next === "practice" ? state.home : next; // Practice needs that table's rules for a new player.
  const { now } = state[table];
  if (!now.game) return { tap: { type: "look" }, table, at: 0 };
  const complete = now.entered.length === now.game.rules.dice;
  return complete && powers(now, now.game).person ? { tap: { type: "entered" }, table, at: 0 } : undefined;
}
