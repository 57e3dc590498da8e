// What the server answers, and how to ask it.
import { sentence } from "./words.js";

/**
 * @typedef {{name: string, title: string, pays: string, face: number, possible: number[]}} Box
 * @typedef {{name: string, game: string, joker: string, jokerMeaning: string, upperGoal: number, upperBonus: number,
 *   yahtzeeBonus: number, rolls: number, forcedOrder: boolean, order: string[], boxes: Box[], dice: number,
 *   spareTitle: string, mostSpare: number, remark: string}} Rules
 * @typedef {{name: string, title: string, meaning: string, choices: string[], min: number, max: number,
 *   value: string}} Switch
 * @typedef {{level: string, title: string}} Opponent
 * @typedef {{chosen: Rules, games: Rules[], switches: Switch[], opponents: Opponent[], maxPlayers: number,
 *   jokers: Record<string, string>}} Choices
 * @typedef {{name: string, strategy: string, avatar: string, card: string, boxes: Record<string, number>,
 *   upper: number, upperBonus: number, yahtzeeBonus: number, lower: number, total: number, spare: number}} Seat
 * @typedef {{move: string, action: string, box: string, held: number[]}} Move
 * @typedef {{title: string, kind: "score" | "zero" | "extra", chance: number, odds: string, pays: string}} Ending
 * @typedef {{chance: number, points: number}} Cost
 * @typedef {Move & {value: number, loss: number, cost: Cost, reasons: string[], endings: Ending[]}} Option
 * @typedef {{headline: string, chances: boolean, provisional: boolean, winFrom?: number, remarks: string[],
 *   options: Option[]}} Advice
 * @typedef {{points: number, bonus: number, rolls?: number[]}} Offer
 * @typedef {{record: string, rules: Rules, players: Seat[], seat: number, turn: number, roll: number, dice: number[],
 *   rolled: boolean, offers: Record<string, Offer>, scores: Record<string, Offer[]>, joker: string, canUndo: boolean,
 *   outcome: string, winners: number[], id: string, played: Move | null, advice: Advice | null, drill?: Drill,
 *   verdict?: Verdict | null, rolls: number, offhand?: boolean, adviceFrom?: number}} Game
 * @typedef {{low: number, step: number, shares: number[], games: number, middle: [number, number],
 *   rarity: string}} Chances
 * @typedef {{card: Seat, reason: string, played: string[], best: string[], playedEndings: Ending[],
 *   bestEndings: Ending[]}} Mistake
 * @typedef {{turn: number, roll: number, dice: number[], played: Move, better: Move, luck: number, cost: Cost,
 *   loss: number, win: number, forWin: string, mistake: Mistake | null}} Decision
 * @typedef {{final: number, expected: number, luck: number, errors: number, unseen: number, cost: number}} Figures
 * @typedef {Figures & {name: string, verdict: string, winErrors: number, rounded: Figures, decisions: Decision[],
 *   unseenTurns: {turn: number, change: number}[], caveats: string[],
 *   course: {rounds: number, chance: number, hasChance: boolean}[]}} Review
 * @typedef {{box: string, title: string, chance: number, made: boolean, move: Move | null}} Odds
 * @typedef {{played: Move, better: Move, cost: Cost, right: boolean, reason: string, mistake: Mistake | null}} Verdict
 * @typedef {{id: string, card: string, dice: number[], roll: number, vs?: string[]}} Drill
 * @typedef {{habit: string, count: number, loss: number}} Habit
 * @typedef {{name: string, errors: number, whole: boolean, habits: Habit[],
 *   mistakes: (Drill & {loss: number, winLoss?: number})[]}} GradedPlayer
 * @typedef {{version: number, rules: string, players: GradedPlayer[]}} Grade
 * @typedef {{name: string, rules: string, games: [game: number, player: number][], errors: number[],
 *   habits: (Habit & {example?: string})[]}} Group
 * @typedef {{value: number, margin: number}} Estimate
 * @typedef {{errors: Estimate | null, trend: Estimate | null, scale: {title: string, errors: number}[],
 *   telling: boolean, sentences: string[]}} Skill
 * @typedef {{rules: Choices, game: Game, coach: Advice, chances: Chances, review: Review[], odds: Odds[],
 *   verdict: Verdict, grade: Grade, learners: Group[], skill: Skill, practice: Game}} Answers
 */

/** The server understood the request, and says what is wrong with it. Asking again would not help. */
export class Refusal extends Error {}

// How many milliseconds to wait for an answer, and then before the next attempt. Both double with each attempt,
// up to 16 times as long, so that even a slow server gets to finish.
const firstPatience = 8000;
const firstPause = 500;
/** How often to ask how far the solver has come, while a question waits. */
const progressPause = 500;

/** The progress of the solve that is under way, from 0 to 1, or 0 if there is none. */
let solving = 0;
let openQuestions = 0;

/** @type {Set<() => void>} */
const pausing = new Set();

/** Ends the pause of every question that has failed, so that it is asked again at once. */
export function retryNow() {
  for (const wake of pausing) wake();
}

/**
 * @param {number} time
 * @returns {Promise<void>}
 */
function pause(time) {
  return new Promise((resolve) => {
    const wake = () => {
      pausing.delete(wake);
      resolve();
    };
    pausing.add(wake);
    setTimeout(wake, time);
  });
}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {number} patience
 * @returns {Promise<any>}
 */
async function post(route, request, signal, patience) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setInterval(() => solving || giveUp(), patience);
  signal.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: attempt.signal,
    });
    const answer = await response.json();
    if (response.ok) return answer;
    throw [413, 422].includes(response.status) ? new Refusal(answer.error) : new Error(response.statusText);
  } finally {
    clearInterval(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

/**
 * Gets the answer to a question, or throws. It stops the work once the signal says so.
 * @typedef {(route: string, request: object, signal: AbortSignal, patience: number) => Promise<any>} Carrier
 */

/** @type {Carrier} */
let carry = post;

/**
 * Replaces the way in which questions are sent. The static site sends them to its worker.
 * @param {Carrier} carrier
 */
export function carryBy(carrier) {
  carry = carrier;
}

/** @param {(done: number) => void} listener is told a solve's progress while questions wait for it, and then 0 */
export async function followSolves(listener) {
  const { signal } = new AbortController();
  for (let before = 0; ;) {
    await pause(progressPause);
    const { done } = openQuestions > 0 ? await carry("progress", {}, signal, firstPatience).catch(() => ({})) : {};
    const share = before > 0 && done !== before && done < 1 ? done : 0;
    if (share !== solving) listener((solving = share));
    before = done;
  }
}

/**
 * @typedef {object} Trouble what to do when a question gets no answer
 * @property {(cause: string) => void} [refusal] is called if the server refuses it
 * @property {() => void} [failure] is called after each attempt that fails
 */

/** Latest asks questions about one subject, such as a position. A new subject drops the questions about the old one. */
export class Latest {
  #controller = new AbortController();
  /** @type {unknown} */
  #subject;

  /**
   * Drops the open questions, unless they are about this subject.
   * @param {unknown} subject
   * @returns {boolean} whether the subject is new
   */
  turnTo(subject) {
    if (subject === this.#subject) return false;
    this.#subject = subject;
    this.#controller.abort();
    this.#controller = new AbortController();
    return true;
  }

  /**
   * Asks until there is an answer or a refusal. To ask twice is safe, since the server keeps nothing.
   * No function is called once the question is dropped.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {object} request
   * @param {(answer: Answers[Route]) => void} answered
   * @param {Trouble} [trouble]
   */
  async ask(route, request, answered, { refusal, failure } = {}) {
    const { signal } = this.#controller;
    let answer;
    openQuestions++;
    for (let factor = 1; !signal.aborted; factor = Math.min(2 * factor, 16)) {
      const attempt = carry(route, request, signal, factor * firstPatience);
      answer = await attempt.catch((error) => (error instanceof Refusal ? error : undefined));
      if (answer !== undefined) break;
      if (!signal.aborted && !solving) failure?.();
      await pause(factor * firstPause);
    }
    openQuestions--;
    if (signal.aborted) return;
    if (answer instanceof Refusal) refusal?.(answer.message);
    else answered(answer);
  }
}

export const noAnswer = "The server does not answer. Trying again…";

/**
 * @param {(text: string) => void} say
 * @param {string} lack the sentence that comes before the cause of a refusal, such as "There is no review."
 * @returns {Trouble} that tells the player about it
 */
export function saying(say, lack) {
  return { refusal: (cause) => say(`${lack} ${sentence(cause)}`), failure: () => say(noAnswer) };
}
