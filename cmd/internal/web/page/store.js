// The browser's storage, which may be full or forbidden. The game goes on without it.
import { restore, savedText } from "./saved.js";

/** @import { State } from "./state.js" */

const key = "yahtzee";

/** The text in the storage, as this tab last wrote or read it. */
let known = "";
/** This tab's own text at that time. It saves only when that changes, or two tabs would take turns saving for ever. */
let own = "";
let lastSetAside = "";

/** @returns {Partial<State> | undefined} what is saved, if that is new to this tab */
export function load() {
  const before = known;
  try {
    known = localStorage.getItem(key) ?? "";
  } catch {
    return undefined;
  }
  return known && known !== before ? restore(known) : undefined;
}

/** @param {State} state which has taken in all that is saved */
export function markSaved(state) {
  own = savedText({ ...state, asking: null, waiting: [] });
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} whether it is stored
 */
export function put(name, text) {
  try {
    localStorage.setItem(name, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Saves the state, without Undo's history if there is no room for that. Saved text that could not be opened is first
 * copied to another key.
 * @param {State} state
 * @returns {boolean} whether that worked
 */
export function save(state) {
  if (state.unreadable !== lastSetAside) {
    if (!put(`${key}-set-aside-${Date.now()}`, state.unreadable)) return false;
    lastSetAside = state.unreadable;
  }
  const text = savedText(state);
  if (text === own) return true;
  const written = [text, savedText(state, false)].find((attempt) => put(key, attempt));
  if (written) [known, own] = [written, text];
  return written !== undefined;
}

/** @param {() => void} listener called when another tab has saved */
export function onChangeElsewhere(listener) {
  addEventListener("storage", (event) => {
    if (event.key === key) listener();
  });
}
