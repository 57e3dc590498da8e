// The site's solver for other scripts, in a page or in node. It is loaded by the first question.
import { download, start } from "./program.js";

/** @import { Program } from "./program.js" */

/**
 * @typedef {object} Question a line of `yahtzee advise --batch`
 * @property {string | number | number[]} [dice] as in "11346"
 * @property {number} [roll] counted from 1
 * @property {string} [card] as in "ones=3,chance=22"
 * @property {Record<string, number | null>} [boxes] in place of card
 * @property {string} [rules] as in "yatzy"
 * @property {number} [target] a final score to play for
 * @property {string[]} [vs] the cards to beat
 * @property {boolean} [exact]
 * @property {string[]} [obey] rules of thumb
 *
 * @typedef {{rules: string, card: string, goal: "score" | "target" | "win", exact?: boolean}} Answer
 * @typedef {{move: string, value: number, loss: number, points?: number, expected?: number}} Move
 * @typedef {{signal?: AbortSignal}} Options
 */

/**
 * Values every legal move, the best first. Bad input rejects with an Error that names the cause.
 * @param {Question} question
 * @param {Options} [options]
 * @returns {Promise<Answer & {dice: string, roll: number, moves: Move[]}>}
 */
export async function advise(question, options) {
  const { dice } = checked(question);
  if (dice === undefined || dice === null) throw new TypeError('"dice" is missing: for a card alone, use solve');
  return ask(question, options);
}

/**
 * Values the card before its next roll, so the question's dice and roll make no difference.
 * @param {Question} [question]
 * @param {Options} [options]
 * @returns {Promise<Answer & {value: number, price?: number}>}
 */
export async function solve(question = {}, options) {
  return ask({ ...checked(question), dice: undefined, roll: 0 }, options);
}

/** @param {Question} question */
function checked(question) {
  if (Object.prototype.toString.call(question) === "[object Object]") return question;
  throw new TypeError('a question is an object, as in { dice: "11346", roll: 2, card: "ones=3" }');
}

/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: unknown) => void}>} */
const unanswered = new Map();
let lastId = 0;

/** After a failure, the next question tries again. @type {Promise<Program> | undefined} */
let running;

async function load() {
  try {
    const program = await start(await download(), {
      answer: (id, text) => unanswered.get(id)?.resolve(JSON.parse(text)),
      refuse: (id, text) => unanswered.get(id)?.reject(new Error(text)),
    });
    program.ended.then(stopped, stopped);
    return program;
  } catch (cause) {
    running = undefined;
    throw new Error("the solver did not load: yahtzee.js needs the folder v-… of its site beside it", { cause });
  }
}

function stopped() {
  running = undefined;
  for (const { reject } of unanswered.values()) reject(new Error("the solver stopped, perhaps for lack of memory"));
}

/**
 * JSON would write NaN as null, which passes for a key that was left out.
 * @type {(key: string, value: unknown) => unknown}
 */
const keepBadNumbers = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);

/**
 * @param {Question} question
 * @param {Options} options
 */
async function ask(question, { signal } = {}) {
  const line = JSON.stringify(question, keepBadNumbers);
  const program = await (running ??= load());
  signal?.throwIfAborted();
  const id = ++lastId;
  const drop = () => {
    unanswered.get(id)?.reject(signal?.reason);
    program.drop(id);
  };
  signal?.addEventListener("abort", drop);
  try {
    return await new Promise((resolve, reject) => {
      unanswered.set(id, { resolve, reject });
      program.ask(id, "batch", line);
    });
  } finally {
    unanswered.delete(id);
    signal?.removeEventListener("abort", drop);
  }
}
