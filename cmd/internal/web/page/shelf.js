// The finished games in the browser's storage. Each has a key of its own, so that two tabs never write over
// each other's games, damage costs one game at most, and a move does not write a thousand.
import { inOrder } from "./finished.js";
import { finishedText, restoreFinished } from "./saved.js";
import { put } from "./store.js";

/** @import { Finished } from "./finished.js" */

const prefix = "yahtzee-finished-";

/** @type {Map<string, Finished>} what the storage has, as far as this tab knows */
let stored = new Map();
/** @type {Finished[]} those that found no room there */
let unsaved = [];
/** @type {Finished[] | undefined} */
let lastSaved;
/** @type {Set<string>} the keys that this tab has deleted, unless their games have been finished again */
const deleted = new Set();

/** @returns {Finished[]} */
export function loadFinished() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const games = keys.map((key) => restoreFinished(key.slice(prefix.length), localStorage.getItem(key) ?? ""));
    stored = new Map(games.map((game) => [game.id, game]));
  } catch {
    // The storage is forbidden, which the first save will report.
  }
  return inOrder([...stored.values(), ...unsaved.filter(({ id }) => !stored.has(id))]);
}

/**
 * @param {Finished} game
 * @returns {boolean} whether its record is safe. A grade that finds no room can be asked for again.
 */
function write(game) {
  const key = prefix + game.id;
  const known = stored.has(game.id);
  const deletedElsewhere = known && localStorage.getItem(key) === null;
  if (!deletedElsewhere) {
    const written = put(key, finishedText(game));
    if (!written && !known) return false;
    deleted.delete(key);
  }
  stored.set(game.id, game);
  return true;
}

/**
 * Writes what has changed.
 * @param {Finished[]} games
 * @returns {number} how many are not saved
 */
export function saveFinished(games) {
  if (games === lastSaved && unsaved.length === 0) return 0;
  lastSaved = games;
  const ids = new Set(games.map(({ id }) => id));
  for (const id of [...stored.keys()].filter((id) => !ids.has(id))) {
    localStorage.removeItem(prefix + id);
    stored.delete(id);
    deleted.add(prefix + id);
  }
  const changed = games.filter((game) => stored.get(game.id) !== game);
  unsaved = [];
  for (const game of changed) {
    if (!write(game)) unsaved.push(game);
  }
  return unsaved.length;
}

/** @param {() => void} listener called when another tab has changed them, once for a burst of changes */
export function onFinishedElsewhere(listener) {
  let timer = 0;
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== null && !key.startsWith(prefix)) return;
    // A tab that has not yet heard of a deletion may write the game back with its grade. A new end has no grade.
    if (key !== null && newValue !== null && deleted.has(key)) {
      if (restoreFinished("", newValue).grade) localStorage.removeItem(key);
      else deleted.delete(key);
    }
    clearTimeout(timer);
    timer = setTimeout(listener, 100);
  });
}
