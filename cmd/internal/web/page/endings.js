// Where a move leads: the ways in which the turn can end, as bars.
import { html } from "./dom.js";
import { roughChance } from "./words.js";

/** @import { Ending, Mistake } from "./api.js" */
/** @import { Child } from "./dom.js" */

const likeliestShown = 4;
/** @type {Ending} */
const noZero = { title: "A zero", kind: "zero", chance: 0, odds: "never", pays: "" };

/**
 * @param {Ending[]} endings
 * @param {string} title
 * @param {string} pays
 * @returns {Ending[]} these as one
 */
function together(endings, title, pays) {
  if (endings.length < 2) return endings;
  const chance = endings.reduce((sum, { chance }) => sum + chance, 0);
  return [{ ...endings[0], title, pays, chance, odds: roughChance(chance) }];
}

/**
 * @param {Ending[]} endings the likeliest first
 * @returns {Child} the likeliest few, and always the chance of a zero
 */
export function endingBars(endings) {
  if (endings.length === 0) return false;
  const zeros = endings.filter(({ kind }) => kind === "zero");
  const scores = endings.filter(({ kind }) => kind !== "zero");
  const rows = [
    ...scores.slice(0, likeliestShown),
    ...together(scores.slice(likeliestShown), "Another box", ""),
    ...(zeros.length > 0 ? together(zeros, noZero.title, "") : [noZero]),
  ].map(({ title, kind, chance, odds, pays }) =>
    html(
      "li",
      { class: kind },
      html("span", {}, title, kind !== "zero" && html("small", {}, ` ${pays}`)),
      html("progress", { value: chance, "aria-hidden": true }),
      html("b", {}, odds),
    ),
  );
  return html("ul", { class: "endings", "aria-label": "How the turn ends" }, ...rows);
}

/**
 * @param {Mistake} mistake
 * @returns {Child[]}
 */
export function whereEachLeads({ played, best, playedEndings, bestEndings }) {
  /** @type {(title: string, endings: Ending[], reasons: string[]) => Child} */
  const side = (title, endings, reasons) =>
    endings.length + reasons.length > 0 &&
    html("div", { class: "why" }, html("h3", {}, title), endingBars(endings), html("p", {}, reasons.join(" ")));
  return [side("As played", playedEndings, played), side("The better move", bestEndings, best)];
}
