// The text that the browser keeps between visits. Later releases must go on reading both of its formats.
import { setAside } from "./reduce.js";
import { freshMoment, freshState } from "./state.js";

/** @import { Moment, Saved, State, Table } from "./state.js" */

const format = 2;

/**
 * @param {State} state
 * @param {number} undos how many earlier moments of each table to keep
 * @returns {string}
 */
export function savedText({ play, companion, table, earlier, quick, theme }, undos) {
  /** @type {(whole: Table) => Table} */
  const trim = (whole) => ({ ...whole, past: whole.past.slice(Math.max(0, whole.past.length - undos)) });
  const saved = { format, play: trim(play), companion: trim(companion), table, earlier, quick, theme };
  return JSON.stringify(saved, (key, value) => (key === "game" ? undefined : value));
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
  const saved = found?.format === 1 && fits(found, format1) ? migrate(found) : found;
  if (!fits(saved, format2) || !["play", "companion"].includes(saved.table)) return setAside(text, "it is damaged");
  const { play, companion, table, earlier, quick, theme } = saved;
  return { play, companion, table, earlier, quick, theme };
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
const format2 = {
  play: table,
  companion: table,
  table: "",
  earlier: [{ record: "", title: "" }],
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
