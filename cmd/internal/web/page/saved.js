// The text that the browser keeps between visits. Later releases must go on reading both of its formats.
import { replacesGame } from "./answers.js";
import { isFromDialog, unanswered } from "./queue.js";
import { freshMoment, freshState } from "./state.js";

/** @import { Finished } from "./finished.js" */
/** @import { Asking, Moment, Queued, Saved, State, Table } from "./state.js" */

const format = 2;
/** A stored grade of another version is asked for again. The storage keeps it until the new one is there. */
const gradeVersion = 2;
const gameTables = ["play", "companion"];
/** What a text of format 2 may leave out. */
const optional = { courses: [], learner: "", sound: false, vibration: false, moves: [], picking: "" };

/**
 * @param {State} state
 * @param {boolean} [undos] whether to keep the moments that Undo goes back to
 * @returns {string}
 */
export function savedText(state, undos = true) {
  const { home, earlier, quick, sound, vibration, theme, courses, learner } = state;
  const [play, companion] = [state.play, state.companion].map((table) => pack(undos ? table : { ...table, past: [] }));
  const moves = unanswered(state).filter(
    (one) => one.table !== "practice" && !isFromDialog(one) && !replacesGame(one.tap),
  );
  const waiting = moves.length > 0 && { moves, picking: state.picking };
  const saved = { format, play, companion, table: home, earlier, quick, sound, vibration, theme, courses, learner };
  return JSON.stringify({ ...saved, ...waiting }, (key, value) => (key === "game" ? undefined : value));
}

/**
 * Saves room. A moment's record nearly always differs from the next one's only in its last line, so only that line is
 * saved, with the length of the text that they share.
 * @param {Table} table
 * @returns {object} with its past as undos
 */
function pack(table) {
  const undos = table.past.map((moment, i) => {
    const head = moment.record.slice(0, moment.record.lastIndexOf("\n", moment.record.length - 2) + 1);
    const shared = (table.past[i + 1] ?? table.now).record.startsWith(head) ? head.length : 0;
    return { ...moment, record: moment.record.slice(shared), shared };
  });
  return { ...table, past: [], undos };
}

/**
 * @param {Table & {undos: (Moment & {shared: number})[]}} packed
 * @returns {Table}
 */
function unpack({ undos, ...table }) {
  let { record } = table.now;
  const past = [...undos].reverse().map(({ shared, ...moment }) => {
    record = record.slice(0, shared) + moment.record;
    return { ...moment, record };
  });
  return { ...table, past: [...table.past, ...past.reverse()] };
}

/**
 * @param {string} text
 * @param {string} cause why it cannot be opened
 * @returns {Partial<State>}
 */
export function setAside(text, cause) {
  const problem = `The saved game cannot be opened: ${cause}. It is kept in the browser's storage as yahtzee-set-aside.`;
  return { unreadable: text, problem };
}

/**
 * @param {string} text
 * @returns {any} its value as JSON, or null if it is not JSON
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {string} text
 * @returns {Partial<State>} what was saved, or else the problem with it
 */
export function restore(text) {
  const found = parsed(text);
  if (found?.format > format) return setAside(text, `it has format ${found.format}, and this release reads ${format}`);
  const saved = { ...optional, ...(found?.format === 1 && fits(found, format1) ? migrate(found) : found) };
  for (const name of gameTables) saved[name] = { serial: 0, edits: [], undos: [], ...saved[name] };
  if (!fits(saved, format2) || ![saved, ...saved.moves].every(({ table }) => gameTables.includes(table))) {
    return setAside(text, "it is damaged");
  }
  const { table, earlier, quick, sound, vibration, theme, courses, learner, picking } = saved;
  const tables = { play: unpack(saved.play), companion: unpack(saved.companion), table, home: table };
  /** @type {(Queued | Asking)[]} */
  const moves = saved.moves;
  const asking = moves.find((move) => "request" in move) ?? null;
  const queue = { asking, waiting: moves.filter((move) => move !== asking), picking };
  return { ...tables, ...queue, earlier, quick, sound, vibration, theme, courses, learner };
}

/**
 * @param {Finished} game
 * @returns {string}
 */
export function finishedText({ time, record, grade }) {
  // Examples are left out to save room. The server can write them again.
  return JSON.stringify({ time, record, grade }, (key, value) => (key === "example" ? undefined : value));
}

/**
 * @param {string} id
 * @param {string} text
 * @returns {Finished} with a fault if the record is lost, and without its grade if that is lost or out of date
 */
export function restoreFinished(id, text) {
  const found = parsed(text);
  if (!fits(found, { time: 0, record: "" })) return { id, time: 0, record: text, fault: "the saved text is damaged" };
  const current = fits(found.grade, grade) && found.grade.version === gradeVersion;
  return { id, time: found.time, record: found.record, ...(current && { grade: found.grade }) };
}

// A sample of each format, with one entry in each list.
const format1 = {
  record: "",
  avatars: [""],
  faces: [0],
  held: [false],
  coach: false,
  quick: false,
  theme: "",
  companion: { rules: "", card: "", dice: [0], roll: 1 },
};
const moment = { ...freshMoment(), faces: [0], held: [false], entered: [0] };
const table = { now: moment, past: [moment], undos: [{ ...moment, shared: 0 }], coach: false, serial: 0, edits: [{}] };
const drill = { id: "", card: "", dice: [0], roll: 0 };
const habit = { habit: "", count: 0, loss: 0 };
const player = { name: "", errors: 0, whole: false, habits: [habit], mistakes: [{ ...drill, loss: 0 }] };
const grade = { rules: "", players: [player] };
const format2 = {
  ...optional,
  moves: [{ tap: { type: "" }, table: "", at: 0 }],
  play: table,
  companion: table,
  table: "",
  earlier: [{ record: "", title: "" }],
  courses: [{ learner: "", answered: 0, missed: [{ drill, due: 0 }], solved: [""] }],
  quick: false,
  theme: "",
};

/**
 * @param {any} value
 * @param {any} sample
 * @returns {boolean} whether the value has all that the sample has, with the same types
 */
function fits(value, sample) {
  if (value?.constructor !== sample.constructor) return false;
  if (Array.isArray(value)) return value.every((entry) => fits(entry, sample[0]));
  return typeof sample !== "object" || Object.keys(sample).every((key) => fits(value[key], sample[key]));
}

/**
 * Format 1 had one game, with its avatars beside the record, and for the Companion only a card and dice.
 * @param {typeof format1} old
 * @returns {Saved}
 */
function migrate({ record, avatars, faces, held, coach, quick, theme, companion }) {
  const fresh = freshState();
  /** @type {Moment} */
  const played = { ...freshMoment(record), faces, held, avatars };
  const real = freshMoment(companion.rules && `rules: ${companion.rules}\ndice: real\ncard: ${companion.card}\n`);
  real.entered = companion.dice;
  real.roll = companion.roll > 1 ? companion.roll : 0;
  return {
    ...fresh,
    play: { ...fresh.play, now: played, coach },
    companion: { ...fresh.companion, now: real },
    quick,
    theme,
  };
}
