// How the server's answer to a tap becomes the next moment. Nothing here touches the browser.
import { contains, freshMoment, heldFaces, locate } from "./state.js";
import { isMistake, roughCost, shortAction } from "./words.js";

/** @import { Game, Move } from "./api.js" */
/** @import { Moment, Table, Tap } from "./state.js" */

export const changeOfGame = "the change of game";

/**
 * @param {Tap} tap
 * @returns {boolean} whether it puts another game in this one's place
 */
export function replacesGame({ type }) {
  return ["new", "again", "open", "reopen"].includes(type);
}

/**
 * @param {Table} table
 * @param {Tap} tap
 * @param {Game} answer
 * @param {number} time
 * @returns {Moment}
 */
export function momentAfter({ now, coach }, tap, answer, time) {
  const game = now.game?.record === answer.record ? { ...answer, advice: now.game.advice } : answer;
  const ended = game.id && game.players.some(({ strategy }) => !strategy) ? { id: game.id, time } : undefined;
  /** @type {Moment} */
  const next = { ...freshMoment(game.record), game, ended, cause: causeOf(now, tap, game) };
  if (tap.type === "look")
    return { ...now, ...lay(game, now), record: game.record, game, ended: now.ended ?? ended, avatars: undefined };
  if (replacesGame(tap)) return { ...next, ...lay(game, next) };
  if (tap.type === "computer") Object.assign(next, { cost: now.cost, slip: now.slip });
  else if (coach && game.played) Object.assign(next, costOf(now, game.played));

  if (tap.type === "entered") return { ...next, faces: now.entered, held: now.entered.map(() => false) };
  if ((tap.type === "roll" || tap.type === "computer") && game.rolled) {
    const held = game.dice.map((_, die) => game.roll > 1 && Boolean(now.held[die]));
    return { ...next, faces: throwDice(game.dice, now), held };
  }
  return { ...next, ...lay(game, now) };
}

/**
 * Lays out a game's dice, and leaves as they lie those that are still the same.
 * @param {Game} game
 * @param {Moment} now
 * @returns {Pick<Moment, "faces" | "held">}
 */
function lay(game, now) {
  const same = contains(now.faces, game.dice) && now.faces.length === game.rules.dice;
  const faces = same ? now.faces : [...game.dice, 1, 2, 3, 4, 5, 6].slice(0, game.rules.dice);
  const stillHeld = same ? heldFaces(now) : [];
  return { faces, held: locate(faces, game.rolled ? stillHeld : game.dice, now.held) };
}

/**
 * Lays out a roll so that the held dice stay where they lie.
 * @param {number[]} roll
 * @param {Moment} now
 * @returns {number[]}
 */
function throwDice(roll, now) {
  const kept = locate(roll, heldFaces(now));
  const thrown = roll.filter((_, die) => !kept[die]);
  return roll.map((_, die) => (now.held[die] ? now.faces[die] : (thrown.shift() ?? 0)));
}

/**
 * @param {Moment} now
 * @param {Move} played
 * @returns {Partial<Moment>} what a move gave up against the coach's, if anything
 */
function costOf({ game, record }, played) {
  const advice = game?.advice;
  const option = advice?.options.find(({ move }) => move === played.move);
  if (!advice || advice.provisional || !option || !isMistake(option.cost)) return {};
  const cost = `Last move cost ${roughCost(option.cost)}. Better: ${shortAction(advice.options[0])}.`;
  return { cost, slip: { record, move: played.move } };
}

/**
 * @param {Game | undefined} before
 * @param {Game} after
 * @returns {{box: string, text: string} | undefined} the box that was filled, and words such as "25 in Full House"
 */
export function scoreBetween(before, after) {
  if (!before) return undefined;
  const was = before.players[before.seat];
  const is = after.players[before.seat];
  const box = after.rules.boxes.find(({ name }) => name in is.boxes && !(name in was.boxes));
  if (!box) return undefined;
  const bonus = is.yahtzeeBonus - was.yahtzeeBonus;
  const text = `${is.boxes[box.name]} in ${box.title}${bonus > 0 ? `, with a bonus of ${bonus}` : ""}`;
  return { box: box.name, text };
}

/**
 * @param {Moment} now
 * @param {Tap} tap
 * @param {Game} game
 * @returns {string}
 */
function causeOf(now, tap, game) {
  if (replacesGame(tap)) return changeOfGame;
  switch (tap.type) {
    case "roll":
      return "the roll";
    case "rest":
      return "the number of the roll";
    case "correct":
      return "the changes to the cards";
    case "box":
    case "points":
    case "follow":
      return scoreBetween(now.game, game)?.text ?? "";
  }
  return now.cause;
}
