// Learn: how the errors of finished games go, the costliest habits, and the way to practice.
import { Latest, noAnswer } from "./api.js";
import { byId, field, fill, html, note, update } from "./dom.js";
import { courseOf, untried } from "./drills.js";
import { awaitsGrade, gradesOf, isGrouped, learnerOf, learnersOf } from "./finished.js";
import { trendChart } from "./trend.js";
import { lossText, plural, rulesTitle, sentence } from "./words.js";

/** @import { Group, Skill } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Finished, Learner } from "./finished.js" */
/** @import { Event } from "./reduce.js" */
/** @import { State } from "./state.js" */

const habitsShown = 5;
const gradesAtOnce = 200; // which keeps a request well under the server's limit
const grading = new Latest();
const grouping = new Latest();
const assessing = new Latest();

const sayNoAnswer = () => update(byId("skill"), note(noAnswer));

/**
 * Has the finished games graded, one at a time and each once.
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 */
export function gradeNext(state, dispatch) {
  const game = state.finished.find(awaitsGrade);
  if (!grading.turnTo(game?.id) || !game) return;
  const { id, record } = game;
  grading.ask("grade", { record }, (grade) => dispatch({ type: "graded", id, result: { grade } }), {
    refusal: (fault) => dispatch({ type: "graded", id, result: { fault } }),
    failure: sayNoAnswer,
  });
}

/**
 * Has the server sort the graded games by player, as `yahtzee review` does.
 * @param {Finished[]} games
 * @param {(event: Event) => void} dispatch
 * @param {number} [first] how many have been sent
 * @param {Group[]} [earlier] the answer for those
 */
function askLearners(games, dispatch, first = 0, earlier = []) {
  const grades = gradesOf(games)
    .slice(first, first + gradesAtOnce)
    .map(({ rules, players }) => ({ rules, players: players.map((player) => ({ ...player, mistakes: undefined })) }));
  /** @param {Group[]} groups */
  const goOn = (groups) => {
    if (grades.length < gradesAtOnce) dispatch({ type: "grouped", games, groups });
    else askLearners(games, dispatch, first + gradesAtOnce, groups);
  };
  grouping.ask("learners", { grades, first, earlier }, goOn, {
    refusal: (cause) => dispatch({ type: "set", to: { problem: `The games cannot be added up. ${sentence(cause)}` } }),
    failure: sayNoAnswer,
  });
}

/**
 * Draws the trend, and then again with the scale of the computer's levels, which is slow the first time.
 * @param {string} rules
 * @param {number[]} errors
 * @param {boolean} scale
 */
function askSkill(rules, errors, scale) {
  const place = byId("skill");
  /** @param {Skill} skill */
  const show = (skill) => {
    const first = `Errors cost ${lossText(errors[0])} in this one game. An average takes two, and a trend three.`;
    const sentences = errors.length > 1 ? skill.sentences : [errors[0] > 0 ? first : "This one game had no errors."];
    fill(place, trendChart(errors, skill, place.clientWidth), ...sentences.map((text) => html("p", {}, text)));
    if (!scale) askSkill(rules, errors, true);
  };
  assessing.ask("skill", { rules, errors, scale }, show, {
    refusal: (cause) => place.append(note(`There is no ${scale ? "scale" : "trend"}. ${sentence(cause)}`)),
    failure: scale ? undefined : sayNoAnswer,
  });
}

/**
 * @param {Learner} learner
 * @param {number} ungraded how many games are not yet in the figures
 */
function drawErrors(learner, ungraded) {
  const { errors } = learner;
  const partial = learner.games.length - errors.length;
  const leftOut = `This leaves out ${plural(partial, "game")} joined midway, too large to solve whole, or with dice that were not tapped in.`;
  update(byId("left-out"), partial > 0 && leftOut);
  if (!assessing.turnTo(`${learner.key} ${ungraded} ${errors}`)) return;
  let text = "Finish a whole game, and this shows the points that you lose to errors, with luck left aside.";
  if (errors.length > 0) text = "Adding up…";
  if (ungraded > 0) text = `Going through ${plural(ungraded, "game")}…`;
  fill(byId("skill"), note(text));
  if (errors.length > 0 && ungraded === 0) askSkill(learner.rules, errors, false);
}

/**
 * @param {Learner} learner
 * @returns {Child[]}
 */
function habits(learner) {
  const games = learner.games.length;
  const rows = learner.habits.slice(0, habitsShown).map(({ habit, count, loss, example }) => {
    const cost = html("span", { class: "cost" }, `${lossText(loss / games)} a game`);
    const times = `, ${plural(count, "time")} in ${plural(games, "game")}`;
    return html("li", {}, html("b", {}, habit), html("p", {}, cost, times), example && note(example));
  });
  return [
    html("h2", {}, "Costliest habits"),
    rows.length > 0 ? html("ol", { class: "mistakes" }, ...rows) : note("No mistakes so far."),
  ];
}

/**
 * @param {State} state
 * @param {Learner} learner
 * @returns {string}
 */
function prospect(state, learner) {
  const course = courseOf(state, learner.key);
  const own = untried(learner, course).length;
  const missed = course.missed.length;
  const deals = own > 0 ? `Put right ${plural(own, "mistake")} from your own games, the costliest first.` : "";
  const returns = missed > 0 ? ` ${plural(missed, "missed position")} will come back.` : "";
  return (deals || "Try positions in which a natural move goes wrong.") + returns;
}

/**
 * @param {State} state
 * @returns {Child[]}
 */
function keeping({ finished, unsaved }) {
  const faults = finished.flatMap(({ fault }) => fault ?? []);
  /** @type {(text: string) => HTMLElement} */
  const warning = (text) => html("p", { class: "refusal" }, text);
  return [
    html("h2", {}, finished.length > 0 ? plural(finished.length, "finished game") : "No finished games yet"),
    note("This browser keeps each game that ends here. It counts as it ended, with any help from the coach or Undo."),
    unsaved > 0 &&
      warning(`The browser could not save ${plural(unsaved, "game")}. Download all before you leave the page.`),
    faults.length > 0 &&
      warning(`${plural(faults.length, "game")} cannot be read, and will be only in the download: ${faults[0]}.`),
  ];
}

/**
 * @param {State} state
 * @param {Learner} chosen
 */
function drawChoice(state, chosen) {
  /** @type {(learner: Learner) => string} */
  const title = ({ name, rules }) => `${name}, ${rulesTitle(rules)}`;
  const all = learnersOf(state);
  update(byId("learner"), ...all.map((learner) => html("option", { value: learner.key }, title(learner))));
  field("learner").value = chosen.key;
  byId("learner").hidden = all.length === 1;
  update(byId("only-learner"), all.length === 1 && title(chosen));
}

/**
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 */
export function drawLearn(state, dispatch) {
  const stale = (state.panel === "learn" || state.table === "practice") && !isGrouped(state);
  if (grouping.turnTo(stale && state.finished) && stale) askLearners(state.finished, dispatch);
  const learner = state.panel === "learn" ? learnerOf(state) : undefined;
  byId("learn").hidden = !learner;
  if (!learner) {
    assessing.turnTo(undefined);
    return;
  }
  drawChoice(state, learner);
  update(byId("prospect"), prospect(state, learner));
  drawErrors(learner, state.finished.filter(awaitsGrade).length || (stale ? state.finished.length : 0));
  byId("habits").hidden = learner.games.length === 0;
  update(byId("habits"), ...habits(learner));
  update(byId("keeping"), ...keeping(state));
  byId("shelf-tools").hidden = state.finished.length === 0;
}
