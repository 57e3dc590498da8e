// The one function that takes the page from state to state. Drawing, storage, timers and requests stand outside it.
import { changeOfGame, momentAfter, replacesGame } from "./answers.js";
import { practiceAnswered, practiceMeaning, withResult } from "./drills.js";
import { homeOf, withGame } from "./earlier.js";
import { followEnd, learnersFrom } from "./finished.js";
import { newsOf } from "./news.js";
import { isAutomatic, isBlind, isDouble, isFromDialog, prerequisiteOf, unanswered, withoutTaps } from "./queue.js";
import { setAside } from "./saved.js";
import { cleared, freshMoment, freshTable } from "./state.js";
import { caughtUp } from "./tabs.js";
import { meaningOf } from "./taps.js";
import { sentence } from "./words.js";

/** @import { Advice, Game, Grade, Group } from "./api.js" */
/** @import { Asking, Moment, Queued, State, Table, TableName, Tap } from "./state.js" */

/**
 * @typedef {{type: "tap", tap: Tap, at: number}
 *   | {type: "answer", game: Game, time: number}
 *   | {type: "refusal", cause: string}
 *   | {type: "failure"}
 *   | {type: "advice", record: string, advice: Advice}
 *   | {type: "view", name: string, at: number}
 *   | {type: "show", seat: number}
 *   | {type: "coach"}
 *   | {type: "dialog", name: State["dialog"]}
 *   | {type: "edit", edits: Table["edits"]}
 *   | {type: "dismiss"}
 *   | {type: "graded", id: string, result: {grade?: Grade, fault?: string}}
 *   | {type: "grouped", games: State["finished"], groups: Group[]}
 *   | {type: "unsaved", count: number}
 *   | {type: "forget"}
 *   | {type: "set", to: Partial<Pick<State, Settable>>}
 *   | {type: "load", saved: Partial<State>}} Event
 * @typedef {"learner" | "odds" | "picking" | "problem" | "quick" | "sound" | "storage" | "theme" | "vibration"
 *   | "finished" | "solving" | "why"} Settable
 */

const noRoom =
  "The browser cannot save this finished game. Under Learn, download all before you leave, and delete them to make room.";

/**
 * @param {State} state
 * @param {Event} event
 * @returns {State}
 */
export function reduce(state, event) {
  let next = handle(state, event);
  while (!next.asking) {
    const prerequisite = prerequisiteOf(next);
    const [first, ...waiting] = next.waiting;
    if (prerequisite) next = begin(next, prerequisite);
    else if (first) next = begin({ ...next, waiting }, first);
    else break;
  }
  return next;
}

/**
 * @param {State} state
 * @param {Event} event
 * @returns {State}
 */
function handle(state, event) {
  const table = state[state.table];
  const unblocked = { ...state, asking: null, failing: false };
  switch (event.type) {
    case "tap":
      return enqueue(state, { tap: event.tap, table: state.table, at: event.at });
    case "answer":
      return state.asking ? answered(unblocked, state.asking, event.game, event.time) : state;
    case "refusal":
      return state.asking ? refused(unblocked, state.asking, event.cause) : state;
    case "failure":
      return { ...state, failing: state.asking !== null };
    case "advice":
      return { ...state, [state.table]: advised(table, event.record, event.advice) };
    case "view":
      return viewing(state, event.name, event.at);
    case "show":
      return { ...state, ...cleared, shown: event.seat };
    case "coach":
      return { ...state, [state.table]: { ...table, coach: !table.coach }, why: false };
    case "dialog":
      return { ...withoutDialog(state), dialog: event.name, ...(event.name && { problem: "" }) };
    case "edit":
      return { ...state, [state.table]: { ...table, edits: event.edits } };
    case "dismiss":
      return state.problem ? { ...state, problem: "" } : { ...state, storage: "known" };
    case "graded":
      return {
        ...state,
        finished: state.finished.map((one) => (one.id === event.id ? { ...one, ...event.result } : one)),
      };
    case "grouped": {
      const next = { ...state, grouped: { games: event.games, learners: learnersFrom(event.games, event.groups) } };
      // Practice cannot deal a position until it knows the learners.
      return state.table === "practice" && !table.now.game && !state.asking ? viewing(next, "practice", 0) : next;
    }
    case "unsaved":
      return { ...state, unsaved: event.count, ...(event.count > state.unsaved && { problem: noRoom }) };
    case "forget":
      return { ...state, finished: [], courses: [], learner: "", dialog: "" };
    case "set":
      return { ...state, ...event.to };
    case "load":
      return caughtUp(state, event.saved);
  }
}

/**
 * @param {State} state
 * @returns {State}
 */
function withoutDialog(state) {
  if (!state.dialog) return state;
  const drafted = state.dialog === "cards" && state[state.table].edits.length > 0;
  const problem = drafted ? "Your edits are not saved yet. Edit cards still has them." : "";
  return { ...withoutTaps(state, isFromDialog), dialog: "", problem };
}

/**
 * @param {State} state
 * @param {string} name from the address
 * @param {number} at
 * @returns {State}
 */
function viewing(state, name, at) {
  /** @type {State} */
  const next = { ...withoutDialog(state), ...cleared, panel: "" };
  if (name === "review" || name === "learn") return { ...next, panel: name, table: state.home };
  if (name === "practice") {
    /** @type {Queued} */
    const deal = { tap: { type: "deal" }, table: name, at };
    return { ...next, table: name, practice: freshTable(), lastTap: deal, waiting: [...next.waiting, deal] };
  }
  const table = name === "companion" ? "companion" : "play";
  // After a reload, points that wait in the queue are still for the box that was picked.
  return { ...next, table, home: table, picking: table === state.table && !state.panel ? state.picking : "" };
}

/**
 * @param {Table} table
 * @param {string} record
 * @param {Advice} advice
 * @returns {Table} with the advice in every moment that it is for, since Undo may lead back to one
 */
function advised(table, record, advice) {
  /** @type {(moment: Moment) => Moment} */
  const advise = (moment) =>
    moment.game?.record === record ? { ...moment, game: { ...moment.game, advice } } : moment;
  return { ...table, now: advise(table.now), past: table.past.map(advise) };
}

/**
 * @param {State} state
 * @param {TableName} name
 * @param {Moment} now
 * @returns {State}
 */
function withNow(state, name, now) {
  return { ...state, [name]: { ...state[name], now } };
}

/**
 * @param {State} state
 * @param {TableName} name
 * @param {Moment} now
 * @returns {State} in which Undo leads back to the moment that was
 */
function advanced(state, name, now) {
  return { ...state, [name]: { ...state[name], now, past: [...state[name].past, state[name].now] } };
}

/**
 * @param {State} state
 * @param {Queued} queued
 * @returns {State}
 */
function enqueue(state, queued) {
  if (isAutomatic(queued.tap)) return { ...state, waiting: [...state.waiting, queued] };
  if (isDouble(state, queued) || isBlind(state, queued)) return state;
  const next = { ...state, lastTap: queued, problem: "" };
  if (queued.tap.type !== "undo" || !state.failing) return { ...next, waiting: [...state.waiting, queued] };

  // Undo must not wait for a server that does not answer.
  const emptied = withoutTaps(next, () => true);
  if (unanswered(state).length > 0) return { ...emptied, news: "Took back what was not yet answered." };
  return undo(emptied, queued.table);
}

/**
 * @param {State} state
 * @param {Queued} queued
 * @returns {State}
 */
function begin(state, queued) {
  const { now, past, coach } = state[queued.table];
  if (queued.tap.type === "undo" && state.picking)
    return { ...state, picking: state.picked ? state.picking : "", picked: null };
  if (queued.tap.type === "undo" && past.length > 0) return undo(state, queued.table);

  const meaning = queued.table === "practice" ? practiceMeaning(state, queued.tap) : meaningOf(state, queued);
  const { request, deal, change, picking, picked = null, hint } = meaning;
  if (request && deal) return { ...state, asking: { ...queued, request, deal } };
  if (request) {
    const whole = { record: now.record, real: queued.table === "companion", coach, ...request };
    return { ...state, asking: { ...queued, request: whole } };
  }
  if (change) return advanced({ ...state, ...cleared }, queued.table, { ...now, ...change });
  if (picking) return { ...state, ...cleared, picking, picked };
  return hint ? { ...state, ...cleared, news: hint } : state;
}

/**
 * @param {State} state
 * @param {TableName} name
 * @returns {State}
 */
function undo(state, name) {
  const { now, past } = state[name];
  if (past.length === 0) return withNow(state, name, { ...now, entered: [], roll: 0 });
  const [before, rest] = [past[past.length - 1], past.slice(0, -1)];
  const next = { ...state, ...cleared, news: `Took back ${now.cause || "the last move"}.` };
  if (now.cause === changeOfGame) return withGame(next, name, before, rest);
  return followEnd({ ...next, [name]: { ...state[name], now: before, past: rest } }, now, before);
}

/**
 * @param {State} state
 * @param {Asking} asked
 * @param {Game} game
 * @param {number} time
 * @returns {State}
 */
function answered(state, asked, game, time) {
  const { tap, table, deal } = asked;
  if (deal) {
    const { verdict } = game;
    const marks = table === state.table && {
      ...cleared,
      latest: verdict?.played.box ?? "",
      why: verdict?.right === false,
    };
    return practiceAnswered({ ...state, ...marks }, deal, game);
  }
  const now = momentAfter(state[table], tap, game, time);
  if (replacesGame(tap)) return replaced(state, asked, now, game);
  return followEnd(moved(state, asked, now, game), state[table].now, now);
}

/**
 * @param {State} state
 * @param {Queued} asked
 * @param {Moment} now
 * @param {Game} game
 * @returns {State}
 */
function moved(state, asked, now, game) {
  const { tap, table } = asked;
  if (tap.type === "look") return withNow(state, table, now);
  const news = table === state.table && { ...cleared, ...newsOf(state[table].now.game, asked, game) };
  const next = { ...state, ...news };
  if (isAutomatic(tap) || tap.type === "undo") return withNow(next, table, now);
  if (tap.type !== "correct") return advanced(next, table, now);
  return advanced({ ...next, dialog: "", [table]: { ...state[table], edits: [] } }, table, now);
}

/**
 * @param {State} state
 * @param {Queued} asked
 * @param {Moment} now
 * @param {Game} game
 * @returns {State}
 */
function replaced(state, { tap, table, at }, now, game) {
  const home = homeOf(game);
  const earlier = state.earlier.filter(({ record }) => tap.type !== "reopen" || record !== tap.record);
  if (home !== table) {
    /** @type {Queued} */
    const reopen = { tap: tap.type === "reopen" ? tap : { type: "reopen", record: game.record }, table: home, at };
    return { ...state, table: home, home, waiting: [reopen, ...state.waiting] };
  }
  // Undo goes back through the game before, and no further.
  const moments = [...state[table].past, state[table].now];
  const past = moments.slice(Math.max(0, moments.map(({ cause }) => cause).lastIndexOf(changeOfGame)));
  const dialog = tap.type === "new" && tap.midway ? "cards" : "";
  return withGame({ ...state, ...cleared, earlier, dialog }, table, now, past);
}

/**
 * The taps that wait behind a refused one are dropped too, since the player expected that one to succeed.
 * @param {State} state
 * @param {Asking} asking
 * @param {string} cause
 * @returns {State}
 */
function refused(state, asking, cause) {
  const { tap, table } = asking;
  const { now } = state[table];
  const next = { ...state, waiting: [], problem: sentence(cause) };
  switch (tap.type) {
    case "open":
      if (!/not a (game record|text file)/.test(cause))
        return { ...next, problem: `${tap.name} cannot be opened. ${next.problem}` };
      return { ...next, problem: `This is not a game record: ${tap.name}. Your game is as it was.` };
    case "deal":
      // A stored position that cannot be dealt would otherwise stand in the way of all others.
      return asking.deal?.drill ? withResult(next, asking.deal, asking.deal.drill, false) : next;
    case "entered":
      return withNow(next, table, { ...now, entered: [], roll: 0 });
    case "look":
      // Even a new game was refused. The request stays open, or it would be sent again without end.
      if (!now.record) return { ...next, asking };
      if (now.avatars) return withNow(state, table, { ...now, avatars: undefined });
      return { ...withNow(next, table, freshMoment()), ...setAside(now.record, cause) };
  }
  return next;
}
