// Pictures of dice and of moves.
import { capital, html, svg } from "./dom.js";

/** The pips of each face, as cells of a three by three grid. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} face 1 to 6, or 0 for a blank
 * @returns {SVGElement}
 */
export function pipsOf(face) {
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true },
    ...pips[face].map((cell) => svg("circle", { cx: 27 + 23 * (cell % 3), cy: 26 + 23 * Math.floor(cell / 3), r: 9 })));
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

/**
 * Finds some faces among the dice, and takes dice that are already held before others.
 * @param {number[]} faces the dice as they lie
 * @param {number[]} wanted
 * @param {boolean[]} [held]
 * @returns {boolean[]} by die
 */
export function locate(faces, wanted, held = []) {
  const found = faces.map(() => false);
  for (const face of wanted) {
    const free = faces.map((_, i) => i).filter((i) => faces[i] === face && !found[i]);
    if (free.length > 0) found[free.find((i) => held[i]) ?? free[0]] = true;
  }
  return found;
}

/**
 * Lays out a roll so that the held dice stay where they lie.
 * @param {number[]} roll
 * @param {number[]} faces the dice as they lay
 * @param {boolean[]} held
 * @returns {number[]}
 */
export function layOut(roll, faces, held) {
  const kept = locate(roll, faces.filter((_, i) => held[i]));
  const thrown = roll.filter((_, i) => !kept[i]);
  return roll.map((_, i) => (held[i] ? faces[i] : (thrown.shift() ?? 0)));
}
