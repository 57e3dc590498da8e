// The one function that takes the page from state to state. Drawing, storage, timers and requests stand outside it.
import { changeOfGame, momentAfter, replacesGame, scoreBetween } from "./answers.js";
import { graded, practiceAnswered, practiceMeaning, withResult } from "./drills.js";
import { followEnd } from "./finished.js";
import { isAutomatic, isBlind, isDouble, prerequisiteOf } from "./queue.js";
import { freshMoment, freshState } from "./state.js";
import { meaningOf } from "./taps.js";
import { sentence } from "./words.js";

/** @import { Advice, Game, Grade } from "./api.js" */
/** @import { Asking, Moment, Passing, Queued, State, Table, TableName, Tap } from "./state.js" */

/**
 * @typedef {{type: "tap", tap: Tap, at: number}
 *   | {type: "answer", game: Game, time: number}
 *   | {type: "refusal", cause: string}
 *   | {type: "failure"}
 *   | {type: "advice", record: string, advice: Advice}
 *   | {type: "view", name: string, at: number}
 *   | {type: "show", seat: number}
 *   | {type: "coach"}
 *   | {type: "dismiss"}
 *   | {type: "graded", id: string, result: {grade?: Grade, fault?: string}}
 *   | {type: "unsaved", count: number}
 *   | {type: "forget"}
 *   | {type: "set", to: Partial<Pick<State, Settable>>}
 *   | {type: "finished", games: State["finished"]}
 *   | {type: "load", saved: Partial<State>}} Event
 * @typedef {"dialog" | "learner" | "odds" | "picking" | "problem" | "quick" | "storage" | "theme"} Settable
 */

const mostMoments = 1000;
const mostEarlierGames = 20;
const noRoom =
  "The browser cannot save this finished game. Under Learn, download all before you leave, and delete them to make room.";

/** @type {Partial<Passing>} clears what belongs to the last tap alone */
const cleared = { shown: null, latest: "", picking: "", news: "" };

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
  switch (event.type) {
    case "tap":
      return enqueue(state, { tap: event.tap, table: state.table, at: event.at });
    case "answer":
      return state.asking ? answered(unblocked(state), state.asking, event.game, event.time) : state;
    case "refusal":
      return state.asking ? refused(unblocked(state), state.asking, event.cause) : state;
    case "failure":
      return { ...state, failing: state.asking !== null };
    case "advice":
      return { ...state, [state.table]: advised(table, event.record, event.advice) };
    case "view":
      return viewing(state, event.name, event.at);
    case "show":
      return { ...state, ...cleared, shown: event.seat };
    case "coach":
      return { ...state, [state.table]: { ...table, coach: !table.coach } };
    case "dismiss":
      return state.problem ? { ...state, problem: "" } : { ...state, storage: "known" };
    case "graded":
      return graded(state, event.id, event.result);
    case "unsaved":
      return { ...state, unsaved: event.count, ...(event.count > state.unsaved && { problem: noRoom }) };
    case "finished":
      return { ...state, finished: event.games };
    case "forget":
      return { ...state, finished: [], courses: [], learner: "", dialog: "" };
    case "set":
      return { ...state, ...("dialog" in event.to && { problem: "" }), ...event.to };
    case "load":
      return { ...unblocked(state), ...cleared, ...event.saved, waiting: [] };
  }
}

/**
 * @param {State} state
 * @param {string} name from the address
 * @param {number} at
 * @returns {State}
 */
function viewing(state, name, at) {
  /** @type {State} */
  const next = { ...state, ...cleared, dialog: "", panel: "" };
  if (name === "review" || name === "learn") return { ...next, panel: name, table: state.home };
  if (name === "practice") {
    /** @type {Queued} */
    const deal = { tap: { type: "deal" }, table: name, at };
    return { ...next, table: name, practice: freshState().practice, lastTap: deal, waiting: [...state.waiting, deal] };
  }
  const table = name === "companion" ? "companion" : "play";
  return { ...next, table, home: table };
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
 * @returns {State}
 */
function unblocked(state) {
  return { ...state, asking: null, failing: false };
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
  const past = [...state[name].past, state[name].now].slice(-mostMoments);
  return { ...state, [name]: { ...state[name], now, past } };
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
  const unanswered = [state.asking, ...state.waiting].some((other) => other && !isAutomatic(other.tap));
  if (unanswered) return { ...unblocked(next), waiting: [], news: "Took back what was not yet answered." };
  return undo({ ...unblocked(next), waiting: [] }, queued.table);
}

/**
 * @param {State} state
 * @param {Queued} queued
 * @returns {State}
 */
function begin(state, queued) {
  const { now, past, coach } = state[queued.table];
  if (queued.tap.type === "undo" && state.picking) return { ...state, picking: "" };
  if (queued.tap.type === "undo" && past.length > 0) return undo(state, queued.table);

  const meaning = queued.table === "practice" ? practiceMeaning(state, queued.tap) : meaningOf(state, queued);
  const { request, deal, change, picking, hint } = meaning;
  if (request && deal) return { ...state, asking: { ...queued, request, deal } };
  if (request) {
    const whole = { record: now.record, real: queued.table === "companion", coach, ...request };
    return { ...state, asking: { ...queued, request: whole } };
  }
  if (change) return advanced({ ...state, ...cleared }, queued.table, { ...now, ...change });
  if (picking) return { ...state, ...cleared, picking };
  return hint ? { ...state, ...cleared, news: hint } : state;
}

/**
 * @param {State} state
 * @param {TableName} name
 * @returns {State}
 */
function undo(state, name) {
  const { now, past } = state[name];
  if (past.length === 0) return withNow(state, name, { ...now, entered: [] });
  const table = { ...state[name], now: past[past.length - 1], past: past.slice(0, -1) };
  const next = { ...state, ...cleared, [name]: table, news: `Took back ${now.cause || "the last move"}.` };
  return now.cause === changeOfGame ? next : followEnd(next, now, table.now);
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
    const marks = table === state.table && { ...cleared, latest: game.verdict?.played.box ?? "" };
    return practiceAnswered({ ...state, ...marks }, deal, game);
  }
  const next = moved(state, asked, game, time);
  return replacesGame(tap) ? next : followEnd(next, state[table].now, next[table].now);
}

/**
 * @param {State} state
 * @param {Queued} asked
 * @param {Game} game
 * @param {number} time
 * @returns {State}
 */
function moved(state, { tap, table }, game, time) {
  const before = state[table].now;
  const now = momentAfter(state[table], tap, game, time);
  if (tap.type === "look") return withNow(state, table, now);

  const next = { ...state, ...(table === state.table && { ...cleared, ...newsOf(before, tap, game, table) }) };
  if (isAutomatic(tap) || tap.type === "undo") return withNow(next, table, now);
  const dialog = tap.type === "new" && tap.midway ? "cards" : "";
  if (replacesGame(tap)) return advanced({ ...withEarlierGame(next, table), dialog }, table, now);
  return advanced(tap.type === "correct" ? { ...next, dialog: "" } : next, table, now);
}

/**
 * @param {Moment} before
 * @param {Tap} tap
 * @param {Game} game
 * @param {TableName} table
 * @returns {Partial<Passing>} what to say and show of a move
 */
function newsOf(before, tap, game, table) {
  if (!before.game || replacesGame(tap) || tap.type === "correct") return {};
  if (tap.type === "undo") return { news: "Took back the last move." };
  const mover = before.game.seat;
  const { name } = before.game.players[mover];
  const scored = scoreBetween(before.game, game);
  if (!scored) return tap.type === "computer" && game.played ? { news: `${name} chose to ${game.played.action}.` } : {};
  const news = `${name} scored ${scored.text}.`;
  // At a real table the next player's card must be at hand, for the two taps of their turn.
  const stays = game.players.length === 1 || (table === "play" && !game.outcome);
  return stays ? { news, shown: mover, latest: scored.box } : { news };
}

/**
 * @param {State} state
 * @param {TableName} table
 * @returns {State} with that table's game among the earlier ones, if anything was scored in it
 */
function withEarlierGame(state, table) {
  const { record, game } = state[table].now;
  if (!game?.players.some(({ boxes }) => Object.keys(boxes).length > 0)) return state;
  const totals = game.players.map(({ name, total }) => `${name} ${total}`).join(", ");
  const title = `${totals} (${game.rules.game}, ${game.outcome ? "finished" : `turn ${game.turn}`})`;
  const others = state.earlier.filter((earlier) => earlier.record !== record);
  const earlier = [{ record, title }, ...others].slice(0, mostEarlierGames);
  return { ...state, earlier, news: "The game before is kept under Earlier games." };
}

/**
 * Taps that wait behind a refused one were meant for a table that did not come about, so they go too.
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
      // With no game to blame, the request stands until the page is loaded again.
      if (!now.record) return { ...next, asking };
      if (now.avatars) return withNow(state, table, { ...now, avatars: undefined });
      return { ...withNow(next, table, freshMoment()), ...setAside(now.record, cause) };
  }
  return next;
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
