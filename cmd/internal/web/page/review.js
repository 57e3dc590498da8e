// The review: what was luck, and what was error.
import { ask, Latest } from "./api.js";
import { playerChip } from "./board.js";
import { reviewCharts } from "./charts.js";
import { moveLabel, smallDice } from "./dice.js";
import { byId, capital, classes, fill, html } from "./dom.js";
import { saved } from "./store.js";

const latest = new Latest();
const mistakesShown = 4;

/**
 * @param {number} value
 * @returns {string}
 */
function signed(value) {
  return `${value <= -0.05 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
}

/**
 * @param {import("./api.js").Decision[]} decisions
 * @returns {HTMLElement}
 */
function mistakes(decisions) {
  const all = decisions.filter((d) => d.loss > 0).sort((a, b) => b.loss - a.loss);
  return html("section", { class: "panel", id: "mistakes" },
    html("h2", {}, all.length > 0 ? "The moves that mattered" : "Perfect play"),
    html("p", { class: "note" }, `${all.length || "None"} of ${decisions.length} moves gave up expected points.`),
    html("ol", { class: "mistakes" }, ...all.slice(0, mistakesShown).map((d) => html("li", {},
      html("span", {}, smallDice(d.dice), html("span", { class: "when" }, `turn ${d.turn}, roll ${d.roll}`)),
      html("b", { class: "cost" }, `−${d.loss.toFixed(2)}`),
      html("p", {}, html("span", { class: "note" }, "Played "), moveLabel(d.played)),
      html("p", {}, html("span", { class: "note" }, "Better "), moveLabel(d.best)),
      d.forWin !== "" && html("p", {}, `${capital(d.forWin)}.`)))));
}

/**
 * @param {import("./api.js").Decision[]} decisions
 * @returns {HTMLElement}
 */
function everyMove(decisions) {
  const header = ["Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Better"];
  return html("details", { class: "panel whole" },
    html("summary", {}, "Every move"),
    html("div", { class: "scroll", tabindex: 0 }, html("table", {},
      html("tr", {}, ...header.map((title) => html("th", { scope: "col" }, title))),
      ...decisions.map((d) => html("tr", {}, ...[
        String(d.turn), String(d.roll), smallDice(d.dice), signed(d.luck), moveLabel(d.played),
        d.loss > 0 && d.loss.toFixed(2), d.loss > 0 && html("span", {}, moveLabel(d.best), d.forWin && ` (${d.forWin})`),
      ].map((cell) => html("td", {}, cell)))))));
}

/**
 * @param {import("./api.js").Review[]} reviews
 * @param {number} shown
 */
function draw(reviews, shown) {
  const review = reviews[shown];
  if (review.decisions.length === 0 && reviews.length === 1) {
    fill(byId("review-view"), html("p", { class: "panel whole" }, "Play a few moves or open a record, and this page shows what was luck and what was error."));
    return;
  }
  const figures = { Expected: review.expected.toFixed(1), Luck: signed(review.luck), Errors: `−${review.errors.toFixed(1)}` };
  const result = Number.isInteger(review.final) ? { Final: String(review.final) } : { "Now expect": review.final.toFixed(1) };
  const charts = html("section", { class: "panel", id: "review-charts" });
  fill(byId("review-view"),
    html("section", { class: "tray" },
      html("div", { class: "players", role: "group", "aria-label": "Whose game to review" }, ...reviews.map(({ name, final }, seat) =>
        playerChip({ name, total: Math.round(final) }, seat, {
          id: `reviewed-${seat}`, class: classes({ player: true, "to-move": seat === shown }), "aria-pressed": seat === shown, click: () => draw(reviews, seat),
        }))),
      html("h2", { id: "verdict", class: "unseen" }, review.verdict),
      html("dl", { class: "equation" }, ...Object.entries({ ...figures, ...result }).map(([title, value]) =>
        html("div", {}, html("dt", {}, title), html("dd", {}, value))))),
    ...(review.decisions.length > 0 ? [mistakes(review.decisions), charts, everyMove(review.decisions)] : []));
  if (charts.isConnected) fill(charts, ...reviewCharts(review, charts.clientWidth - 32));
}

export async function resumeReview() {
  fill(byId("review-view"), html("p", { class: "panel whole" }, "Going through the game…"));
  draw(await ask("review", { record: saved.record }, latest.renew()), 0);
}

export function pauseReview() {
  latest.renew();
}
