// Figures and moves in words.

/** @import { Advice, Cost, Game, Move } from "./api.js" */

/**
 * @param {Game} game
 * @returns {string} "all five" or "all six"
 */
export function allDice({ rules }) {
  return rules.dice === 6 ? "all six" : "all five";
}

/**
 * @param {Game} game
 * @returns {string}
 */
export function allHeld(game) {
  return `${capital(allDice(game))} are held. Fill a box, or let a die go.`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} rules as the server names them
 * @returns {string} with spaces, at which a line can break
 */
export function rulesTitle(rules) {
  return `${rules.replaceAll(",", ", ")} rules`;
}

/**
 * @param {string} cause as the server gives it
 * @returns {string}
 */
export function sentence(cause) {
  return capital(cause) + (/[.?!]$/.test(cause) ? "" : ".");
}

/**
 * @param {number} value
 * @returns {string} to one decimal, with a sign unless that is 0.0
 */
export function signed(value) {
  const size = Math.abs(value).toFixed(1);
  if (Number(size) === 0) return size;
  return (value < 0 ? "−" : "+") + size;
}

/**
 * @param {number} loss
 * @returns {string} never rounded to nothing
 */
export function lossText(loss) {
  const size = loss.toFixed(2);
  return `${Number(size) === 0 ? "under 0.01" : size} points`;
}

/**
 * @param {Cost} cost
 * @returns {boolean}
 */
export function isMistake({ chance, points }) {
  return chance > 0 || points > 0;
}

/**
 * @param {Cost} cost
 * @returns {string} the chance of winning or, if that is not what was lost, the points
 */
export function costText({ chance, points }) {
  return chance > 0 ? `${percent(chance)} of a win` : lossText(points);
}

/**
 * @param {Cost} cost
 * @returns {string} the same as a person would round it: "about 4 points"
 */
export function roughCost({ chance, points }) {
  const size = 100 * chance || points;
  const rounded = size < 0.95 ? Math.max(0.1, Number(size.toFixed(1))) : Math.round(size);
  return `${size < 0.05 ? "under" : "about"} ${chance > 0 ? `${rounded}% of a win` : plural(rounded, "point")}`;
}

/**
 * @param {number} chance
 * @returns {string} as a person would round it: "1 in 6", "2 in 3" or "19 in 20"
 */
export function roughChance(chance) {
  if (chance <= 0) return "never";
  if (chance > 1 - 1e-9) return "always";
  const rarer = Math.min(chance, 1 - chance);
  let [part, whole] = [1, Number(Math.round(1 / rarer).toPrecision(2))];
  if (rarer > 0.365 && rarer < 0.45) [part, whole] = [2, 5];
  return `${(chance < 0.5 ? part : whole - part).toLocaleString("en")} in ${whole.toLocaleString("en")}`;
}

/**
 * @param {Advice} advice
 * @returns {string} what the best move is worth
 */
export function prospectOf({ chances, options: [{ value }] }) {
  if (!chances) return `expect about ${Math.round(value)}`;
  if (value > 0.999) return value < 1 ? "you win nearly always" : "you are sure to win";
  if (value < 0.001) return value > 0 ? "you hardly ever win" : "you cannot win";
  const close = value > 0.1 && value < 0.9;
  return `you win ${close ? `${Math.round(100 * value)}% of the time` : roughChance(value)}`;
}

/**
 * @param {number} chance
 * @returns {string} never rounded to certain or impossible
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.00005) return "under 0.01%";
  if (chance > 0.99995 && chance < 1) return "over 99.99%";
  return `${(100 * chance).toFixed(2)}%`;
}

/**
 * @param {Move} move
 * @returns {string}
 */
export function shortAction({ held, action }) {
  return held.length > 0 ? `hold ${held.join(" ")}` : action;
}
