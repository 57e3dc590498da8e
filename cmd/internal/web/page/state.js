// All that the page knows, and what follows from it. Nothing here touches the browser.

/** @import { Game, Move, Offer } from "./api.js" */
/** @import { Course, Deal } from "./drills.js" */
/** @import { Finished, Learner } from "./finished.js" */
/** @import { Effect } from "./news.js" */

/**
 * A table between two taps. Undo goes back to an earlier one.
 * @typedef {object} Moment
 * @property {string} record the game, as the engine writes it
 * @property {number[]} faces the dice in the order in which they lie
 * @property {boolean[]} held by die
 * @property {number[]} entered the faces of a real roll that are tapped in so far
 * @property {number} roll which roll of the turn those are, if the player has said so, or else 0
 * @property {string} cost what the last move gave up against the coach's
 * @property {{record: string, move: string}} [slip] where that was, if it was a mistake
 * @property {{id: string, time: number}} [ended] which game it is and when it ended, if it is over and a person played
 * @property {Deal} [deal] what is practised, and by whom
 * @property {string} cause what led here, for Undo to name
 * @property {string[]} [avatars] that are still to be written into the record
 * @property {Game} [game] the server's reading of the record, which is not saved
 */

/**
 * @typedef {"play" | "companion"} GameTable the Companion is the same game with real dice
 * @typedef {GameTable | "practice"} TableName
 * @typedef {{record: string, title: string}} EarlierGame
 * @typedef {{name: string, strategy: string, avatar: string}} Player
 */

/**
 * @typedef {object} Table
 * @property {Moment} now
 * @property {Moment[]} past
 * @property {boolean} coach
 * @property {number} serial counts the changes of game, so that another tab can tell one from a move
 * @property {Record<string, string>[]} edits what Edit cards has changed and not yet saved, by seat and box
 */

/**
 * What the browser keeps between visits.
 * @typedef {object} Saved
 * @property {Table} play
 * @property {Table} companion
 * @property {GameTable} home the one of those two that was last on show
 * @property {Course[]} courses
 * @property {string} learner whose progress was picked, by key
 * @property {EarlierGame[]} earlier those that others have replaced, the latest first
 * @property {boolean} quick whether the computer hurries
 * @property {boolean} sound
 * @property {boolean} vibration
 * @property {string} theme "light", "dark", or "" to follow the system
 */

/**
 * A change to a game. Taps wait in one queue, so that each counts once and in its order.
 * @typedef {{type: "roll" | "undo" | "again" | "computer" | "look" | "entered" | "rest" | "correct" | "deal"}
 *   | {type: "die", die: number}
 *   | {type: "key", face: number}
 *   | {type: "roll-number", roll: number}
 *   | {type: "roll-step", by: number}
 *   | {type: "box", box: string}
 *   | {type: "points", box: string, points: number, bonus: number, roll?: number}
 *   | {type: "follow", option: Move}
 *   | {type: "new", rules: string, players: Player[], midway: boolean}
 *   | {type: "open", name: string, file: string}
 *   | {type: "reopen", record: string}} Tap
 * @typedef {{tap: Tap, table: TableName, at: number}} Queued
 * @typedef {Queued & {request: object, deal?: Deal}} Asking
 */

/**
 * The rest of the state, most of which lasts only for one visit.
 * @typedef {object} Passing
 * @property {Table} practice
 * @property {TableName} table the one that is on show, or under a panel
 * @property {"" | "review" | "learn"} panel what is on show in place of a table
 * @property {Finished[]} finished the earliest first. They are saved one by one.
 * @property {{games: Finished[], learners: Learner[]}} grouped the games last sorted by player, and the result
 * @property {number} unsaved how many finished games the browser has no room for
 * @property {boolean} odds whether the coach shows the odds of the open boxes
 * @property {boolean} why whether the coach's reasons cover the card, on a small screen
 * @property {Effect | null} effect the latest, which is played once
 * @property {"" | "menu" | "setup" | "cards" | "earlier" | "forget"} dialog
 * @property {Asking | null} asking the tap that waits for the server
 * @property {Queued[]} waiting the taps behind it
 * @property {Queued | null} lastTap
 * @property {boolean} failing whether the server has failed to answer the tap in `asking`
 * @property {number | null} shown whose card is on show, if not that of the player to move
 * @property {string} latest the box that was just filled on that card
 * @property {string} picking the box whose points are being picked
 * @property {Offer | null} picked those points, while the roll that brought them is still to be picked
 * @property {number} solving the progress of a solve that the page waits for, from 0 to 1, or 0 if there is none
 * @property {string} news what has just happened
 * @property {string} problem
 * @property {string} unreadable saved text that could not be opened, and must be kept
 * @property {"fine" | "failing" | "known"} storage whether saving works, or the player knows that it does not
 * @typedef {Saved & Passing} State
 */

/** Clears what belongs to the last tap alone. @type {Partial<Passing>} */
export const cleared = { shown: null, latest: "", picking: "", picked: null, news: "", why: false };

/**
 * @param {string} [record] or none, for a new game
 * @returns {Moment}
 */
export function freshMoment(record = "") {
  return { record, faces: [], held: [], entered: [], roll: 0, cost: "", cause: "" };
}

/** @returns {Table} */
export function freshTable() {
  return { now: freshMoment(), past: [], coach: false, serial: 0, edits: [] };
}

/** @returns {State} */
export function freshState() {
  return {
    play: freshTable(),
    companion: { ...freshTable(), coach: true },
    practice: freshTable(),
    table: "play",
    home: "play",
    courses: [],
    learner: "",
    finished: [],
    grouped: { games: [], learners: [] },
    unsaved: 0,
    odds: false,
    why: false,
    effect: null,
    earlier: [],
    quick: false,
    sound: false,
    vibration: false,
    theme: "",
    panel: "",
    dialog: "",
    asking: null,
    waiting: [],
    lastTap: null,
    failing: false,
    shown: null,
    latest: "",
    picking: "",
    picked: null,
    solving: 0,
    news: "",
    problem: "",
    unreadable: "",
    storage: "fine",
  };
}

/**
 * @param {Moment} moment
 * @returns {number[]}
 */
export function heldFaces({ faces, held }) {
  return faces.filter((_, die) => held[die]);
}

/**
 * @param {Moment} moment
 * @returns {boolean} whether the next real roll has been begun, by a die or by its number
 */
export function isEntering({ entered, roll }) {
  return entered.length > 0 || roll > 0;
}

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {number} which roll of the turn is on show, or is to be tapped in
 */
export function rollOnShow(now, game) {
  return powers(now, game).dice ? game.roll : now.roll || game.roll + 1;
}

/**
 * @param {Table} table
 * @returns {number[]} the held dice, or else those that the coach would hold, if they would complete the entered roll
 */
export function restOfRoll({ now, coach }) {
  const marked = heldFaces(now);
  const held = marked.length === 0 && coach ? (now.game?.advice?.options[0].held ?? []) : marked;
  return now.entered.length > 0 && now.entered.length + held.length === now.game?.rules.dice ? held : [];
}

/**
 * @typedef {object} Powers who moves, and what they can do
 * @property {boolean} computer
 * @property {boolean} person
 * @property {boolean} dice whether rolled dice wait for a move
 * @property {boolean} hold
 * @property {boolean} roll
 */

/**
 * @param {Moment} moment
 * @param {Game} game
 * @returns {Powers}
 */
export function powers(moment, game) {
  const computer = !game.outcome && game.players[game.seat].strategy !== "";
  const person = !game.outcome && !computer && !game.verdict;
  const dice = game.rolled && !isEntering(moment);
  const again = moment.roll > 0 || (game.roll < game.rolls && heldFaces(moment).length < game.rules.dice);
  return { computer, person, dice, hold: person && dice && game.roll < game.rolls, roll: person && again };
}

/**
 * @param {Table} table
 * @returns {Move | undefined} the coach's move with the dice on the table, once that is settled
 */
export function coachedMove({ now, coach }) {
  if (now.game?.verdict) return now.game.verdict.better;
  const advice = now.game?.advice;
  return coach && advice && !advice.provisional && !isEntering(now) ? advice.options[0] : undefined;
}

/**
 * @param {Table} table
 * @returns {{wanted: boolean[], ready: boolean} | undefined} the dice that the coach would hold, and whether they are
 */
export function coachedHold(table) {
  const best = coachedMove(table);
  if (!best || best.box) return undefined;
  const wanted = locate(table.now.faces, best.held, table.now.held);
  return { wanted, ready: wanted.every((is, die) => is === Boolean(table.now.held[die])) };
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {number} whose card is on show
 */
export function shownSeat(state, game) {
  return state.shown ?? game.winners[0] ?? game.seat;
}

/**
 * Finds some faces among the dice, and takes dice that are already held before others.
 * @param {number[]} faces the dice as they lie
 * @param {number[]} wanted
 * @param {boolean[]} [held]
 * @returns {boolean[]} by die
 */
export function locate(faces, wanted, held = []) {
  const found = faces.map(() => false);
  for (const face of wanted) {
    const free = [...faces.keys()].filter((die) => faces[die] === face && !found[die]);
    if (free.length > 0) found[free.find((die) => held[die]) ?? free[0]] = true;
  }
  return found;
}

/**
 * @param {number[]} faces
 * @param {number[]} wanted
 * @returns {boolean} whether all that are wanted are among the faces
 */
export function contains(faces, wanted) {
  return locate(faces, wanted).filter(Boolean).length === wanted.length;
}
