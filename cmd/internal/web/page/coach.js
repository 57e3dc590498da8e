// The coach's panel: the best moves, why, and the chances of final scores. It never holds up a move.
import { Latest, noAnswer, saying } from "./api.js";
import { chancesChart } from "./charts.js";
import { moveLabel } from "./dice.js";
import { byId, classes, fill, html, note, tapButton, update } from "./dom.js";
import { endingBars, whereEachLeads } from "./endings.js";
import { drawOdds } from "./odds.js";
import { isEntering, powers } from "./state.js";
import { followTap } from "./taps.js";
import { isMistake, prospectOf, roughCost, shortAction } from "./words.js";

/** @import { Advice, Chances, Game, Option } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Event } from "./reduce.js" */
/** @import { Moment, State } from "./state.js" */

const movesShown = 3;
const coaching = new Latest();
const charting = new Latest();
const judging = new Latest();

/**
 * @param {Option} option
 * @param {boolean} open
 * @returns {Child}
 */
function why({ reasons, endings }, open) {
  const [first, ...more] = reasons.map((reason) => html("p", {}, reason));
  /** @type {(title: string, parts: Child[]) => Child} */
  const folded = (title, parts) => parts.some(Boolean) && html("details", {}, html("summary", {}, title), ...parts);
  const bars = endingBars(endings);
  const parts = open ? [bars, first, folded("More", more)] : [folded("Where it leads", [bars, first, ...more])];
  return parts.some(Boolean) && html("div", { class: "why" }, ...parts);
}

/**
 * @param {Advice} advice
 * @returns {Child[]}
 */
function moves(advice) {
  const rows = advice.options.map((option, i) => {
    const leading = !isMistake(option.cost);
    const cost = html("span", { class: "cost" }, leading ? prospectOf(advice) : `costs ${roughCost(option.cost)}`);
    const attributes = { id: `take-${i}`, class: classes({ option: true, leading }) };
    const remarks = i === 0 && advice.remarks.length > 0 && html("p", { class: "why" }, advice.remarks.join(" "));
    const button = tapButton(followTap(option), attributes, moveLabel(option), cost);
    return html("li", {}, button, why(option, i === 0), remarks);
  });
  const others = html("ol", { class: "options" }, ...rows.slice(movesShown));
  return [
    html("h3", {}, advice.chances ? "Best moves to win" : "Best moves for points"),
    html("ol", { class: "options" }, ...rows.slice(0, movesShown)),
    rows.length > movesShown && html("details", {}, html("summary", { class: "more" }, "All other moves"), others),
  ];
}

/**
 * Asks for the full advice. The brief advice that comes with a move is only for points, and has no reasons.
 * @param {Game} game
 * @param {(event: Event) => void} dispatch
 */
function askCoach({ record, advice: brief }, dispatch) {
  /** @type {(advice: Advice) => void} */
  const show = (advice) => dispatch({ type: "advice", record, advice });
  /** @type {(remark: string) => void} */
  const say = (remark) =>
    brief ? show({ ...brief, provisional: false, remarks: [remark] }) : update(byId("advice"), note(remark));
  coaching.ask("coach", { record }, show, saying(say, "The coach can say no more."));
}

/**
 * A game that came without advice gets the brief kind first, since the reasons double the wait.
 * @param {Game} game
 * @param {(event: Event) => void} dispatch
 */
function askBriefly(game, dispatch) {
  const { record } = game;
  /** @param {Advice} advice */
  const show = (advice) => {
    askCoach({ ...game, advice }, dispatch);
    dispatch({ type: "advice", record, advice });
  };
  coaching.ask("coach", { record, brief: true }, show, {
    refusal: () => askCoach(game, dispatch),
    failure: () => update(byId("advice"), note(noAnswer)),
  });
}

/** @param {Game} game */
function askChart({ record, rolled }) {
  const place = byId("chances");
  /** @type {(text: string) => void} */
  const say = (text) => fill(place, note(text));
  say("Working out the chances of final scores…");
  /** @type {(chances: Chances) => void} */
  const show = (chances) => fill(place, chancesChart(chances, rolled, place.clientWidth || byId("card").clientWidth));
  charting.ask("chances", { record }, show, saying(say, "There is no chart of final scores."));
}

/**
 * Says why the coach's move was better than the last one. The line under the dice has only the cost.
 * @param {Moment["slip"]} slip
 */
function drawSlip(slip) {
  if (!judging.turnTo(slip && JSON.stringify(slip))) return;
  const place = byId("slip");
  fill(place);
  if (!slip) return;
  judging.ask("verdict", slip, ({ better, reason }) =>
    fill(place, html("h3", {}, "Your last move"), html("p", {}, `Better: ${shortAction(better)}. ${reason}`)),
  );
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
  const verdict = game?.verdict;
  const joker = game?.joker ? [game.joker, game.rules.jokerMeaning] : [];
  byId("coach").hidden = !(wanted || slip || verdict || game?.joker) || isEntering(now);
  update(byId("joker"), ...joker.map((text, i) => html("p", { class: i > 0 && "note" }, text)));
  const advisable = wanted && !game.adviceFrom;
  byId("chances").hidden = !advisable;
  drawSlip(slip);
  drawOdds(wanted ? game : undefined, state.odds);
  const subject = advisable && `${state.table} ${game.record}`;
  if (coaching.turnTo(subject) && advisable && game.rolled) {
    if (game.advice) askCoach(game, dispatch);
    else askBriefly(game, dispatch);
  }
  // On a small screen the panel is mostly out of sight, and its chart is a lot of work.
  const seen = advisable && byId("coach").offsetParent !== null;
  if (charting.turnTo(seen && subject) && seen) askChart(game);
  const advice = wanted && powers(now, game).dice && game.advice;
  const judged = verdict && [
    html("p", {}, verdict.reason),
    ...(verdict.mistake ? whereEachLeads(verdict.mistake) : []),
  ];
  update(byId("advice"), ...(advice ? moves(advice) : (judged ?? [])));
}
