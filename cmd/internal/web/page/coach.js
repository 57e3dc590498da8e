// The coach's panel: the best moves, why, and the chances of final scores.
import { ask, Latest } from "./api.js";
import { chancesChart } from "./charts.js";
import { moveLabel } from "./dice.js";
import { classes, fill, html } from "./dom.js";

const shown = 3;

/**
 * @param {import("./api.js").Advice} advice
 * @param {import("./api.js").Option} option
 * @returns {string} the value of a best move, or what another costs
 */
function cost({ chances }, { value, loss }) {
  const [size, unit] = chances ? [100, "%"] : [1, ""];
  if (loss === 0) return chances ? `wins ${(size * value).toFixed(1)}%` : `expect ${value.toFixed(1)}`;
  return size * loss < 0.005 ? `under 0.01${unit} less` : `−${(size * loss).toFixed(2)}${unit}`;
}

/**
 * @param {HTMLElement} place
 * @param {import("./api.js").Advice} advice
 * @param {(option: import("./api.js").Option) => void} [take] adds a button to each move
 */
export function showAdvice(place, advice, take) {
  const rows = advice.options.map((option, i) => html("li", {},
    html("div", { class: classes({ option: true, leading: option.loss === 0 }) },
      moveLabel(option),
      html("span", { class: "cost" }, cost(advice, option)),
      take && html("button", { type: "button", id: `take-${i}`, "aria-label": `Do this: ${option.action}`, click: () => take(option) }, "Do")),
    i === 0 && html("p", { class: "why" }, option.reasons.join(" "))));
  const rivals = advice.options.slice(1).filter((option) => option.reasons.length > 0);
  fill(place,
    html("h3", {}, advice.chances ? "Best moves to win" : "Best moves for points"),
    html("ol", { class: "options" }, ...rows.slice(0, shown)),
    rivals.length > 0 && html("details", {},
      html("summary", { class: "more", id: `${place.id}-why` }, "Where the others lead"),
      ...rivals.map((option) => html("p", { class: "why" }, html("b", {}, `If you ${option.action}: `), option.reasons.join(" ")))),
    rows.length > shown && html("details", {},
      html("summary", { class: "more", id: `${place.id}-more` }, "All other moves"),
      html("ol", { class: "options" }, ...rows.slice(shown))),
    ...advice.remarks.map((remark) => html("p", { class: "note" }, remark)));
}

/** ChancesPanel draws the chart for one card at a time. It never holds anything else up. */
export class ChancesPanel {
  #latest = new Latest();
  #card = "";
  #place;

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#place = place;
  }

  clear() {
    this.#latest.renew();
    this.#card = "";
    fill(this.#place);
  }

  /**
   * @param {string} rules
   * @param {string} card
   */
  async show(rules, card) {
    if (this.#card === `${rules} ${card}`) return;
    this.#card = `${rules} ${card}`;
    const signal = this.#latest.renew();
    fill(this.#place, html("p", { class: "note" }, "Working out the chances of final scores…"));
    try {
      const chances = await ask("chances", { rules, card }, signal);
      fill(this.#place, chancesChart(chances, this.#place.clientWidth || 320));
    } catch {
      if (signal.aborted) return;
      this.#card = "";
      fill(this.#place, html("p", { class: "note" }, "The chart of final scores is not available just now."));
    }
  }
}
