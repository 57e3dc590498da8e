// The finished games that the page keeps, and whose they are. Nothing here touches the browser.

/** @import { Grade, GradedPlayer, Group } from "./api.js" */
/** @import { Moment, State } from "./state.js" */

/**
 * @typedef {object} Finished
 * @property {string} id the server's name for its moves, so that no game is kept twice
 * @property {number} time when it ended, in milliseconds since 1970
 * @property {string} record
 * @property {Grade} [grade]
 * @property {string} [fault] why it cannot be graded, which is not saved
 */

/**
 * One name under one set of rules. Errors of different people or rules do not compare.
 * @typedef {Omit<Group, "games"> & {key: string, games: GradedPlayer[]}} Learner
 */

/**
 * @param {Finished[]} games
 * @returns {Finished[]} the earliest first
 */
export function inOrder(games) {
  return [...games].sort((a, b) => a.time - b.time);
}

/**
 * Updates the finished games after a tap. A game that has just ended is added, one whose end is taken back is
 * removed, and one that is corrected is replaced.
 * @param {State} state
 * @param {Moment} before
 * @param {Moment} after
 * @returns {State}
 */
export function followEnd(state, before, { ended, record }) {
  if (before.ended?.id === ended?.id) return state;
  const replaced = state.finished.find(({ id }) => id === before.ended?.id);
  const others = state.finished.filter((game) => game !== replaced);
  if (!ended) {
    const news = `${state.news} The game counts under Learn again once it is finished.`.trim();
    return replaced ? { ...state, finished: others, news } : state;
  }
  if (others.some(({ id }) => id === ended.id)) return { ...state, finished: others };
  return { ...state, finished: inOrder([...others, { id: ended.id, time: replaced?.time ?? ended.time, record }]) };
}

/**
 * @param {Finished} game
 * @returns {boolean}
 */
export function awaitsGrade({ grade, fault }) {
  return !grade && !fault;
}

/**
 * @param {string} name in any letter case
 * @param {string} rules
 * @returns {string}
 */
export function learnerKey(name, rules) {
  return `${name.toLowerCase()}=${rules}`;
}

/**
 * @param {Finished[]} games
 * @returns {Grade[]}
 */
export function gradesOf(games) {
  return games.flatMap(({ grade }) => grade ?? []);
}

/**
 * @param {Finished[]} games
 * @param {Group[]} groups into which the server has sorted their grades
 * @returns {Learner[]} the latest to have played first
 */
export function learnersFrom(games, groups) {
  const grades = gradesOf(games);
  /** @type {(group: Group) => number} */
  const latest = (group) => group.games[group.games.length - 1][0];
  return [...groups]
    .sort((a, b) => latest(b) - latest(a))
    .map((group) => ({
      ...group,
      key: learnerKey(group.name, group.rules),
      games: group.games.map(([game, player]) => grades[game].players[player]),
    }));
}

/**
 * @param {State} state
 * @returns {boolean} whether the learners are those of the finished games as they are now
 */
export function isGrouped({ finished, grouped }) {
  return finished.length === 0 || grouped.games === finished;
}

/**
 * @param {State} state
 * @returns {Learner[]} and last a newcomer to the rules at hand, if nobody has played those
 */
export function learnersOf(state) {
  const all = state.finished.length > 0 ? state.grouped.learners : [];
  const rules = state[state.home].now.game?.rules.name;
  if (rules === undefined || all.some((learner) => learner.rules === rules)) return all;
  return [...all, { key: learnerKey("You", rules), name: "You", rules, games: [], errors: [], habits: [] }];
}

/**
 * @param {State} state
 * @returns {Learner | undefined} whose progress is on show, and who practises
 */
export function learnerOf(state) {
  const all = learnersOf(state);
  return all.find(({ key }) => key === state.learner) ?? all[0];
}

/**
 * @param {Finished[]} games
 * @returns {{name: string, text: string}[]} files whose names sort in the order of play, which the trend goes by
 */
export function filesOf(games) {
  const digits = Math.max(4, String(games.length).length);
  return games.map(({ time, record, fault }, i) => {
    const number = String(i + 1).padStart(digits, "0");
    const name = fault ? `unreadable/${number}` : `${number}-${dayOf(time)}`;
    return { name: `yahtzee-games/${name}.txt`, text: record };
  });
}

/**
 * @param {number} time
 * @returns {string} the day where the player is, as in 2024-02-29
 */
export function dayOf(time) {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((n) => String(n).padStart(2, "0")).join("-");
}
