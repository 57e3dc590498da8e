// The scorecard, around rows that the game or the companion makes.
import { html } from "./dom.js";
import { pipsOf } from "./dice.js";

/**
 * @param {import("./api.js").Box} box
 * @returns {import("./dom.js").Child[]} the left part of a box's row
 */
export function boxTitle(box) {
  return [box.face > 0 && pipsOf(box.face), html("span", { class: "title" }, box.title, html("small", {}, box.pays))];
}

/**
 * @param {string} title
 * @param {string | number} points
 * @param {string} [name] a class
 * @returns {HTMLElement}
 */
function sum(title, points, name = "") {
  return html("p", { class: `sum ${name}` }, html("span", {}, title), " ", html("b", {}, String(points)));
}

/**
 * @param {import("./dom.js").Child} title
 * @param {import("./api.js").Rules} rules
 * @param {import("./api.js").Seat} seat
 * @param {(box: import("./api.js").Box) => HTMLElement} row
 * @param {HTMLElement} [bonusRow] in place of the sum of Yahtzee bonuses
 * @returns {HTMLElement[]}
 */
export function scorecard(title, rules, seat, row, bonusRow) {
  const toGo = rules.upperGoal - seat.upper;
  return [
    html("h2", {}, title, html("span", { class: "note" }, `${rules.name.replaceAll(",", ", ")} rules`)),
    html("div", { class: "section" },
      html("h3", {}, "Upper"),
      ...rules.boxes.filter((box) => box.face > 0).map(row),
      html("div", { class: "sums" },
        sum("Subtotal", `${seat.upper} / ${rules.upperGoal}`),
        html("progress", {
          max: rules.upperGoal, value: seat.upper,
          "aria-label": toGo > 0 ? `${toGo} more for the upper bonus` : "The upper bonus is earned",
        }),
        sum(`Bonus of ${rules.upperBonus}`, seat.upperBonus),
        sum("Upper total", seat.upper + seat.upperBonus))),
    html("div", { class: "section" },
      html("h3", {}, "Lower"),
      ...rules.boxes.filter((box) => box.face === 0).map(row),
      html("div", { class: "sums" },
        rules.yahtzeeBonus > 0 && (bonusRow ?? sum("Yahtzee bonus", seat.yahtzeeBonus)),
        sum("Lower total", seat.lower))),
    sum("Grand total", seat.total, "grand"),
  ];
}
