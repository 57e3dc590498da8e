// The text that the browser keeps between visits. Later releases must go on reading both of its formats.
import { setAside } from "./reduce.js";
import { freshMoment, freshState } from "./state.js";

/** @import { Finished } from "./finished.js" */
/** @import { Moment, Saved, State, Table } from "./state.js" */

const format = 2;

/**
 * @param {State} state
 * @param {number} undos how many earlier moments of each table to keep
 * @returns {string}
 */
export function savedText({ play, companion, home, earlier, quick, theme, courses, learner }, undos) {
  /** @type {(whole: Table) => Table} */
  const trim = (whole) => ({ ...whole, past: whole.past.slice(Math.max(0, whole.past.length - undos)) });
  const saved = { format, play: trim(play), companion: trim(companion), table: home, earlier, quick, theme };
  return JSON.stringify({ ...saved, courses, learner }, (key, value) => (key === "game" ? undefined : value));
}

/**
 * @param {string} text
 * @returns {Partial<State>} what was saved, or else the problem with it
 */
export function restore(text) {
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    return setAside(text, "it is damaged");
  }
  if (found?.format > format) return setAside(text, `it has format ${found.format}, and this release reads ${format}`);
  const saved = { courses: [], learner: "", ...(found?.format === 1 && fits(found, format1) ? migrate(found) : found) };
  if (!fits(saved, format2) || !["play", "companion"].includes(saved.table)) return setAside(text, "it is damaged");
  const { play, companion, table, earlier, quick, theme, courses, learner } = saved;
  return { play, companion, table, home: table, earlier, quick, theme, courses, learner };
}

/**
 * @param {Finished} game
 * @returns {string}
 */
export function finishedText({ time, record, grade }) {
  return JSON.stringify({ time, record, grade });
}

/**
 * @param {string} id
 * @param {string} text
 * @returns {Finished} with a fault if the record is lost, and without its grade if only that is
 */
export function restoreFinished(id, text) {
  const damaged = { id, time: 0, record: text, fault: "the saved text is damaged" };
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    return damaged;
  }
  if (!fits(found, { time: 0, record: "" })) return damaged;
  return { id, time: found.time, record: found.record, ...(fits(found.grade, grade) && { grade: found.grade }) };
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
const table = { now: moment, past: [moment], coach: false };
const drill = { id: "", card: "", dice: [0], roll: 0 };
const habit = { habit: "", count: 0, loss: 0 };
const player = { name: "", errors: 0, whole: false, habits: [habit], mistakes: [{ ...drill, loss: 0 }] };
const grade = { rules: "", players: [player] };
const format2 = {
  play: table,
  companion: table,
  table: "",
  earlier: [{ record: "", title: "" }],
  courses: [{ learner: "", answered: 0, missed: [{ drill, due: 0 }], solved: [""] }],
  learner: "",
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
