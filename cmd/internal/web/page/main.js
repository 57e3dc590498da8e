// Runs the page: each event goes through reduce, and the state that it returns is saved and drawn.
import { followSolves, Latest, retryNow } from "./api.js";
import { drawBoard } from "./board.js";
import { drawCoach } from "./coach.js";
import { drawDialog } from "./dialogs.js";
import { byId, field, tapEvent } from "./dom.js";
import { guardAgainstDoubleTaps } from "./doubletap.js";
import { playEffect, wakeSound } from "./effects.js";
import { downloadAll, readFile } from "./files.js";
import { drawFrame } from "./frame.js";
import { drawLearn, gradeNext } from "./learn.js";
import { reduce } from "./reduce.js";
import { drawResult } from "./result.js";
import { drawReview } from "./review.js";
import { loadFinished, onFinishedElsewhere, saveFinished } from "./shelf.js";
import { freshState, powers } from "./state.js";
import { load, markSaved, onChangeElsewhere, save } from "./store.js";

/** @import { Event } from "./reduce.js" */
/** @import { Moment, Tap } from "./state.js" */

let state = { ...freshState(), ...load(), finished: loadFinished() };
const moves = new Latest();
const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Event} event */
function dispatch(event) {
  const { asking } = state;
  catchUp(); // The storage event for another tab's save can come late, and this tab must not overwrite that save.
  const overtaken = state.asking !== asking && ["answer", "refusal", "failure"].includes(event.type);
  if (!overtaken) state = reduce(state, event);
  keepFinished();
  keepState();
  carryOut();
}

function catchUp() {
  const saved = load();
  if (!saved) return;
  state = reduce(state, { type: "load", saved });
  markSaved(state);
}

/** Sends the requests, sets the timer and draws the page that the state calls for. */
function carryOut() {
  send();
  gradeNext(state, dispatch);
  timeComputer();
  drawDialog(state, dispatch);
  drawFrame(state, systemDark.matches);
  drawBoard(state);
  drawCoach(state, dispatch);
  drawResult(state);
  drawReview(state);
  drawLearn(state, dispatch);
  playEffect(state);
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
  const { deal, request } = state.asking;
  moves.ask(deal ? "practice" : "game", request, (game) => dispatch({ type: "answer", game, time: Date.now() }), {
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
  wakeSound(state);
  const button = click.target instanceof Element && click.target.closest("[data-event]");
  if (!button) return;
  /** @type {Event} */
  const event = JSON.parse(button.getAttribute("data-event") ?? "");
  dispatch(event.type === "tap" ? { ...event, at: click.timeStamp } : event);
  // After a key has filled a box or removed its own button, the focus moves to the button that is needed next.
  const filled = event.type === "tap" && (event.tap.type === "box" || (event.tap.type === "points" && state.picked));
  if (click.detail === 0 && !state.dialog && (filled || document.activeElement === document.body)) {
    const next = document.querySelector(state.picking ? "#picker .pick" : "#roll, #key-1");
    if (next instanceof HTMLElement) next.focus();
  }
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  wakeSound(state);
  if (state.panel || state.dialog || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const real = state.table === "companion";
  if (key === "r") tap({ type: "roll" });
  else if (key === "u") tap({ type: "undo" });
  else if (key === "c") dispatch({ type: "coach" });
  else if (key === "escape") dispatch({ type: "set", to: { picking: "", why: false } });
  else if (real && /^[1-6]$/.test(key)) tap({ type: "key", face: Number(key) });
  else if (/^[1-6]$/.test(key)) tap({ type: "die", die: Number(key) - 1 });
}

/** @param {string} address */
function follow(address) {
  dispatch({ type: "view", name: new URL(address).hash.slice(1), at: performance.now() });
}

guardAgainstDoubleTaps();
byId("new").onclick = () => {
  dispatch({ type: "view", name: state.home, at: performance.now() });
  dispatch({ type: "dialog", name: "setup" });
};
byId("menu").onclick = () => dispatch({ type: "dialog", name: "menu" });
byId("download-all").onclick = () => downloadAll(state.finished);
byId("forget").onclick = () => dispatch({ type: "dialog", name: "forget" });
byId("learner").onchange = () => dispatch({ type: "set", to: { learner: field("learner").value } });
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
addEventListener("hashchange", ({ newURL }) => follow(newURL));
addEventListener("resize", () => drawCoach(state, dispatch));
addEventListener("online", retryNow);
document.addEventListener("visibilitychange", timeComputer);
systemDark.addEventListener("change", () => drawFrame(state, systemDark.matches));
onChangeElsewhere(() => {
  catchUp();
  carryOut();
});
onFinishedElsewhere(() => dispatch({ type: "set", to: { finished: loadFinished() } }));
followSolves((solving) => dispatch({ type: "set", to: { solving } }));
follow(location.href);
