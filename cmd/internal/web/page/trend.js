// The chart of errors from game to game.
import { axisTitles, chart, gridLines, label, legend, scale, ticks } from "./charts.js";
import { html, svg } from "./dom.js";

/** @import { Skill } from "./api.js" */

const height = 220;

/**
 * @param {number[]} errors of one game or more, the earliest first
 * @param {Skill} skill
 * @param {number} width
 * @returns {HTMLElement}
 */
export function trendChart(errors, skill, width) {
  const games = errors.length;
  const top = 1.08 * Math.max(5, ...errors, ...skill.scale.map((level) => level.errors));
  const right = width - 52;
  const x = scale(0.5, games + 0.5, 44, right);
  const y = scale(0, top, height - 40, 6);
  const grid = gridLines(ticks(0, top, 5), y, [x(0.5), right]);
  const numbers = ticks(1, games, width / 70).map((game) => label(x(game), height - 22, String(game)));
  let lowest = Infinity;
  const levels = skill.scale.flatMap(({ title, errors }) => {
    // Under some rules two levels are so close that their names would overlap, so each is kept above the last.
    lowest = Math.min(lowest - 11, y(errors) + 4);
    const line = svg("line", { class: "level", x1: x(0.5), x2: right, y1: y(errors), y2: y(errors) });
    return [line, label(right + 4, lowest, title, "start")];
  });
  const look = games > 100 ? { class: "luck rare", r: 1.8 } : { class: "luck", r: 3.5 };
  const dots = errors.map((lost, i) => svg("circle", { ...look, cx: x(i + 1), cy: y(lost) }));
  const parts = [...grid, ...numbers, ...levels, ...dots];

  const mean = skill.errors;
  const trend = skill.telling ? skill.trend : null;
  if (mean && trend) {
    // The line that fits best runs through the mean, in the middle game.
    const fitted = errors.map((_, i) => ({ game: i + 1, lost: mean.value + trend.value * (i - (games - 1) / 2) }));
    const inside = fitted.filter(({ lost }) => lost >= 0 && lost <= top);
    parts.push(svg("polyline", { class: "path", points: inside.map((p) => `${x(p.game)},${y(p.lost)}`).join(" ") }));
  }
  const titles = axisTitles(["Points lost", (height - 34) / 2], ["Game", x((games + 1) / 2)], height);
  return html(
    "figure",
    {},
    chart(width, height, "The points lost to errors in each game, from the earliest on.", [...parts, ...titles]),
    legend({
      "luck dot": "A game",
      ...(trend && { path: "Trend" }),
      ...(levels.length > 0 && { level: "The computer's levels" }),
    }),
  );
}
