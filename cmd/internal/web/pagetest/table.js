// A page without a browser: the reducer, and a real server whose answers arrive only when a test says so.
import http from "node:http";
import process from "node:process";
import { json } from "node:stream/consumers";
import { awaitsGrade, gradesOf } from "../page/finished.js";
import { reduce } from "../page/reduce.js";
import { restore, savedText } from "../page/saved.js";
import { freshMoment, freshState } from "../page/state.js";

function frozen(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(frozen);
  }
  return value;
}

/** Node's fetch would take several times as long. */
async function post(route, request) {
  const response = await new Promise((resolve, reject) => {
    const options = { method: "POST" };
    http.request(`${process.env.SITE}/api/${route}`, options, resolve).on("error", reject).end(JSON.stringify(request));
  });
  return json(response);
}

export class Table {
  #time = 0;
  #requests = 0;

  static async open(name, record = "", saved = {}) {
    const table = new Table();
    table.state = { ...freshState(), ...saved };
    if (record) table.state[name] = { ...table.state[name], now: freshMoment(record) };
    await table.view(name);
    return table;
  }

  get now() {
    return this.state[this.state.table].now;
  }

  get game() {
    return this.now.game;
  }

  /** The record's lines after its headers. */
  get turns() {
    return this.now.record.replace(/^(format|rules|seed|dice|card|player|avatars): .*\n/gm, "");
  }

  /** Any change to a state that is given to the reducer throws. */
  send(event) {
    this.state = reduce(frozen(this.state), event);
  }

  /** Makes taps without waiting for answers, each so many milliseconds after the last. */
  hurry(gap, ...taps) {
    for (const tap of taps) this.send({ type: "tap", tap, at: (this.#time += gap) });
  }

  /** The server draws two things at random. Here they come from seeds, so that every test is repeatable. */
  async #ask({ deal, request, table }) {
    if (deal) return post("practice", request);
    const seed = `seed: ${++this.#requests}`;
    // One is a computer's roll in a game with real dice.
    if (request.action === "computer" && request.real && !this.state[table].now.game.rolled) {
      const game = await post("game", { ...request, real: false, record: request.record.replace("dice: real", seed) });
      return { ...game, record: game.record.replace(seed, "dice: real") };
    }
    // The other is the seed of a new game.
    const game = await post("game", request);
    return request.new && game.record ? { ...game, record: game.record.replace(/^seed: \d+$/m, seed) } : game;
  }

  async settle() {
    while (this.state.asking) {
      const game = await this.#ask(this.state.asking);
      this.send(game.error ? { type: "refusal", cause: game.error } : { type: "answer", game, time: this.#time });
    }
  }

  async coach() {
    const { record } = this.now;
    this.send({ type: "advice", record, advice: await post("coach", { record }) });
  }

  async grade() {
    for (const { id, record } of this.state.finished.filter(awaitsGrade)) {
      this.send({ type: "graded", id, result: { grade: await post("grade", { record }) } });
    }
    await this.group();
  }

  async group() {
    const games = this.state.finished;
    this.send({ type: "grouped", games, groups: await post("learners", { grades: gradesOf(games) }) });
    await this.settle();
  }

  /** Changes entries of the cards, by seat and box, and saves them. */
  async correct(...edits) {
    this.send({ type: "edit", edits });
    await this.tap({ type: "correct" });
  }

  /** Takes in what another tab has saved. */
  catchUp(other) {
    this.send({ type: "load", saved: restore(savedText(other.state)) });
  }

  async view(name) {
    this.send({ type: "view", name, at: this.#time });
    await this.settle();
    if (name === "practice" && !this.game && !this.state.problem) await this.group();
  }

  async tap(...taps) {
    for (const tap of taps) {
      this.hurry(1000, tap);
      await this.settle();
    }
  }

  reloaded() {
    return Table.open(this.state.table, "", { ...restore(savedText(this.state)), finished: this.state.finished });
  }
}

export const roll = { type: "roll" };
export const undo = { type: "undo" };
export const rest = { type: "rest" };
export const rollNumber = (roll) => ({ type: "roll-number", roll });
export const computer = { type: "computer" };
export const die = (die) => ({ type: "die", die });
export const box = (box) => ({ type: "box", box });
export const points = (box, points, bonus = 0) => ({ type: "points", box, points, bonus });
export const keys = (faces) => [...faces.replaceAll(" ", "")].map((face) => ({ type: "key", face: Number(face) }));
export const open = (text) => ({ type: "open", name: "file.txt", file: btoa(text) });
export const newGame = (players, rules = "official") => ({ type: "new", rules, players, midway: false });
export const person = (name, avatar = "") => ({ name, strategy: "", avatar });
