// Runs the page: each event goes through reduce, and all else here follows from the state that it returns.
import { Latest, retryNow } from "./api.js";
import { drawBoard } from "./board.js";
import { drawCoach } from "./coach.js";
import { drawDialog } from "./dialogs.js";
import { byId, field, tapEvent } from "./dom.js";
import { download, downloadAll, readFile } from "./files.js";
import { drawFrame } from "./frame.js";
import { drawLearn, gradeNext } from "./learn.js";
import { reduce } from "./reduce.js";
import { drawReview } from "./review.js";
import { loadFinished, onFinishedElsewhere, saveFinished } from "./shelf.js";
import { freshState, powers } from "./state.js";
import { load, onChangeElsewhere, save } from "./store.js";

/** @import { Event } from "./reduce.js" */
/** @import { Moment, Tap } from "./state.js" */

let state = { ...freshState(), ...load(), finished: loadFinished() };
/** Whether all that has happened since another tab saved is to catch up with it. */
let catchingUp = false;
const moves = new Latest();
const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Event} event */
function dispatch(event) {
  state = reduce(state, event);
  // Tabs that each saved what the other had would never come to rest.
  if (event.type === "load") catchingUp = true;
  else if (!["answer", "advice", "failure", "graded", "finished"].includes(event.type)) catchingUp = false;
  keepFinished();
  if (!catchingUp) keepState();
  send();
  gradeNext(state, dispatch);
  timeComputer();
  drawDialog(state, dispatch);
  drawFrame(state, systemDark.matches);
  drawBoard(state);
  drawCoach(state, dispatch);
  drawReview(state);
  drawLearn(state);
}

/** @param {Tap} made */
function tap(made) {
  dispatch(tapEvent(made));
}

function keepState() {
  const saved = save(state);
  if (saved || state.storage === "fine")
    state = reduce(state, { type: "set", to: { storage: saved ? "fine" : "failing" } });
}

function keepFinished() {
  const count = saveFinished(state.finished);
  if (count !== state.unsaved) state = reduce(state, { type: "unsaved", count });
}

function send() {
  if (!moves.turnTo(state.asking) || !state.asking) return;
  moves.ask(state.asking.deal ? "practice" : "game", state.asking.request, {
    answer: (game) => dispatch({ type: "answer", game, time: Date.now() }),
    refusal: (cause) => dispatch({ type: "refusal", cause }),
    failure: () => dispatch({ type: "failure" }),
  });
}

/** @type {Moment | false} the moment at which the computer is about to move */
let timed = false;
let timer = 0;

function timeComputer() {
  const { now } = state[state.table];
  const paused = state.asking || state.problem || state.dialog || state.panel || document.hidden;
  const due = !paused && now.game !== undefined && powers(now, now.game).computer && now;
  if (due === timed) return;
  timed = due;
  clearTimeout(timer);
  if (due) timer = setTimeout(() => tap({ type: "computer" }), state.quick ? 120 : 1100);
}

/** @param {MouseEvent} click */
function clicked(click) {
  const button = click.target instanceof Element && click.target.closest("[data-event]");
  if (!button) return;
  /** @type {Event} */
  const event = JSON.parse(button.getAttribute("data-event") ?? "");
  if (event.type !== "tap") return dispatch(event);
  tap(event.tap);
  // From the keyboard, a filled box hands on to what the next turn begins with.
  if (click.detail === 0 && ["box", "points"].includes(event.tap.type)) {
    const next = document.querySelector(state.picking ? "#picker .pick" : "#roll, #key-1");
    if (next instanceof HTMLElement) next.focus();
  }
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (state.panel || state.dialog || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const real = state.table === "companion";
  if (key === "r") tap({ type: "roll" });
  else if (key === "u") tap({ type: "undo" });
  else if (key === "c") dispatch({ type: "coach" });
  else if (key === "escape") dispatch({ type: "set", to: { picking: "" } });
  else if (real && /^[1-6]$/.test(key)) tap({ type: "key", face: Number(key) });
  else if (/^[1-5]$/.test(key)) tap({ type: "die", die: Number(key) - 1 });
}

function followAddress() {
  dispatch({ type: "view", name: location.hash.slice(1), at: performance.now() });
}

byId("theme").onclick = () => {
  const dark = document.documentElement.dataset.theme === "dark";
  dispatch({ type: "set", to: { theme: dark ? "light" : "dark" } });
};
byId("new").onclick = () => {
  history.replaceState(null, "", `#${state.home}`);
  followAddress();
  dispatch({ type: "set", to: { dialog: "setup" } });
};
byId("correct").onclick = () => dispatch({ type: "set", to: { dialog: "cards" } });
byId("earlier").onclick = () => dispatch({ type: "set", to: { dialog: "earlier" } });
byId("download").onclick = () => download(state[state.table].now.record);
byId("download-all").onclick = () => downloadAll(state.finished);
byId("forget").onclick = () => dispatch({ type: "set", to: { dialog: "forget" } });
byId("learner").onchange = () => dispatch({ type: "set", to: { learner: field("learner").value } });
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async () => {
  const file = field("file").files?.[0];
  if (file) dispatch(await readFile(file));
  field("file").value = "";
};
byId("dismiss").onclick = () => {
  if (state.failing && !state.problem) retryNow();
  else dispatch({ type: "dismiss" });
};
addEventListener("click", clicked);
addEventListener("keydown", pressed);
addEventListener("hashchange", followAddress);
addEventListener("online", retryNow);
document.addEventListener("visibilitychange", timeComputer);
systemDark.addEventListener("change", () => drawFrame(state, systemDark.matches));
onChangeElsewhere(() => dispatch({ type: "load", saved: { ...load(), table: state.table, home: state.home } }));
onFinishedElsewhere(() => dispatch({ type: "finished", games: loadFinished() }));
followAddress();
