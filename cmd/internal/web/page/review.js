// The review: what was luck, and what was error.
import { Latest, noAnswer } from "./api.js";
import { playerLabel } from "./board.js";
import { smallCard } from "./card.js";
import { expectedChart, turnsChart } from "./charts.js";
import { moveLabel, smallDice } from "./dice.js";
import { byId, classes, fill, html, note } from "./dom.js";
import { whereEachLeads } from "./endings.js";
import { avatarsOf } from "./players.js";
import { lossText, plural, sentence, signed } from "./words.js";

/** @import { Decision, Game, Move, Review, Rules } from "./api.js" */
/** @import { State } from "./state.js" */

const latest = new Latest();
const mistakesShown = 4;
/** @type {number | undefined} whose review the reader has picked */
let chosen;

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
 * @returns {HTMLElement | null}
 */
function mistake(d, rules) {
  if (!d.mistake) return null;
  return html(
    "li",
    {},
    html(
      "p",
      { class: "heading" },
      html("span", {}, `Turn ${d.turn}, roll ${d.roll}`),
      html("b", { class: "cost" }, `cost ${lossText(d.loss)}`),
    ),
    smallDice(d.dice),
    smallCard(rules, d.mistake.card),
    labelledMove("Played", d.played),
    labelledMove("Better", d.best),
    html("p", { class: "reason" }, d.mistake.reason),
    html("details", {}, html("summary", {}, "Where each leads"), ...whereEachLeads(d.mistake)),
  );
}

/**
 * @param {Decision[]} decisions
 * @param {Rules} rules
 * @returns {HTMLElement}
 */
function mistakes(decisions, rules) {
  const costly = decisions.filter((d) => d.loss > 0).sort((a, b) => b.loss - a.loss);
  const all = costly.filter((d) => !d.forWin);
  const forWin = costly.length - all.length;
  const moves = plural(decisions.length, "move");
  const excused = forWin > 0 && ` ${forWin} did so for a better chance of winning, which is no mistake.`;
  return html(
    "section",
    { class: "panel", id: "mistakes" },
    html("h2", {}, all.length > 0 ? "The moves that mattered" : "No mistakes"),
    note(`${costly.length || "None"} of ${moves} gave up expected points.`, excused),
    html("ol", { class: "mistakes" }, ...all.slice(0, mistakesShown).map((d) => mistake(d, rules))),
  );
}

/**
 * @param {Decision[]} decisions
 * @returns {HTMLElement}
 */
function everyMove(decisions) {
  const header = ["Turn", "Roll", "Dice", "Luck", "Played", "Cost", "Better"];
  const rows = decisions.map((d) => {
    const cost = d.loss > 0 && lossText(d.loss);
    const better = d.loss > 0 && html("span", {}, moveLabel(d.best), d.forWin && ` (${d.forWin})`);
    const cells = [
      String(d.turn),
      String(d.roll),
      smallDice(d.dice),
      signed(d.luck),
      moveLabel(d.played),
      cost,
      better,
    ];
    return html("tr", {}, ...cells.map((cell, i) => html("td", { "data-title": header[i] }, cell)));
  });
  return html(
    "details",
    { class: "panel whole" },
    html("summary", {}, "Every move"),
    html(
      "table",
      { class: "moves" },
      html("tr", {}, ...header.map((title) => html("th", { scope: "col" }, title))),
      ...rows,
    ),
  );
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
    Errors: signed(-rounded.errors),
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
  const avatars = avatarsOf(game.players);
  const players = game.players.map(({ name, total }, seat) =>
    html(
      "button",
      {
        type: "button",
        id: `reviewed-${seat}`,
        class: classes({ player: true, "to-move": seat === shown }),
        "aria-label": `${name} ${total}`,
        "aria-pressed": seat === shown,
        click() {
          chosen = seat;
          draw(game, reviews, seat);
        },
      },
      ...playerLabel(avatars[seat], name, total),
    ),
  );
  const charts = html("section", {
    class: classes({ panel: true, whole: decisions.length === 0 }),
    id: "review-charts",
  });
  const unseen = "Unseen is luck and errors together, where the dice were not tapped in.";
  fill(
    byId("review"),
    html(
      "section",
      { class: "tray" },
      html(
        "div",
        {
          class: classes({ players: true, many: players.length > 2 }),
          role: "group",
          "aria-label": "Whose game to review",
        },
        ...players,
      ),
      html("h2", { id: "verdict", class: "spoken" }, review.verdict),
      equation(review, game.outcome !== ""),
      unseenTurns.length > 0 && html("p", { class: "aside" }, unseen),
    ),
    decisions.length > 0 && mistakes(decisions, game.rules),
    decisions.length + unseenTurns.length > 0 && charts,
    decisions.length > 0 && everyMove(decisions),
  );
  if (charts.isConnected) {
    const width = charts.clientWidth - 32;
    fill(charts, expectedChart(review, game.turn, width), turnsChart(review, game.turn, width));
  }
}

/** @param {string} text */
function say(text) {
  fill(byId("review"), html("p", { class: "panel whole" }, text));
}

/**
 * @param {Game} game
 * @param {Review[]} reviews
 */
function show(game, reviews) {
  if (reviews.every(({ decisions, unseenTurns }) => decisions.length + unseenTurns.length === 0)) {
    say("Play a few moves or open a record, and this page shows what was luck and what was error.");
    return;
  }
  const firstSeen = reviews.findIndex(({ decisions }, seat) => decisions.length > 0 && !game.players[seat].strategy);
  draw(game, reviews, chosen ?? Math.max(0, firstSeen));
}

/**
 * Finding which early moves were made to win can take some seconds, so that follows the quick review.
 * @param {Game} game
 * @param {Review[]} quick
 */
function refine(game, quick) {
  const keepQuick = () => {};
  latest.ask(
    "review",
    { record: game.record, coach: true },
    {
      answer(reviews) {
        if (JSON.stringify(reviews) !== JSON.stringify(quick)) show(game, reviews);
      },
      refusal: keepQuick,
      failure: keepQuick,
    },
  );
}

/** @param {State} state */
export function drawReview(state) {
  const { now, coach } = state[state.table];
  const { game } = now;
  const wanted = state.panel === "review";
  byId("review").hidden = !wanted;
  if (!latest.turnTo(wanted && game?.record) || !wanted || !game) return;
  chosen = undefined;
  say("Going through the game…");
  latest.ask(
    "review",
    { record: game.record },
    {
      answer(reviews) {
        show(game, reviews);
        if (coach && game.players.length > 1) refine(game, reviews);
      },
      refusal: (cause) => say(`There is no review. ${sentence(cause)}`),
      failure: () => say(noAnswer),
    },
  );
}
