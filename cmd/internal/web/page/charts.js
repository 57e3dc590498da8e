// Charts, drawn as SVG at the width that they are shown at.
import { html, svg } from "./dom.js";

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @returns {number[]} at most about so many round numbers from low to high
 */
function ticks(low, high, most) {
  const step = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500].find((size) => (high - low) / size <= most) ?? 1000;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} from
 * @param {number} to
 * @returns {(value: number) => number} the map of low to high onto from to to
 */
function scale(low, high, from, to) {
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} description
 * @param {SVGElement[]} parts
 * @returns {SVGElement}
 */
function chart(width, height, description, parts) {
  return svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description }, ...parts);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {string} [anchor]
 * @returns {SVGElement}
 */
function label(x, y, text, anchor = "middle") {
  return svg("text", { x, y, "text-anchor": anchor }, text);
}

/**
 * @param {Record<string, string>} entries what each class stands for
 * @returns {HTMLElement}
 */
function legend(entries) {
  return html("p", { class: "legend" }, ...Object.entries(entries).map(([name, text]) => html("span", {}, html("i", { class: name }), text)));
}

/**
 * @param {import("./api.js").Chances} chances
 * @param {number} width
 * @returns {HTMLElement}
 */
export function chancesChart({ low, step, shares, games, middle }, width) {
  const high = low + step * shares.length;
  const x = scale(low, high, 34, width - 12);
  const top = 100 * Math.max(...shares);
  const y = scale(0, top, 104, 8);
  const summary = `From this card, before the turn's dice, four games in five end between ${middle[0]} and ${middle[1]}` +
    (games ? `, going by ${games.toLocaleString("en")} simulated games.` : ".");
  return html("figure", {},
    html("h3", {}, "Chances of final scores"),
    chart(width, 122, summary, [
      ...ticks(0, top, 4).flatMap((percent) => [
        svg("line", { class: "grid", x1: x(low), x2: x(high), y1: y(percent), y2: y(percent) }),
        label(29, y(percent) + 4, `${percent}%`, "end"),
      ]),
      ...shares.map((share, i) => {
        const from = low + i * step;
        const usual = from + step > middle[0] && from <= middle[1];
        return svg("rect", {
          class: usual ? "luck" : "luck rare",
          x: x(from) + 0.5, width: x(from + step) - x(from) - 1, y: y(100 * share), height: y(0) - y(100 * share),
        }, svg("title", {}, `${step > 1 ? `${from} to ${from + step - 1}` : from}: ${(100 * share).toFixed(1)}%`));
      }),
      ...ticks(low, high - 1, width / 60).map((score) => label(x(score + 0.5), 119, String(score))),
    ]),
    html("figcaption", { class: "note" }, summary));
}

/**
 * Draws the expected score through a game, and under it each turn's luck and errors.
 * @param {import("./api.js").Review} review with at least one decision
 * @param {number} width
 * @returns {HTMLElement[]}
 */
export function reviewCharts({ expected, decisions }, width) {
  const first = decisions[0].turn;
  const turns = Array.from({ length: decisions[decisions.length - 1].turn - first + 1 }, (_, i) => {
    const own = decisions.filter((d) => d.turn === first + i);
    return { own, luck: own.reduce((sum, d) => sum + d.luck, 0), loss: own.reduce((sum, d) => sum + d.loss, 0) };
  });
  const steps = [{ at: 0, actual: expected, flawless: expected }];
  turns.forEach(({ own }, turn) => own.forEach((d, i) => {
    const { actual, flawless } = steps[steps.length - 1];
    steps.push({ at: turn + (i + 1) / own.length, actual: actual + d.luck - d.loss, flawless: flawless + d.luck });
  }));
  const x = scale(0, turns.length, 36, width - 6);

  /**
   * @param {number[]} values that the frame must hold
   * @param {number} height
   * @returns {[(value: number) => number, SVGElement[]]} its vertical scale and its axes
   */
  function frame(values, height) {
    const [low, high] = [Math.min(...values) - 3, Math.max(...values) + 3];
    const y = scale(low, high, height - 22, 6);
    return [y, [
      ...ticks(low, high, 5).flatMap((value) => [
        svg("line", { class: value === 0 ? "axis" : "grid", x1: x(0), x2: x(turns.length), y1: y(value), y2: y(value) }),
        label(30, y(value) + 4, String(value), "end"),
      ]),
      label(30, height - 5, "Turn", "end"),
      ...turns.map((_, i) => label(x(i + 0.5), height - 5, String(first + i))),
    ]];
  }

  const [y, axes] = frame(steps.flatMap((s) => [s.actual, s.flawless]), 220);
  const actual = steps.map((s) => `${x(s.at)},${y(s.actual)}`);
  const flawless = steps.map((s) => `${x(s.at)},${y(s.flawless)}`);
  const [barY, barAxes] = frame([0, ...turns.flatMap((t) => [t.luck, -t.loss])], 160);

  /**
   * @param {string} name
   * @param {number} at
   * @param {number} value
   * @returns {SVGElement}
   */
  function bar(name, at, value) {
    return svg("rect", { class: name, x: x(at), width: x(0.32) - x(0), y: barY(Math.max(value, 0)), height: Math.abs(barY(value) - barY(0)) },
      svg("title", {}, `${name}: ${value.toFixed(1)}`));
  }

  return [
    html("figure", {},
      html("h3", {}, "Expected final score"),
      chart(width, 220, `The expected score went from ${expected.toFixed(1)} to ${steps[steps.length - 1].actual.toFixed(1)}. The table of every move has the figures.`, [
        ...axes,
        svg("polygon", { class: "gap", points: [...actual, ...[...flawless].reverse()].join(" ") }),
        svg("polyline", { class: "flawless", points: flawless.join(" ") }),
        svg("polyline", { class: "path", points: actual.join(" ") }),
      ]),
      legend({ path: "As played", flawless: "From luck alone; the gap is errors" })),
    html("figure", {},
      html("h3", {}, "Points in each turn"),
      chart(width, 160, "Luck and errors in each turn. The table of every move has the figures.", [
        ...barAxes,
        ...turns.flatMap((t, i) => [bar("luck", i + 0.14, t.luck), bar("errors", i + 0.52, -t.loss)]),
      ]),
      legend({ luck: "Luck", errors: "Errors" })),
  ];
}
