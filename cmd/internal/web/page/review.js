// The review: what was luck, and what was error.
import { Latest, saying } from "./api.js";
import { playerButtons } from "./board.js";
import { smallCard } from "./card.js";
import { reviewCharts } from "./charts.js";
import { moveLabel, smallDice } from "./dice.js";
import { byId, classes, fill, html, note, solveBar } from "./dom.js";
import { whereEachLeads } from "./endings.js";
import { turnsOf, winChart } from "./winchart.js";
import { costText, isMistake, percent, plural, signed } from "./words.js";

/** @import { Decision, Game, Move, Review, Rules } from "./api.js" */
/** @import { Turn } from "./winchart.js" */
/** @import { State } from "./state.js" */

const latest = new Latest();
const mistakesShown = 4;
/** @type {{reviews: Review[], chosen: number | null} | undefined} those on show, and the seat that was picked */
let drawn;

/**
 * @param {Decision[]} decisions
 * @returns {Decision[]} the costliest first
 */
export function mistakesAmong(decisions) {
  const all = decisions.filter(({ cost }) => isMistake(cost));
  return all.sort((a, b) => b.cost.chance - a.cost.chance || b.cost.points - a.cost.points);
}

/**
 * @param {string} label
 * @param {Move} move
 * @returns {HTMLElement}
 */
function labelledMove(label, move) {
  return html("p", {}, html("span", { class: "label" }, `${label} `), moveLabel(move));
}

/**
 * @param {Decision} d
 * @param {Rules} rules
 * @returns {HTMLElement}
 */
function judgedMove(d, rules) {
  const { mistake } = d;
  const verdict = mistake ? html("b", { class: "cost" }, `cost ${costText(d.cost)}`) : d.forWin || "no mistake";
  const why = mistake && [
    labelledMove("Better", d.better),
    html("p", { class: "reason" }, mistake.reason),
    html("details", {}, html("summary", {}, "Where each leads"), ...whereEachLeads(mistake)),
  ];
  return html(
    "li",
    {},
    html("p", { class: "heading" }, html("span", {}, `Turn ${d.turn}, roll ${d.roll}`), verdict),
    smallDice(d.dice),
    mistake && smallCard(rules, mistake.card),
    labelledMove("Played", d.played),
    ...(why ?? []),
  );
}

/**
 * @param {Decision[]} decisions
 * @param {Rules} rules
 * @returns {HTMLElement}
 */
function mistakes(decisions, rules) {
  const all = mistakesAmong(decisions);
  const forWin = decisions.filter((d) => d.forWin).length;
  const excused = forWin > 0 && ` Points were given up to win in ${plural(forWin, "move")}, which is no mistake.`;
  return html(
    "section",
    { class: "panel", id: "mistakes" },
    html("h2", {}, all.length > 0 ? "The moves that mattered" : "No mistakes"),
    note(`${plural(all.length, "mistake")} in ${plural(decisions.length, "move")}.`, excused),
    html("ol", { class: "mistakes" }, ...all.slice(0, mistakesShown).map((d) => judgedMove(d, rules))),
  );
}

/**
 * Fills a panel with the graph of the chances, and below it the moves of the turn that is picked there.
 * @param {HTMLElement} panel
 * @param {Game} game
 * @param {Review[]} reviews
 * @param {number} shown
 */
function drawChances(panel, game, reviews, shown) {
  const picked = html("div", { id: "picked-turn", "aria-live": "polite" });
  fill(picked, note("Tap the graph, or move the slider, to see a turn's moves."));
  /** @type {(turn: Turn) => void} */
  const open = ({ title, before, after, decisions }) => {
    fill(
      picked,
      html("h3", {}, title),
      note(`The chance of winning was ${percent(before)}`, after !== undefined && `, and then ${percent(after)}`, "."),
      decisions.length === 0 && note("No move of this turn is known."),
      html("ol", { class: "mistakes" }, ...decisions.map((d) => judgedMove(d, game.rules))),
    );
    (picked.querySelector(".faces") ?? picked).scrollIntoView({ block: "nearest" });
  };
  fill(panel, winChart(reviews, shown, panel.clientWidth - 32, open), picked);
}

/**
 * @param {Decision[]} decisions
 * @returns {HTMLElement}
 */
function everyMove(decisions) {
  const header = ["Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Better"];
  const rows = decisions.map((d) => {
    const cost = d.mistake && costText(d.cost);
    const better = d.mistake ? moveLabel(d.better) : d.forWin && `None (${d.forWin})`;
    const cells = [`${d.turn}`, `${d.roll}`, smallDice(d.dice), signed(d.luck), moveLabel(d.played), cost, better];
    return html("tr", {}, ...cells.map((cell, i) => html("td", { "data-title": header[i] }, cell)));
  });
  const head = html("tr", {}, ...header.map((title) => html("th", { scope: "col" }, title)));
  const table = html("table", { class: "moves" }, head, ...rows);
  return html("details", { class: "panel whole" }, html("summary", {}, "Every move"), table);
}

/**
 * @param {Review} review
 * @param {boolean} finished
 * @returns {HTMLElement}
 */
function equation({ rounded, unseenTurns }, finished) {
  const terms = {
    Expected: rounded.expected.toFixed(1),
    Luck: signed(rounded.luck),
    Errors: signed(-rounded.cost),
    ...(rounded.errors > rounded.cost && { "To win": signed(rounded.cost - rounded.errors) }),
    ...(unseenTurns.length > 0 && { Unseen: signed(rounded.unseen) }),
    ...(finished ? { Final: String(rounded.final) } : { Now: rounded.final.toFixed(1) }),
  };
  return html(
    "dl",
    { class: "equation" },
    ...Object.entries(terms).map(([title, value]) => html("div", {}, html("dt", {}, title), html("dd", {}, value))),
  );
}

/**
 * @param {Game} game
 * @param {Review[]} reviews
 * @param {number} shown
 */
function draw(game, reviews, shown) {
  const review = reviews[shown];
  const { decisions, unseenTurns } = review;
  const players = playerButtons(game, shown, "reviewed");
  const look = classes({ players: true, many: players.length > 2 });
  const charts = html("section", {
    class: classes({ panel: true, whole: decisions.length === 0 }),
    id: "review-charts",
  });
  const chances = turnsOf(reviews).length > 0 && html("section", { class: "panel whole", id: "review-win" });
  const unseen = "Unseen is luck and errors together, where the dice were not tapped in.";
  fill(
    byId("review"),
    html(
      "section",
      { class: "tray" },
      reviews.length > 1 && html("h2", { id: "winner" }, game.outcome || "Nobody has won yet."),
      html("div", { class: look, role: "group", "aria-label": "Whose game to review" }, ...players),
      html("h2", { id: "verdict", class: "spoken" }, review.verdict),
      equation(review, game.outcome !== ""),
      review.winErrors > 0 &&
        html("p", { id: "given-up", class: "aside" }, `Mistakes gave up ${percent(review.winErrors)} of a win.`),
      unseenTurns.length > 0 && html("p", { class: "aside" }, unseen),
      review.caveats.length > 0 && html("p", { id: "caveats", class: "aside" }, review.caveats.join(" ")),
    ),
    chances,
    decisions.length > 0 && mistakes(decisions, game.rules),
    decisions.length + unseenTurns.length > 0 && charts,
    decisions.length > 0 && everyMove(decisions),
  );
  if (chances) drawChances(chances, game, reviews, shown);
  if (charts.isConnected) fill(charts, ...reviewCharts(review, game.turn, charts.clientWidth - 32));
}

/** @param {(string | HTMLElement)[]} parts */
function say(...parts) {
  fill(byId("review"), html("p", { class: "panel whole" }, ...parts));
}

/**
 * @param {Game} game
 * @param {Review[]} reviews
 * @param {number | null} chosen
 */
function show(game, reviews, chosen) {
  drawn = { reviews, chosen };
  if (reviews.every(({ decisions, unseenTurns }) => decisions.length + unseenTurns.length === 0)) {
    say("Play a few moves or open a record, and this page shows what was luck and what was error.");
    return;
  }
  const firstSeen = reviews.findIndex(({ decisions }, seat) => decisions.length > 0 && !game.players[seat].strategy);
  draw(game, reviews, chosen ?? Math.max(0, firstSeen));
}

/** @param {State} state */
export function drawReview(state) {
  const { now } = state[state.table];
  const { game } = now;
  const wanted = state.panel === "review";
  byId("review").hidden = !wanted;
  const fresh = latest.turnTo(wanted && game?.record);
  if (!wanted || !game) return;
  if (!fresh) return drawn && drawn.chosen !== state.shown ? show(game, drawn.reviews, state.shown) : undefined;
  drawn = undefined;
  say("Going through the game…", solveBar(0));
  latest.ask(
    "review",
    { record: game.record },
    (all) => show(game, all, state.shown),
    saying(say, "There is no review."),
  );
}
