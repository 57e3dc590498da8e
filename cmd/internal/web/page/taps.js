// What each tap means at a table. Nothing here touches the browser.
import { avatarsToRecord } from "./players.js";
import { contains, heldFaces, locate, powers, restOfRoll, rollOnShow, shownSeat } from "./state.js";
import { allHeld } from "./words.js";

/** @import { Game, Move, Offer, Seat } from "./api.js" */
/** @import { Moment, Player, Queued, State, Table, Tap } from "./state.js" */

/**
 * A tap leads to one of these, or to nothing.
 * @typedef {object} Meaning
 * @property {object} [request] to the server, whose answer is the next moment
 * @property {import("./drills.js").Deal} [deal] what that request is about, in practice
 * @property {Partial<Moment>} [change] that makes the next moment at once
 * @property {string} [picking] a box whose points are to be picked
 * @property {Offer} [picked] those points, if their roll is still to be picked
 * @property {string} [hint] why nothing happens
 */

/**
 * @param {State} state
 * @param {Queued} queued
 * @returns {Meaning}
 */
export function meaningOf(state, { tap, table }) {
  const { now, edits } = state[table];
  const { game } = now;
  switch (tap.type) {
    case "look":
      return { request: now.record ? { avatars: now.avatars, coach: false } : { new: { usual: true } } };
    case "new":
      return newGame(tap.rules, tap.players);
    case "open":
      return { request: { record: "", file: tap.file } };
    case "reopen":
      return { request: { record: tap.record, real: false } };
  }
  if (!game) return {};
  const can = powers(now, game);
  switch (tap.type) {
    case "again":
      return game.outcome ? newGame(game.rules.name, game.players) : {};
    case "undo":
      return game.canUndo ? { request: { action: "undo" } } : {};
    case "correct":
      return { request: { action: "correct", cards: game.players.map((seat, i) => cardText(seat, edits[i])) } };
    case "computer":
      return can.computer ? { request: { action: "computer" } } : {};
  }
  if (!can.person) return {};
  switch (tap.type) {
    case "roll":
      return can.roll && table === "play" ? { request: { action: "roll", move: holdOf(now) } } : {};
    case "die":
      return can.hold ? toggleHold(now, tap.die) : takeAway(now, tap.die);
    case "key":
      return enterFace(now, game, tap.face);
    case "entered":
      return { request: enteredRoll(now, game) };
    case "rest":
      return enterRest(state[table]);
    case "roll-number":
      return numberRoll(now, game, tap.roll);
    case "roll-step":
      return numberRoll(now, game, Math.min(Math.max(rollOnShow(now, game) + tap.by, 1), game.rolls));
    case "box":
      if (shownSeat(state, game) !== game.seat) return { hint: "That was another player's card." };
      return can.dice ? score(game, tap.box) : pickPoints(game, table === "companion", tap.box);
    case "points":
      return state.picking === tap.box ? fill(game, tap) : {};
    case "follow":
      if (!can.dice || !game.advice?.options.some(({ move }) => move === tap.option.move)) return {};
      if (tap.option.box) return score(game, tap.option.box);
      return { change: { held: locate(now.faces, tap.option.held, now.held), cause: "the coach's hold" } };
  }
  return {};
}

/**
 * @param {Move} option
 * @returns {Tap} that makes one of the coach's moves. It leaves the reasons out, since a waiting tap is saved.
 */
export function followTap({ move, action, box, held }) {
  return { type: "follow", option: { move, action, box, held } };
}

/**
 * @param {string} rules
 * @param {Player[]} players
 * @returns {Meaning}
 */
function newGame(rules, players) {
  const seats = players.map(({ name, strategy }) => ({ name, strategy }));
  return { request: { record: "", new: { rules, players: seats }, avatars: avatarsToRecord(players) } };
}

/**
 * @param {Seat} seat
 * @param {Record<string, string>} [edits]
 * @returns {Record<string, string | number>} the card's entries by box, where "" is an open one
 */
export function editedCard({ boxes, yahtzeeBonus, card, spare }, edits) {
  // A new card's spare rolls say nothing about the game that is copied onto it.
  return { ...boxes, "yahtzee-bonus": yahtzeeBonus || "", spare: card.includes("spare=") ? spare : "", ...edits };
}

/**
 * @param {Seat} seat
 * @param {Record<string, string>} [edits]
 * @returns {string}
 */
function cardText(seat, edits) {
  return Object.entries(editedCard(seat, edits))
    .filter(([, value]) => value !== "")
    .map((entry) => entry.join("="))
    .join(",");
}

/**
 * @param {Moment} now
 * @returns {string}
 */
export function holdOf(now) {
  return `hold ${heldFaces(now).join("") || "none"}`;
}

/**
 * @param {Moment} now
 * @param {number} die
 * @returns {Meaning}
 */
export function toggleHold(now, die) {
  if (die >= now.faces.length) return {};
  const held = now.faces.map((_, place) => (place === die ? !now.held[place] : now.held[place]));
  return { change: { held, cause: `${held[die] ? "holding" : "letting go of"} the ${now.faces[die]}` } };
}

/**
 * Takes away a die of the real roll that is being tapped in.
 * @param {Moment} now
 * @param {number} die
 * @returns {Meaning}
 */
function takeAway(now, die) {
  if (die >= now.entered.length) return {};
  const entered = now.entered.filter((_, other) => other !== die);
  return { change: { entered, cause: `taking away the ${now.entered[die]}` } };
}

/**
 * A real roll is always all the dice, whichever were held, so that no run of faces can be read in two ways.
 * @param {Moment} now
 * @param {Game} game
 * @param {number} face
 * @returns {Meaning}
 */
function enterFace(now, game, face) {
  if (powers(now, game).roll) return { change: { entered: [...now.entered, face], cause: `the ${face}` } };
  if (game.roll < game.rolls) return { hint: allHeld(game) };
  return { hint: "That was the last roll. Fill a box, or use Undo." };
}

/**
 * Completes a real roll with the held dice. If only the roll's number has been given, the dice on show become that roll.
 * @param {Table} table
 * @returns {Meaning}
 */
function enterRest(table) {
  const { entered, faces, roll, game } = table.now;
  if (entered.length === 0) return roll > 0 && game?.rolled ? { request: { action: "dice", dice: faces, roll } } : {};
  const rest = restOfRoll(table);
  return rest.length > 0 ? { change: { entered: [...entered, ...rest], cause: "the held dice" } } : {};
}

/**
 * Where no die is marked as held, the hold is the coach's best that fits the new roll. With no coach the server picks.
 * @param {Moment} now
 * @param {Game} game
 * @returns {object}
 */
function enteredRoll(now, game) {
  const dice = now.entered;
  const fitting = game.advice?.options.find(({ box, held }) => !box && contains(dice, held));
  const move = heldFaces(now).length > 0 ? holdOf(now) : fitting?.move;
  return { action: "dice", dice, roll: now.roll === game.roll + 1 ? 0 : now.roll, move };
}

/**
 * Sets which roll is being tapped in. To choose the roll that is already on the table shows its dice again.
 * @param {Moment} now
 * @param {Game} game
 * @param {number} roll
 * @returns {Meaning}
 */
function numberRoll(now, game, roll) {
  const stated = game.rolled && roll === game.roll && now.entered.length === 0 ? 0 : roll;
  return stated === now.roll ? {} : { change: { roll: stated, cause: "the number of the roll" } };
}

/**
 * @param {Game} game
 * @param {string} box
 * @returns {Meaning}
 */
function score(game, box) {
  if (box in game.offers) return { request: { action: "score", move: `score ${box}` } };
  return { hint: whyNot(game, box) };
}

/**
 * @param {Game} game
 * @param {boolean} real
 * @param {string} box
 * @returns {Meaning}
 */
function pickPoints(game, real, box) {
  if (!real) return { hint: "Roll the dice first." };
  if (game.rolled) return { hint: "Finish tapping in this roll first, or use Undo." };
  return box in game.scores ? { picking: box } : { hint: whyNot(game, box) };
}

/**
 * @param {Game} game
 * @param {string} box
 * @returns {string} why the box cannot be filled
 */
export function whyNot(game, box) {
  if (box in game.players[game.seat].boxes) {
    const real = Object.keys(game.scores).length > 0;
    return `That box is already filled.${real ? " Edit cards, in the menu, can change it." : ""}`;
  }
  return game.rules.forcedOrder ? "The boxes are filled from the top." : "The joker rule does not allow that box.";
}

/**
 * @param {Game} game
 * @param {Offer & {box: string, roll?: number}} tap
 * @returns {Meaning}
 */
function fill({ scores }, { box, points, bonus, roll }) {
  const picked = scores[box]?.find((offer) => offer.points === points && offer.bonus === bonus);
  if (picked?.rolls && !roll) return { picking: box, picked };
  return {
    request: { action: "fill", score: `${box}=${points},yahtzee-bonus=${bonus}${roll ? `,roll=${roll}` : ""}` },
  };
}
