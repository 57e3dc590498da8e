// Figures and moves in words.

/** @import { Move } from "./api.js" */

export const allHeld = "All five are held. Fill a box, or let a die go.";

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
  return capital(cause) + (/[.?]$/.test(cause) ? "" : ".");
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
 * @param {boolean} chances whether it is a chance of winning, and not points
 * @returns {string} never rounded to nothing
 */
export function lossText(loss, chances) {
  const size = (chances ? 100 * loss : loss).toFixed(2);
  return (Number(size) === 0 ? "under 0.01" : size) + (chances ? "% of a win" : " points");
}

/**
 * @param {number} chance
 * @returns {string} never rounded to certain or impossible
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.00005) return "under 0.01%";
  if (chance > 0.99995 && chance < 1 - 1e-14) return "over 99.99%";
  return `${(100 * chance).toFixed(2)}%`;
}

/**
 * @param {Move} move
 * @returns {string}
 */
export function shortAction({ held, action }) {
  return held.length > 0 ? `hold ${held.join(" ")}` : action;
}
