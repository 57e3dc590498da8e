// Charts, drawn as SVG at the width that there is room for. They shrink with the window, and never grow.
import { html, svg } from "./dom.js";
import { plural, signed } from "./words.js";

/** @import { Chances, Review } from "./api.js" */

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @returns {number[]} round numbers from low to high, about `most` of them or fewer
 */
export function ticks(low, high, most) {
  const step = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500].find((size) => (high - low) / size <= most) ?? 1000;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} from
 * @param {number} to
 * @returns {(value: number) => number} a linear function that takes `low` to `from`, and `high` to `to`
 */
export function scale(low, high, from, to) {
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} description
 * @param {SVGElement[]} parts
 * @returns {SVGElement}
 */
export function chart(width, height, description, parts) {
  const size = { width, viewBox: `0 0 ${width} ${height}` };
  return svg("svg", { class: "chart", ...size, role: "img", "aria-label": description }, ...parts);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {string} [anchor]
 * @returns {SVGElement}
 */
export function label(x, y, text, anchor = "middle") {
  return svg("text", { x, y, "text-anchor": anchor }, text);
}

/**
 * @param {number[]} values
 * @param {(value: number) => number} y
 * @param {[left: number, right: number]} ends of the lines
 * @param {string} [unit]
 * @returns {SVGElement[]} a line across the chart for each value, with its number at the left
 */
export function gridLines(values, y, [x1, x2], unit = "") {
  return values.flatMap((value) => [
    svg("line", { class: value === 0 ? "axis" : "grid", x1, x2, y1: y(value), y2: y(value) }),
    label(x1 - 5, y(value) + 4, String(value).replace("-", "−") + unit, "end"),
  ]);
}

/**
 * @param {Record<string, string>} entries what each class stands for
 * @returns {HTMLElement}
 */
export function legend(entries) {
  const keys = Object.entries(entries).map(([name, text]) => html("span", {}, html("i", { class: name }), text));
  return html("p", { class: "legend" }, ...keys);
}

/**
 * @param {[text: string, middle: number]} side the title of the vertical axis, and its y
 * @param {[text: string, middle: number]} foot the title of the horizontal axis, and its x
 * @param {number} height of the chart
 * @returns {SVGElement[]}
 */
export function axisTitles([side, y], [foot, x], height) {
  return [
    svg("text", { class: "title", transform: `translate(10 ${y}) rotate(-90)`, "text-anchor": "middle" }, side),
    svg("text", { class: "title", x, y: height - 5, "text-anchor": "middle" }, foot),
  ];
}

/**
 * @param {string} look its class
 * @param {[left: number, width: number]} across
 * @param {[number, number]} ends the y of its foot and of its tip
 * @param {string} title shown under the pointer
 * @returns {SVGElement}
 */
function bar(look, [x, width], [foot, tip], title) {
  const shape = { x, width, y: Math.min(foot, tip), height: Math.abs(foot - tip) };
  return svg("rect", { class: look, ...shape }, svg("title", {}, title));
}

/**
 * @param {Chances} chances
 * @param {boolean} rolled whether they are for the dice on the table
 * @param {number} width
 * @returns {HTMLElement}
 */
export function chancesChart({ low, step, shares, middle, games }, rolled, width) {
  // Without a margin, a few bars would each be very wide.
  const margin = Math.max(0, Math.ceil((12 - shares.length) / 2)) * step;
  const first = Math.max(0, low - margin);
  const end = low + step * shares.length + margin;
  const x = scale(first, end, 52, width - 12);
  const top = 100 * Math.max(...shares);
  const y = scale(0, top, 104, 8);
  const grid = gridLines(ticks(0, top + 1e-6, 4), y, [x(first), x(end)], "%");
  const bars = shares.map((share, i) => {
    const from = low + i * step;
    const usual = from + step > middle[0] && from <= middle[1];
    const scores = step > 1 ? `${from} to ${from + step - 1}` : from;
    const title = `${scores}: ${(100 * share).toFixed(1)}%`;
    return bar(usual ? "luck" : "luck rare", [x(from) + 0.5, x(step) - x(0) - 1], [y(0), y(100 * share)], title);
  });
  const scores = ticks(first, end - 1, width / 60).map((score) => label(x(score + 0.5), 119, String(score)));
  const start = rolled ? "With these dice" : "From this card";
  const ends = middle[0] === middle[1] ? `on ${middle[0]}` : `between ${middle[0]} and ${middle[1]}`;
  const source = games ? `, going by ${plural(games, "simulated game")}` : "";
  const summary = `${start} and the best play for points, at least four games in five end ${ends}${source}.`;
  const titles = axisTitles(["Chance", 56], ["Final score", x((first + end) / 2)], 140);
  return html(
    "figure",
    {},
    html("h3", {}, "Chances of final scores"),
    chart(width, 140, summary, [...grid, ...bars, ...scores, ...titles]),
    html("figcaption", { class: "note" }, summary),
  );
}

/**
 * @typedef {{luck: number, loss: number, cost: number, unseen: number}} Change what a roll and its move did to the
 *   expected final score. The cost is the part of the loss that was a mistake. The rest was given up to win.
 * @typedef {{first: number, turns: Change[][]}} Changes the number of the first turn, and each turn's changes in order
 */

/**
 * @param {Review} review with at least one turn
 * @param {number} turn that is under way
 * @param {number} width
 * @returns {HTMLElement[]}
 */
export function reviewCharts(review, turn, width) {
  const { decisions, unseenTurns, luck } = review;
  const all = [
    ...unseenTurns.map(({ turn, change }) => ({ turn, luck: 0, loss: 0, cost: 0, unseen: change })),
    ...decisions.map(({ turn, luck, loss, cost }) => ({ turn, luck, loss, cost: cost.points, unseen: 0 })),
  ];
  const waiting = decisions.reduce((rest, d) => rest - d.luck, luck); // of dice that still wait for a move
  if (Math.abs(waiting) > 1e-6) all.push({ turn, luck: waiting, loss: 0, cost: 0, unseen: 0 });
  const first = Math.min(...all.map(({ turn }) => turn));
  const last = Math.max(...all.map(({ turn }) => turn));
  const turns = Array.from({ length: last - first + 1 }, (_, i) => all.filter(({ turn }) => turn === first + i));
  return [expectedChart(review, { first, turns }, width), turnsChart(review, { first, turns }, width)];
}

/**
 * @param {Changes} game
 * @param {number[]} values that the vertical axis must cover
 * @param {number} width
 * @param {number} height
 * @returns {{x: (turns: number) => number, y: (value: number) => number, axes: SVGElement[]}}
 */
function turnAxes({ first, turns }, values, width, height) {
  const low = Math.min(...values) - 3;
  const high = Math.max(...values) + 3;
  const x = scale(0, turns.length, 48, width - 6);
  const y = scale(low, high, height - 38, 6);
  const grid = gridLines(ticks(low, high, 5), y, [x(0), x(turns.length)]);
  const numbers = ticks(first, first + turns.length - 1, width / 20).map((turn) =>
    label(x(turn - first + 0.5), height - 22, String(turn)),
  );
  const titles = axisTitles(["Points", (height - 32) / 2], ["Turn", x(turns.length / 2)], height);
  return { x, y, axes: [...grid, ...numbers, ...titles] };
}

/**
 * @param {Review} review
 * @param {Changes} game
 * @param {number} width
 * @returns {HTMLElement} the expected score through a game
 */
function expectedChart(review, game, width) {
  const steps = [{ at: 0, actual: review.expected, flawless: review.expected }];
  game.turns.forEach((changes, turn) =>
    changes.forEach(({ luck, loss, cost, unseen }, i) => {
      const { actual, flawless } = steps[steps.length - 1];
      steps.push({
        at: turn + (i + 1) / changes.length,
        actual: actual + luck + unseen - loss,
        flawless: flawless + luck + unseen - loss + cost,
      });
    }),
  );
  const height = 230;
  const values = steps.flatMap((s) => [s.actual, s.flawless]);
  const { x, y, axes } = turnAxes(game, values, width, height);
  const actual = steps.map((s) => `${x(s.at)},${y(s.actual)}`);
  const flawless = steps.map((s) => `${x(s.at)},${y(s.flawless)}`);
  const description = `The expected score went from ${review.expected.toFixed(1)} to ${review.final.toFixed(1)}.`;
  return html(
    "figure",
    {},
    html("h3", {}, "Expected final score"),
    chart(width, height, description, [
      ...axes,
      svg("polygon", { class: "gap", points: [...actual, ...[...flawless].reverse()].join(" ") }),
      svg("polyline", { class: "flawless", points: flawless.join(" ") }),
      svg("polyline", { class: "path", points: actual.join(" ") }),
    ]),
    review.cost > 0 && legend({ path: "As played", flawless: "Without the errors" }),
  );
}

/**
 * @param {Review} review
 * @param {Changes} game
 * @param {number} width
 * @returns {HTMLElement} each turn's luck and errors
 */
function turnsChart(review, game, width) {
  const sums = game.turns.map((changes) => ({
    luck: changes.reduce((sum, change) => sum + change.luck, 0),
    errors: changes.reduce((sum, change) => sum - change.cost, 0),
    unseen: changes.reduce((sum, change) => sum + change.unseen, 0),
  }));
  const kinds = {
    ...(review.decisions.length > 0 && { luck: "Luck", errors: "Errors" }),
    ...(review.unseenTurns.length > 0 && { unseen: "Unseen" }),
  };
  const height = 175;
  const { x, y, axes } = turnAxes(game, [0, ...sums.flatMap(Object.values)], width, height);
  const bars = sums.flatMap((sum, turn) => {
    const parts = Object.entries(sum).filter(([, value]) => value !== 0);
    return parts.map(([kind, value], i) => {
      const room = 0.76 / Math.max(2, parts.length);
      const from = turn + 0.5 + (i - parts.length / 2) * room;
      return bar(kind, [x(from), x(0.85 * room) - x(0)], [y(0), y(value)], `${kind}: ${signed(value)}`);
    });
  });
  return html(
    "figure",
    {},
    html("h3", {}, "What each turn did to it"),
    chart(width, height, "Luck and errors in each turn. The table of every move has the figures.", [...axes, ...bars]),
    legend(kinds),
  );
}
