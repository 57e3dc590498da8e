// Draws a game: the players, the dice, the button and the card.
import { avatarOf, portrait } from "./avatars.js";
import { boxTitle, scorecard } from "./card.js";
import { locate, pipsOf } from "./dice.js";
import { byId, classes, fill, html } from "./dom.js";
import { saved } from "./store.js";

/**
 * @typedef {object} Scene
 * @property {import("./api.js").Game} game
 * @property {import("./api.js").Advice | null} advice
 * @property {number} shown whose card is on show
 * @property {string} latest the box that was just filled on that card
 * @property {string} news what has just happened
 * @typedef {{show: (seat: number) => void, hold: (die: number) => void, score: (box: string) => void}} Handlers
 */

const lastRoll = 3;

/**
 * @param {import("./api.js").Game} game
 * @returns {{computer: boolean, hold: boolean, roll: boolean, score: boolean}} who moves, and what a person can do
 */
export function powers(game) {
  const computer = !game.outcome && game.players[game.seat].strategy !== "";
  const person = !game.outcome && !computer;
  const hold = person && game.rolled && game.roll < lastRoll;
  return { computer, hold, roll: (person && !game.rolled) || (hold && saved.held.includes(false)), score: person && game.rolled };
}

/**
 * @param {import("./api.js").Game} game
 * @returns {string}
 */
function instruction(game) {
  const can = powers(game);
  if (game.outcome || can.computer) return "";
  if (game.turn === 1 && game.roll === 0 && game.players.length === 1) return "Roll to play alone, or choose New game to add friends or the computer.";
  if (!game.rolled) return game.roll === 0 ? "Roll the dice to start your turn." : "Roll the dice that are not held.";
  if (!can.hold) return "That was the last roll. Fill a box.";
  return can.roll ? "Tap dice to hold them and roll again, or fill a box." : "All five are held. Fill a box, or let a die go.";
}

/**
 * @param {import("./api.js").Game} game
 * @returns {string}
 */
export function status(game) {
  const { name } = game.players[game.seat];
  return game.outcome || (name === "You" ? "Your turn" : `${name} to play`);
}

/**
 * @param {{name: string, total: number}} player
 * @param {number} seat
 * @param {import("./dom.js").Attributes} attributes
 * @returns {HTMLElement}
 */
export function playerChip({ name, total }, seat, attributes) {
  return html("button", { type: "button", ...attributes },
    portrait(avatarOf(seat)), html("bdi", { class: "name" }, name), " ", html("b", {}, String(total)));
}

/**
 * @param {Scene} scene
 * @param {Handlers} on
 * @param {boolean} thrown whether the dice that are not held have just been rolled
 */
export function drawDice({ game, advice }, on, thrown) {
  const can = powers(game);
  const best = advice && !advice.provisional ? locate(saved.faces, advice.options[0].held, saved.held) : [];
  fill(byId("dice"), ...[0, 1, 2, 3, 4].map((i) => {
    const [face, held] = [saved.faces[i] ?? i + 1, saved.held[i] ?? false];
    const idle = !game.rolled && !held;
    return html("button", {
      type: "button", id: `die-${i}`, class: classes({ die: true, held, idle, best: best[i], thrown: thrown && !held }),
      "aria-label": idle ? "A die, not rolled" : `Hold the ${face}${best[i] ? ", as the coach would" : ""}`,
      "aria-pressed": held, "aria-disabled": !can.hold, tabindex: can.hold ? 0 : -1, click: () => on.hold(i),
    }, pipsOf(face));
  }));
}

/**
 * @param {Scene} scene
 * @param {Handlers} on
 */
export function drawTable({ game, advice, shown, latest, news }, on) {
  const can = powers(game);
  const best = advice && !advice.provisional ? advice.options[0] : undefined;
  fill(byId("players"), ...game.players.map((player, seat) => playerChip(player, seat, {
    id: `player-${seat}`, "aria-pressed": seat === shown, click: () => on.show(seat),
    class: classes({ player: true, "to-move": !game.outcome && seat === game.seat, winner: game.winners.includes(seat) }),
  })));
  byId("status").textContent = status(game);
  byId("turn").textContent = game.outcome ? "" : `Turn ${game.turn} of ${game.rules.boxes.length}`;
  byId("roll-label").textContent = game.outcome ? "See the review" : "Roll Dice";
  byId("roll").ariaDisabled = String(!can.roll && !game.outcome);
  byId("roll").classList.toggle("best", best?.move === "hold none");
  fill(byId("rolls-left"), ...(game.outcome ? [] : [3, 2, 1].map((roll) => html("i", { class: roll > game.roll ? "left" : "" }))));
  byId("undo").ariaDisabled = String(!game.canUndo);
  const coaching = advice && html("strong", {}, advice.provisional ? "Working out the best move to win…" : advice.headline);
  fill(byId("message"), game.joker && `${game.joker} `, coaching ?? (!game.joker && `${news} ${instruction(game)}`));

  const seat = game.players[shown];
  const live = game.rolled && shown === game.seat;
  const title = html("bdi", {}, portrait(avatarOf(shown)), seat.name === "You" ? "Your card" : seat.name);
  fill(byId("card"), ...scorecard(title, game.rules, seat, (box) => {
    const filled = box.name in seat.boxes;
    const offer = live ? game.offers[box.name] : undefined;
    const barred = live && !filled && !offer;
    const isBest = offer && best?.box === box.name;
    const points = String(offer?.points ?? seat.boxes[box.name] ?? "");
    const bonus = offer?.bonus ? ` +${offer.bonus}` : "";
    const state = offer ? `score ${points}${bonus}` : filled ? `holds ${points}` : barred ? "not allowed for this joker" : "open";
    return html("button", {
      type: "button", id: `box-${box.name}`, click: () => live && on.score(box.name),
      class: classes({ box: true, filled, barred, offered: offer, pays: offer && offer.points + offer.bonus > 0, best: isBest, latest: box.name === latest }),
      "aria-label": `${box.title}: ${state}${isBest ? ", as the coach would" : ""}`,
      "aria-disabled": !(offer && can.score), tabindex: offer && can.score ? 0 : -1,
    }, ...boxTitle(box), html("span", { class: "points" }, points, html("span", { class: "bonus" }, bonus)));
  }));
}
