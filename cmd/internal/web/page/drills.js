// Practice: which position comes next, and what an answer changes. Nothing here touches the browser.
import { isGrouped, learnerKey, learnerOf, learnersOf } from "./finished.js";
import { freshMoment, powers } from "./state.js";
import { holdOf, toggleHold, whyNot } from "./taps.js";

/** @import { Drill, Game } from "./api.js" */
/** @import { Learner } from "./finished.js" */
/** @import { State, Tap } from "./state.js" */
/** @import { Meaning } from "./taps.js" */

/**
 * What one learner has done in practice.
 * @typedef {object} Course
 * @property {string} learner
 * @property {number} answered how many positions so far
 * @property {{drill: Drill, due: number}[]} missed each comes back when `answered` reaches its `due`
 * @property {string[]} solved the own mistakes that have been put right, by id, once for each time they were made
 */

/** @typedef {{learner: string, rules: string, source: "missed" | "own" | "instructive", drill?: Drill}} Deal */

/** How many other positions are dealt before a missed one returns, so that the player has to think again. */
const othersBetween = 2;

/**
 * @param {State} state
 * @param {string} learner
 * @returns {Course[]} the learner's own, and any practice under those rules from before a player had a name
 */
function coursesOf(state, learner) {
  const newcomer = learnerKey("You", learnersOf(state).find(({ key }) => key === learner)?.rules ?? "");
  const named = !learnersOf(state).some(({ key }) => key === newcomer);
  return state.courses.filter((course) => course.learner === learner || (named && course.learner === newcomer));
}

/**
 * @param {State} state
 * @param {string} learner
 * @returns {Course}
 */
export function courseOf(state, learner) {
  const courses = coursesOf(state, learner);
  const answered = courses.reduce((sum, course) => sum + course.answered, 0);
  const [missed, solved] = [courses.flatMap(({ missed }) => missed), courses.flatMap(({ solved }) => solved)];
  return { learner, answered, missed, solved };
}

/**
 * @param {Learner} learner
 * @param {Course} course
 * @returns {Drill[]} the own mistakes that were made more often than they were put right, the costliest first
 */
export function untried({ games }, { missed, solved }) {
  /** @type {Map<string, number>} */
  const credit = new Map();
  for (const id of solved) credit.set(id, (credit.get(id) ?? 0) + 1);
  for (const { drill } of missed) credit.set(drill.id, Infinity);
  const mistakes = games.flatMap(({ mistakes }) => mistakes);
  mistakes.sort((a, b) => (b.winLoss ?? 0) - (a.winLoss ?? 0) || b.loss - a.loss);
  return mistakes.filter(({ id }) => {
    const left = credit.get(id) ?? 0;
    credit.set(id, left > 0 ? left - 1 : Infinity);
    return left === 0;
  });
}

/**
 * @param {State} state
 * @returns {Meaning}
 */
function deal(state) {
  const learner = learnerOf(state);
  if (!learner || !isGrouped(state)) return {};
  const { key, rules } = learner;
  const course = courseOf(state, key);
  const missed = course.missed.find(({ due }) => due <= course.answered)?.drill;
  // A missed position may have been stored without its opponents. The game's grade still has them.
  const own = learner.games.flatMap(({ mistakes }) => mistakes).find(({ id }) => id === missed?.id);
  const drill = missed ? { ...own, ...missed } : untried(learner, course)[0];
  /** @type {Deal["source"]} */
  let source = drill ? "own" : "instructive";
  if (missed) source = "missed";
  return { request: { rules, drill, seed: course.answered }, deal: { learner: key, rules, source, drill } };
}

/**
 * @param {State} state
 * @param {Tap} tap
 * @returns {Meaning} what a tap means in practice, where a move is judged and not played
 */
export function practiceMeaning(state, tap) {
  const { now } = state.practice;
  const { game } = now;
  if (tap.type === "deal") return !game || game.verdict ? deal(state) : {};
  if (!game || game.verdict) return {};
  const can = powers(now, game);
  /** @type {(move: string) => Meaning} */
  const judge = (move) => ({ request: { rules: game.rules.name, drill: game.drill, move }, deal: now.deal });
  switch (tap.type) {
    case "die":
      return can.hold ? toggleHold(now, tap.die) : {};
    case "roll":
      return can.roll ? judge(holdOf(now)) : {};
    case "box":
      return tap.box in game.offers ? judge(`score ${tap.box}`) : { hint: whyNot(game, tap.box) };
  }
  return {};
}

/**
 * @param {State} state
 * @param {Deal} deal
 * @param {Drill} drill
 * @param {boolean} again whether it is to come back
 * @returns {State}
 */
export function withResult(state, deal, drill, again) {
  const before = courseOf(state, deal.learner);
  const answered = before.answered + 1;
  const missed = before.missed.filter((other) => other.drill.id !== drill.id);
  if (again) missed.push({ drill, due: answered + othersBetween });
  const games = learnersOf(state).find(({ key }) => key === deal.learner)?.games ?? [];
  const made = games.flatMap(({ mistakes }) => mistakes.map(({ id }) => id)).filter((id) => id === drill.id);
  const solved = [...before.solved.filter((id) => id !== drill.id), ...(again ? [] : made)];
  const merged = coursesOf(state, deal.learner);
  const others = state.courses.filter((course) => !merged.includes(course));
  return { ...state, courses: [...others, { ...before, answered, missed, solved }] };
}

/**
 * @param {State} state
 * @param {Deal} deal
 * @param {Game} game a new position, or the same one with a verdict
 * @returns {State}
 */
export function practiceAnswered(state, deal, game) {
  const { verdict, drill } = game;
  const held = verdict && !verdict.played.box ? state.practice.now.held : [];
  const now = { ...freshMoment(game.record), faces: game.dice, held, game, deal };
  const next = { ...state, practice: { ...state.practice, now, past: [] } };
  return verdict && drill ? withResult(next, deal, drill, !verdict.right) : next;
}
