// What the browser keeps between visits. Later releases must go on reading this format.

const key = "yahtzee";
const format = 1;

/**
 * @typedef {{rules: string, card: string, dice: number[], roll: number}} RealTable
 * @typedef {object} Saved
 * @property {number} format
 * @property {string} record the game, as the engine writes it
 * @property {string[]} avatars their names, by seat
 * @property {number[]} faces the dice in the order in which they lie
 * @property {boolean[]} held by die
 * @property {boolean} coach
 * @property {boolean} quick whether the computer hurries
 * @property {string} theme "light", "dark", or "" to follow the system
 * @property {RealTable} companion
 */

/** @returns {Saved} */
function fresh() {
  return {
    format, record: "", avatars: [], faces: [], held: [], coach: false, quick: false, theme: "",
    companion: { rules: "", card: "", dice: [], roll: 1 },
  };
}

export const saved = fresh();

/** Reads what was saved. What this release cannot read is set aside, and the error says so. */
export function load() {
  const text = localStorage.getItem(key);
  if (text === null) return;
  try {
    const found = JSON.parse(text);
    if (found.format !== format) throw new Error(`it has format ${found.format}, and this release reads ${format}`);
    for (const [name, usual] of Object.entries(fresh())) {
      if (found[name]?.constructor !== usual.constructor) throw new Error(`its ${name} is damaged`);
    }
    Object.assign(saved, found);
  } catch (cause) {
    throw setAside(cause);
  }
}

/**
 * Keeps a copy of the saved game under another key, so that a new game does not destroy it.
 * @param {unknown} cause why it cannot be opened
 * @returns {Error} what to tell the player
 */
export function setAside(cause) {
  const copy = `${key}-set-aside-${Date.now()}`;
  localStorage.setItem(copy, localStorage.getItem(key) ?? "");
  const why = cause instanceof Error ? cause.message : cause;
  return new Error(`The saved game cannot be opened: ${why}. It is kept in the browser's storage as ${copy}.`);
}

export function save() {
  try {
    localStorage.setItem(key, JSON.stringify(saved));
  } catch {
    // Storage is full or forbidden. The game goes on, and can still be downloaded.
  }
}

/** @param {() => void} listener called when another tab has saved */
export function onChangeElsewhere(listener) {
  addEventListener("storage", (event) => {
    if (event.key === key) listener();
  });
}
