// The scorecard.
import { portrait } from "./avatars.js";
import { pipsOf } from "./dice.js";
import { classes, html, note, tapButton } from "./dom.js";
import { avatarsOf } from "./players.js";
import { coachedMove, powers, shownSeat } from "./state.js";
import { rulesTitle } from "./words.js";

/** @import { Box, Game, Rules, Seat } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { State } from "./state.js" */

/**
 * @param {Rules} rules
 * @returns {Box[]} from the top of the printed card down
 */
export function printedBoxes({ boxes, order }) {
  return [...boxes].sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
}

/**
 * @param {Rules} rules
 * @returns {boolean} whether the lower boxes take two columns, since one would not fit on a phone
 */
export function isLong({ boxes }) {
  return boxes.filter(({ face }) => face === 0).length > 9;
}

/**
 * @param {string} title
 * @param {string | number} points
 * @returns {HTMLElement}
 */
function sum(title, points) {
  return html("p", { class: "sum" }, html("span", {}, title), " ", html("b", {}, String(points)));
}

/**
 * @param {Rules} rules
 * @param {Seat} seat
 * @returns {HTMLElement[]}
 */
function upperSums({ upperBonus, upperGoal }, seat) {
  if (upperBonus === 0) return [sum("Upper total", seat.upper)];
  const toGo = upperGoal - seat.upper;
  const standing = toGo > 0 ? `${toGo} more for the upper bonus` : "The upper bonus is earned";
  return [
    sum("Subtotal", `${seat.upper} / ${upperGoal}`),
    html("progress", { max: upperGoal, value: seat.upper, "aria-label": standing }),
    sum(`Bonus of ${upperBonus}`, seat.upperBonus),
    sum("Upper total", seat.upper + seat.upperBonus),
  ];
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Box} box
 * @returns {HTMLElement}
 */
function boxButton(state, game, box) {
  const table = state[state.table];
  const can = powers(table.now, game);
  const shown = shownSeat(state, game);
  const written = game.players[shown].boxes[box.name];
  const filled = written !== undefined;
  const toMove = shown === game.seat && !game.outcome;
  const offer = toMove && can.dice ? game.offers[box.name] : undefined;
  const diceless = can.person && state.table === "companion" && !game.rolled;
  const pickable = toMove && diceless && box.name in game.scores;
  const inPlay = toMove && (can.dice || diceless);
  const barred = inPlay && !filled && !offer && !pickable;
  const best = offer && coachedMove(table)?.box === box.name;
  const usable = can.person && (offer || pickable);

  const points = String(offer?.points ?? written ?? "");
  const bonus = offer?.bonus ? ` +${offer.bonus}` : "";
  let meaning = barred ? "not allowed now" : "open";
  if (filled) meaning = `holds ${points}`;
  if (offer) meaning = `score ${points}${bonus}${best ? ", as the coach would" : ""}`;
  const marked = box.name === state.latest || box.name === state.picking;
  const pays = offer && offer.points + offer.bonus > 0;
  return tapButton(
    { type: "box", box: box.name },
    {
      id: `box-${box.name}`,
      class: classes({ box: true, filled, barred, offered: offer, pickable, pays, best, marked }),
      "aria-label": `${box.title}: ${meaning}`,
      "aria-disabled": !usable,
      tabindex: usable ? 0 : -1,
    },
    box.face > 0 && pipsOf(box.face),
    html("span", { class: "title" }, box.title, html("small", {}, box.pays)),
    html("span", { class: "points" }, points, html("span", { class: "bonus" }, bonus)),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {HTMLElement[]}
 */
export function scorecard(state, game) {
  const { rules } = game;
  const shown = shownSeat(state, game);
  const seat = game.players[shown];
  const rulesName = rulesTitle(rules.name);
  /** @type {(label: string, boxes: Box[], sums: Child[]) => HTMLElement} */
  const section = (label, boxes, sums) =>
    html(
      "div",
      { class: "section", role: "group", "aria-label": label },
      html("div", { class: "boxes" }, ...boxes.map((box) => boxButton(state, game, box))),
      html("div", { class: "sums" }, ...sums),
    );
  const boxes = printedBoxes(rules);
  const upper = boxes.filter(({ face }) => face > 0);
  const lower = boxes.filter(({ face }) => face === 0);
  return [
    html(
      "div",
      { class: "owner" },
      portrait(avatarsOf(game.players)[shown]),
      html("h2", {}, html("bdi", {}, seat.name === "You" ? "Your card" : seat.name)),
      html("span", { class: "note", title: rulesName }, rulesName),
      html("p", { id: "total", class: "grand" }, "Total ", html("b", {}, String(seat.total))),
    ),
    section("Upper boxes", upper, upperSums(rules, seat)),
    section("Lower boxes", lower, [
      rules.spareTitle !== "" && !game.outcome && sum(rules.spareTitle, seat.spare),
      rules.yahtzeeBonus > 0 && sum("Yahtzee bonus", seat.yahtzeeBonus),
      sum("Lower total", seat.lower),
    ]),
  ];
}

/**
 * @param {Rules} rules
 * @param {Seat} seat
 * @returns {HTMLElement} a card at a glance
 */
export function smallCard(rules, seat) {
  const boxes = printedBoxes(rules).map(({ name, title }) => {
    const points = html("b", {}, String(seat.boxes[name] ?? "open"));
    return html("li", { class: name in seat.boxes ? "filled" : "" }, `${title} `, points);
  });
  const upper = rules.upperBonus > 0 ? `Upper ${seat.upper} of ${rules.upperGoal}. ` : "";
  const spare = rules.spareTitle && ` ${rules.spareTitle} ${seat.spare}.`;
  return html("div", {}, html("ul", { class: "small-card" }, ...boxes), note(`${upper}Total ${seat.total}.${spare}`));
}
