// What the server answers, and how to ask it.

/**
 * @typedef {{name: string, title: string, pays: string, face: number, possible: number[]}} Box
 * @typedef {{name: string, game: string, joker: string, upperGoal: number, upperBonus: number, yahtzeeBonus: number, boxes: Box[]}} Rules
 * @typedef {{usual: Rules, games: Rules[], maxPlayers: number}} Choices
 * @typedef {{name: string, strategy: string, card: string, boxes: Record<string, number>, upper: number,
 *   upperBonus: number, yahtzeeBonus: number, lower: number, total: number}} Seat
 * @typedef {{move: string, action: string, box: string, held: number[]}} Move
 * @typedef {Move & {value: number, loss: number, reasons: string[]}} Option
 * @typedef {{headline: string, chances: boolean, provisional: boolean, remarks: string[], options: Option[]}} Advice
 * @typedef {{record: string, rules: Rules, players: Seat[], seat: number, turn: number, roll: number, dice: number[],
 *   rolled: boolean, offers: Record<string, {points: number, bonus: number}>, joker: string, canUndo: boolean,
 *   outcome: string, winners: number[], played: Move | null, advice: Advice | null}} Game
 * @typedef {{rules: Rules, seat: Seat, done: boolean, joker: string, advice: Advice | null}} Companion
 * @typedef {{low: number, step: number, shares: number[], games: number, middle: [number, number]}} Chances
 * @typedef {{turn: number, roll: number, dice: number[], played: Move, best: Move, luck: number, loss: number, forWin: string}} Decision
 * @typedef {{name: string, verdict: string, final: number, expected: number, luck: number, errors: number, decisions: Decision[]}} Review
 * @typedef {{rules: Choices, game: Game, coach: Advice, companion: Companion, chances: Chances, review: Review[]}} Answers
 */

/** The server understood the request, and says what is wrong with it. */
export class Refusal extends Error {}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, request, signal) {
  let response;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal,
    });
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Your game is safe: start yahtzee serve, and try again.", { cause });
  }
  const answer = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw response.status === 422 ? new Refusal(answer.error) : new Error(answer.error);
  return answer;
}

/** Latest stands for a question of which only the newest matters. Asking anew stops the server's work on the old one. */
export class Latest {
  #controller = new AbortController();

  /** @returns {AbortSignal} the signal for the next question */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
