// Which taps join the queue, and what goes before them. Nothing here touches the browser.
import { enteredFaces, powers } from "./state.js";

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
 * A move that is tapped again at once, or before its answer is there to see, is meant once.
 * @param {State} state
 * @param {Queued} queued
 * @returns {boolean}
 */
export function isDouble({ lastTap, asking, waiting }, { tap, table, at }) {
  if (!lastTap || ["die", "key", "undo"].includes(tap.type)) return false;
  const same = lastTap.table === table && JSON.stringify(lastTap.tap) === JSON.stringify(tap);
  const unanswered = asking?.tap === lastTap.tap || waiting.includes(lastTap);
  return same && (unanswered || at - lastTap.at < doubleTapTime);
}

/**
 * In practice each answer brings other buttons or dice, and a tap that comes before they are seen is not meant for them.
 * @param {State} state
 * @param {Queued} queued
 * @returns {boolean}
 */
export function isBlind({ lastTap, asking }, { tap, table, at }) {
  if (table !== "practice" || tap.type === "undo") return false;
  if (asking) return true;
  return tap.type !== "die" && lastTap !== null && lastTap.tap.type !== "die" && at - lastTap.at < doubleTapTime;
}

/**
 * @param {State} state
 * @returns {Queued | undefined} what must be asked before any further tap can be understood
 */
export function prerequisiteOf(state) {
  const next = state.waiting[0]?.table ?? state.table;
  const table = next === "practice" ? state.home : next; // whose rules a newcomer practises
  const { now } = state[table];
  if (!now.game) return { tap: { type: "look" }, table, at: 0 };
  const complete = now.entered.length > 0 && !enteredFaces(now).includes(0);
  return complete && powers(now, now.game).person ? { tap: { type: "entered" }, table, at: 0 } : undefined;
}
