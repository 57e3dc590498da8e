// The graph of the chances of winning through a game, on which a turn can be picked.
import { axisTitles, chart, gridLines, label, legend, scale, ticks } from "./charts.js";
import { html, svg } from "./dom.js";

/** @import { Decision, Review } from "./api.js" */

/**
 * One player's turn. `from` and `to` are the rounds played at its start and end, and `before` and `after` are that
 * player's chances of winning then.
 * @typedef {{title: string, seat: number, from: number, to: number, before: number, after?: number,
 *   decisions: Decision[], cost: number}} Turn
 */

const height = 220;
const [left, right] = [52, 10]; // the margins
const markedTurns = 5;
/** How near to a mark a tap must be to mean it, in pixels. */
const reach = 14;

/**
 * @param {Review[]} reviews
 * @returns {Turn[]} all that have been played, and one that is under way, if their chances are known
 */
export function turnsOf(reviews) {
  const turns = reviews[0].course.map(({ rounds }, i) => {
    const number = Math.floor(rounds) + 1;
    const seat = Math.round(rounds * reviews.length) % reviews.length;
    const { name, course } = reviews[seat];
    const decisions = reviews[seat].decisions.filter(({ turn }) => turn === number);
    return {
      title: `${name}, turn ${number}`,
      seat,
      from: rounds,
      to: rounds + 1 / reviews.length,
      before: course[i].chance,
      after: course[i + 1]?.hasChance ? course[i + 1].chance : undefined,
      decisions,
      cost: decisions.reduce((sum, { cost }) => sum + cost.chance, 0),
    };
  });
  return turns.filter(
    ({ after, decisions }, i) => reviews[0].course[i].hasChance && (after !== undefined || decisions.length > 0),
  );
}

/**
 * @param {Review[]} reviews of two players or more, with at least one turn
 * @param {number} shown whose line stands out
 * @param {number} width
 * @param {(turn: Turn) => void} open is told of each turn that is picked
 * @returns {HTMLElement}
 */
export function winChart(reviews, shown, width, open) {
  const turns = turnsOf(reviews);
  const [first, last] = [Math.floor(turns[0].from), Math.floor(turns[turns.length - 1].from) + 1];
  const x = scale(first, last, left, width - right);
  const y = scale(0, 1, height - 40, 10);
  const grid = gridLines([0, 25, 50, 75, 100], (percent) => y(percent / 100), [x(first), x(last)], "%");
  const numbers = ticks(first + 1, last, width / 30).map((turn) => label(x(turn - 0.5), height - 22, String(turn)));
  const lines = reviews.map(({ course }, seat) => {
    const points = course
      .flatMap(({ rounds, chance, hasChance }) => (hasChance ? [x(rounds), y(chance)] : []))
      .join(" ");
    return svg("polyline", { class: seat === shown ? "path" : "rival", points });
  });
  lines.push(...lines.splice(shown, 1)); // on top
  /** @type {(turn: Turn) => {cx: number, cy: number}} */
  const middle = ({ from, to, before, after }) =>
    after === undefined ? { cx: x(from), cy: y(before) } : { cx: x((from + to) / 2), cy: y((before + after) / 2) };
  const own = turns.filter(({ seat, cost }) => seat === shown && cost > 0);
  const marked = own.sort((a, b) => b.cost - a.cost).slice(0, markedTurns);
  const marks = marked.map((turn) => svg("circle", { class: "errors", r: 5, ...middle(turn) }));
  const band = svg("rect", { class: "picked", y: y(1), height: y(0) - y(1), width: 0 });
  const titles = axisTitles(["Chance", (height - 30) / 2], ["Turn", x((first + last) / 2)], height);
  const description = "Each player's chance of winning. The slider below it goes through the turns.";
  const graph = chart(width, height, description, [band, ...grid, ...numbers, ...lines, ...marks, ...titles]);
  const slider = html("input", { type: "range", id: "pick-turn", max: turns.length - 1, "aria-label": "The turn" });

  /** @param {Turn} turn */
  function pick(turn) {
    slider.value = String(turns.indexOf(turn));
    slider.setAttribute("aria-valuetext", turn.title);
    band.setAttribute("x", String(x(turn.from)));
    band.setAttribute("width", String(x(turn.to) - x(turn.from)));
    open(turn);
  }
  slider.value = "0";
  slider.oninput = () => pick(turns[Number(slider.value)]);
  graph.onclick = ({ clientX, clientY }) => {
    const box = graph.getBoundingClientRect();
    const [across, down] = [clientX - box.left, clientY - box.top].map((pixels) => (pixels * width) / box.width);
    /** @type {(turn: Turn) => number} */
    const distance = (turn) => Math.hypot(middle(turn).cx - across, middle(turn).cy - down);
    const [mark] = marked.filter((turn) => distance(turn) < reach).sort((a, b) => distance(a) - distance(b));
    pick(mark ?? turns.find(({ to }) => across < x(to)) ?? turns[turns.length - 1]);
  };
  const others = reviews.length > 2 ? "The others" : reviews[1 - shown].name;
  return html(
    "figure",
    {},
    html("h3", {}, "Chance of winning"),
    graph,
    slider,
    legend({ path: reviews[shown].name, rival: others, ...(marks.length > 0 && { "errors dot": "A costly turn" }) }),
  );
}
