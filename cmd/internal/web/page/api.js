// What the server answers, and how to ask it.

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

// In milliseconds. Both double with each attempt, so that even a slow server gets to finish.
const firstPatience = 8000;
const firstPause = 500;
const longestPause = 8000;
/** How often to ask how far the solver has come, while a question waits. */
const progressPause = 500;

/** The share that is done of a solve that is seen to go on, or else 0. */
let solving = 0;
let openQuestions = 0;

/** @type {Set<() => void>} */
const pausing = new Set();

/** Makes every question that waits to be asked again go now. */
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
 * Sends all questions elsewhere than to a server.
 * @param {Carrier} carrier
 */
export function carryBy(carrier) {
  carry = carrier;
}

/** @param {(done: number) => void} listener is told how far a solve has come that questions wait for, and 0 after it */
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
 * Asks until there is an answer or a refusal. That is safe, since the server keeps nothing.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {() => void} failed is told of each attempt that fails
 * @returns {Promise<Answers[Route] | Refusal | undefined>} nothing once the signal has dropped the question
 */
async function ask(route, request, signal, failed) {
  for (let factor = 1; !signal.aborted; factor = Math.min(2 * factor, 16)) {
    try {
      return await carry(route, request, signal, factor * firstPatience);
    } catch (error) {
      if (error instanceof Refusal) return error;
    }
    if (!signal.aborted && !solving) failed();
    await pause(Math.min(factor * firstPause, longestPause));
  }
}

/** Latest stands for a question of which only the newest matters. Asking anew stops the work on the old one. */
export class Latest {
  #controller = new AbortController();
  /** @type {unknown} */
  #subject;

  /**
   * Drops the question unless it is about this subject.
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
   * Asks about the subject. Nothing is called once the question is dropped.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {object} request
   * @param {{answer: (answer: Answers[Route]) => void, refusal: (cause: string) => void, failure: () => void}} on
   */
  async ask(route, request, on) {
    const { signal } = this.#controller;
    openQuestions++;
    const answer = await ask(route, request, signal, on.failure);
    openQuestions--;
    if (signal.aborted || answer === undefined) return;
    if (answer instanceof Refusal) on.refusal(answer.message);
    else on.answer(answer);
  }
}

export const noAnswer = "The server does not answer. Trying again…";
