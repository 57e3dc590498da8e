// The browser's storage, which may be full or forbidden. The game goes on without it.
import { restore, savedText } from "./saved.js";

/** @import { State } from "./state.js" */

const key = "yahtzee";
const savedUndos = 40;

/** What this tab last wrote or read. Writing it again would only wake the other tabs. */
let known = "";
let lastSetAside = "";

/** @returns {Partial<State>} */
export function load() {
  try {
    known = localStorage.getItem(key) ?? "";
  } catch {
    return {};
  }
  return known ? restore(known) : {};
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
 * Saves the state, if need be without what Undo could go back to. What could not be opened is first copied.
 * @param {State} state
 * @returns {boolean} whether that worked
 */
export function save(state) {
  if (state.unreadable !== lastSetAside) {
    if (!put(`${key}-set-aside-${Date.now()}`, state.unreadable)) return false;
    lastSetAside = state.unreadable;
  }
  const text = savedText(state, savedUndos);
  if (text === known) return true;
  const saved = put(key, text) || put(key, savedText(state, 0));
  if (saved) known = text;
  return saved;
}

/** @param {() => void} listener called when another tab has saved */
export function onChangeElsewhere(listener) {
  addEventListener("storage", (event) => {
    if (event.key === key) listener();
  });
}
