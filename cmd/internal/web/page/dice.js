// Pictures of dice and of moves.
import { html, svg } from "./dom.js";
import { capital } from "./words.js";

/** The pips of each face, as cells of a three by three grid. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} face 1 to 6, or 0 for a blank
 * @returns {SVGElement}
 */
export function pipsOf(face) {
  const dots = pips[face].map((i) => svg("circle", { cx: 27 + 23 * (i % 3), cy: 26 + 23 * Math.floor(i / 3), r: 9 }));
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, ...dots);
}

/**
 * @param {number[]} faces
 * @returns {HTMLElement} small dice, to stand in a line of text
 */
export function smallDice(faces) {
  return html("span", { class: "faces", role: "img", "aria-label": faces.join(" ") }, ...faces.map(pipsOf));
}

/**
 * @param {import("./api.js").Move} move
 * @returns {HTMLElement}
 */
export function moveLabel(move) {
  if (move.held.length === 0) return html("span", {}, capital(move.action));
  return html("span", { class: "move" }, "Hold", smallDice(move.held));
}
