// The game: what happens on each tap, and the computer's turns.
import { ask, Latest, Refusal } from "./api.js";
import { avatarOf } from "./avatars.js";
import { drawDice, drawTable, powers, status } from "./board.js";
import { ChancesPanel, showAdvice } from "./coach.js";
import { layOut, locate } from "./dice.js";
import { announce, byId, complain, field, fill } from "./dom.js";
import { openSetup } from "./setup.js";
import { save, saved, setAside } from "./store.js";

/** @type {import("./board.js").Scene} */
let scene;
const moving = new Latest();
const coaching = new Latest();
const chances = new ChancesPanel(byId("chances"));
let waiting = false;
let timer = 0;

/** @type {import("./board.js").Handlers} */
const on = {
  show(seat) {
    Object.assign(scene, { shown: seat, latest: "" });
    drawTable(scene, on);
  },
  hold(die) {
    if (waiting || !powers(scene.game).hold) return;
    saved.held[die] = !saved.held[die];
    save();
    draw();
  },
  score(box) {
    if (!powers(scene.game).score) return;
    if (box in scene.game.offers) act({ action: "score", move: `score ${box}` });
    else announce(scene.game.joker);
  },
};

/** @param {boolean} [thrown] */
function draw(thrown = false) {
  drawDice(scene, on, thrown);
  drawTable(scene, on);
}

/**
 * Asks the server for the game after a request, and shows it. An answer to an earlier request is dropped.
 * @param {{action?: string, move?: string, new?: object, file?: string}} request
 * @param {string[]} [avatars] for a new game
 */
async function send(request, avatars = saved.avatars) {
  const signal = moving.renew();
  clearTimeout(timer);
  // A request that only looks gives way to a move. One that changes the game must not be sent twice.
  waiting = Object.keys(request).length > 0;
  const coached = saved.coach;
  try {
    const game = await ask("game", { record: saved.record, coach: coached, ...request }, signal);
    saved.avatars = avatars;
    complain();
    arrive(game, request.action ?? "");
  } finally {
    if (!signal.aborted) waiting = false;
  }
  if (coached !== saved.coach) await send({});
}

/** @param {{action: string, move?: string}} request a move */
function act(request) {
  if (!waiting) send(request).catch(complain);
}

/**
 * @param {import("./api.js").Game} game
 * @param {string} action what led to it
 */
function arrive(game, action) {
  const { played } = game;
  const mover = action ? scene.game.seat : game.seat;
  const thrown = game.rolled && (action === "roll" || action === "computer");
  if (thrown) {
    saved.faces = layOut(game.dice, saved.faces, saved.held);
    saved.held = game.dice.map((_, i) => saved.held[i] ?? false);
  } else if (game.record !== saved.record) {
    if (game.rolled || !played) saved.faces = [...game.dice, 1, 2, 3, 4, 5].slice(0, 5);
    saved.held = locate(saved.faces, game.rolled ? [] : game.dice, saved.held);
  }
  if (game.record !== saved.record) {
    saved.record = game.record;
    save();
  }

  const { name } = game.players[mover];
  const told = played && (played.box || action === "computer");
  const news = told ? `${name} chose to ${played.action}.` : "";
  scene = { game, advice: game.advice, shown: played?.box ? mover : game.seat, latest: played?.box ?? "", news };
  draw(thrown);
  announce([news, game.rolled ? `Roll ${game.roll}: ${saved.faces.join(", ")}.` : game.roll === 0 && status(game), game.joker].filter(Boolean).join(" "));
  if (action === "score") byId("roll").focus({ preventScroll: true });
  if (powers(game).computer) timer = setTimeout(() => act({ action: "computer" }), saved.quick ? 120 : 1100);
  coach();
}

/** Fetches the slow parts of the coach's advice, and drops those for a position that is past. */
async function coach() {
  const { game, advice } = scene;
  const signal = coaching.renew();
  const wanted = saved.coach && !game.outcome && !powers(game).computer && !byId("play-view").hidden;
  byId("coach").hidden = !wanted;
  if (wanted) chances.show(game.rules.name, game.players[game.seat].card);
  else chances.clear();
  if (!wanted || !advice) return fill(byId("advice"));
  showAdvice(byId("advice"), advice);
  try {
    scene.advice = await ask("coach", { record: game.record }, signal);
    showAdvice(byId("advice"), scene.advice);
    if (advice.provisional) draw();
    byId("announcer").append(` Coach: ${scene.advice.headline}`);
  } catch (error) {
    complain(error);
  }
}

function roll() {
  const held = saved.faces.filter((_, i) => saved.held[i]).join("");
  if (scene.game.outcome) location.hash = "review";
  else if (powers(scene.game).roll) act({ action: "roll", move: `hold ${held || "none"}` });
}

function undo() {
  if (scene.game.canUndo) act({ action: "undo" });
}

/** @returns {boolean} whether replacing the game would lose moves */
function underWay() {
  return !scene.game.outcome && scene.game.canUndo;
}

function newGame() {
  const { rules, players } = scene.game;
  openSetup({
    title: "New game", rules,
    note: underWay() ? "This replaces the game in progress. To keep that, cancel and download it first." : "",
    players: players.map(({ name, strategy }, seat) => ({ name: strategy ? "" : name, strategy, avatar: avatarOf(seat) })),
  }, (chosen, seats) => send({ new: { rules: chosen, players: seats } }, seats.map((seat) => seat.avatar))).catch(complain);
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([saved.record], { type: "text/plain" }));
  link.download = `yahtzee-${new Date().toISOString().slice(0, 10)}.txt`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** Sends the file's bytes, since the server knows more encodings than the browser would guess. */
async function openFile() {
  const file = field("file").files?.[0];
  if (!file) return;
  try {
    if (file.size > 1 << 20) throw new Error("it is larger than the limit of 1 MiB");
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
    if (underWay() && !confirm("Replace the game in progress with this record?")) return;
    await send({ file: btoa(bytes.join("")) }, []);
  } catch (error) {
    complain(new Error(`The record ${file.name} cannot be opened: ${error instanceof Error ? error.message : error}`));
  } finally {
    field("file").value = "";
  }
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (byId("play-view").hidden || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  if (key === "r") roll();
  else if (key === "u") undo();
  else if (key === "c") byId("coach-on").click();
  else if (/^[1-5]$/.test(key)) {
    const die = Number(key) - 1;
    on.hold(die);
    if (powers(scene.game).hold) announce(`${saved.faces[die]} ${saved.held[die] ? "held" : "let go"}`);
  }
}

/** Shows the saved game, or a new one if there is none or it cannot be read. */
export async function resumePlay() {
  field("coach-on").checked = saved.coach;
  let problem;
  try {
    if (saved.record) return await send({});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problem = setAside(error);
  }
  await send({ new: { rules: (await ask("rules", {})).usual.name } }, []);
  complain(problem);
}

/** Stops all work for the game while another view is on show. */
export function pausePlay() {
  clearTimeout(timer);
  coaching.renew();
  chances.clear();
}

byId("roll").onclick = roll;
byId("undo").onclick = undo;
byId("new").onclick = newGame;
byId("download").onclick = download;
byId("open").onclick = () => byId("file").click();
byId("file").onchange = openFile;
byId("coach-on").onchange = () => {
  saved.coach = field("coach-on").checked;
  save();
  if (!waiting) send({}).catch(complain);
};
addEventListener("keydown", shortcut);
