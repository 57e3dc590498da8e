// The coach's panel: the best moves, why, and the chances of final scores. It never holds up a move.
import { Latest, noAnswer } from "./api.js";
import { chancesChart } from "./charts.js";
import { moveLabel } from "./dice.js";
import { byId, classes, fill, html, note, tapButton, update } from "./dom.js";
import { drawOdds } from "./odds.js";
import { whereEachLeads } from "./review.js";
import { powers } from "./state.js";
import { lossText, percent, sentence, shortAction } from "./words.js";

/** @import { Advice, Game, Option } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Event } from "./reduce.js" */
/** @import { Moment, State } from "./state.js" */

const movesShown = 3;
const coaching = new Latest();
const charting = new Latest();
const judging = new Latest();

/**
 * @param {Advice} advice
 * @param {Option} option
 * @returns {string} the value of a best move, or what another costs
 */
function worth({ chances }, { value, loss }) {
  if (loss > 0) return `costs ${lossText(loss, chances)}`;
  return chances ? `wins ${percent(value)}` : `expect ${value.toFixed(2)}`;
}

/**
 * @param {string[]} all
 * @param {number} shown how many are not folded away
 * @returns {Child}
 */
function reasons(all, shown) {
  const lines = all.map((reason) => html("p", {}, reason));
  const folded =
    lines.length > shown &&
    html("details", {}, html("summary", {}, shown > 0 ? "Why" : "Where it leads"), ...lines.slice(shown));
  return lines.length > 0 && html("div", { class: "why" }, ...lines.slice(0, shown), folded);
}

/**
 * @param {Advice} advice
 * @returns {Child[]}
 */
function moves(advice) {
  const rows = advice.options.map((option, i) =>
    html(
      "li",
      {},
      tapButton(
        { type: "follow", option: { move: option.move, action: option.action, box: option.box, held: option.held } },
        { id: `take-${i}`, class: classes({ option: true, leading: option.loss === 0 }) },
        moveLabel(option),
        html("span", { class: "cost" }, worth(advice, option)),
      ),
      reasons(option.reasons, i === 0 ? 1 : 0),
    ),
  );
  return [
    html("h3", {}, advice.chances ? "Best moves to win" : "Best moves for points"),
    html("ol", { class: "options" }, ...rows.slice(0, movesShown)),
    rows.length > movesShown &&
      html(
        "details",
        {},
        html("summary", { class: "more" }, "All other moves"),
        html("ol", { class: "options" }, ...rows.slice(movesShown)),
      ),
    ...advice.remarks.map((remark) => note(remark)),
  ];
}

/**
 * Asks for the whole advice, which a move's own answer has only for points and without reasons.
 * @param {Game} game
 * @param {(event: Event) => void} dispatch
 */
function askCoach({ record, advice: quick }, dispatch) {
  /** @type {(remark: string) => void} */
  const makeDo = (remark) => {
    if (quick) dispatch({ type: "advice", record, advice: { ...quick, provisional: false, remarks: [remark] } });
    else update(byId("advice"), note(remark));
  };
  coaching.ask(
    "coach",
    { record },
    {
      answer: (advice) => dispatch({ type: "advice", record, advice }),
      refusal: (cause) => makeDo(`The coach can say no more. ${sentence(cause)}`),
      failure: () => makeDo(noAnswer),
    },
  );
}

/**
 * A game that came without advice gets the brief kind first, since the reasons take as long again.
 * @param {Game} game
 * @param {(event: Event) => void} dispatch
 */
function askBriefly(game, dispatch) {
  const { record } = game;
  coaching.ask(
    "coach",
    { record, brief: true },
    {
      answer: (advice) => {
        askCoach({ ...game, advice }, dispatch);
        dispatch({ type: "advice", record, advice });
      },
      refusal: () => askCoach(game, dispatch),
      failure: () => update(byId("advice"), note(noAnswer)),
    },
  );
}

/** @param {Game} game */
function askChart({ record, rolled }) {
  const place = byId("chances");
  /** @type {(text: string) => void} */
  const say = (text) => fill(place, note(text));
  say("Working out the chances of final scores…");
  charting.ask(
    "chances",
    { record },
    {
      answer: (chances) => fill(place, chancesChart(chances, rolled, place.clientWidth || byId("dice").clientWidth)),
      refusal: (cause) => say(`There is no chart of final scores. ${sentence(cause)}`),
      failure: () => say(noAnswer),
    },
  );
}

/**
 * Says why the coach's move was better than the last one. The line under the dice has its cost in any case.
 * @param {Moment["slip"]} slip
 */
function drawSlip(slip) {
  if (!judging.turnTo(slip && JSON.stringify(slip))) return;
  const place = byId("slip");
  fill(place);
  if (!slip) return;
  const sayNothing = () => {};
  judging.ask("verdict", slip, {
    answer: ({ best, reason }) =>
      fill(place, html("h3", {}, "Your last move"), html("p", {}, `Better: ${shortAction(best)}. ${reason}`)),
    refusal: sayNothing,
    failure: sayNothing,
  });
}

/**
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 */
export function drawCoach(state, dispatch) {
  const { now, coach } = state[state.table];
  const { game } = now;
  const coached = coach && !state.panel && state.table !== "practice";
  const wanted = coached && game !== undefined && powers(now, game).person;
  const slip = coached ? now.slip : undefined;
  const mistake = game?.verdict?.mistake;
  const details = mistake && whereEachLeads(mistake);
  byId("coach").hidden = !(wanted || slip || details) || now.entered.length > 0;
  byId("chances").hidden = !wanted;
  drawSlip(slip);
  drawOdds(wanted ? game : undefined, state.odds);
  const subject = wanted && `${state.table} ${game.record}`;
  if (coaching.turnTo(subject) && wanted && game.rolled) {
    if (game.advice) askCoach(game, dispatch);
    else askBriefly(game, dispatch);
  }
  if (charting.turnTo(subject) && wanted) askChart(game);
  const advice = wanted && powers(now, game).dice && game.advice;
  update(byId("advice"), ...(advice ? moves(advice) : [details]));
}
