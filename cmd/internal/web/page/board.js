// Draws a table: the players, the dice, the buttons and the card.
import { portrait } from "./avatars.js";
import { isLong, scorecard } from "./card.js";
import { pipsOf } from "./dice.js";
import { byId, classes, eventButton, html, tapButton, update } from "./dom.js";
import { message } from "./message.js";
import { avatarsOf } from "./players.js";
import { practiceControls, practiceMessage, practiceStatus } from "./practice.js";
import { coachedHold, powers, rollOnShow, shownSeat } from "./state.js";
import { sentence } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Moment, State, Table } from "./state.js" */

/**
 * @param {Game} game
 * @returns {string}
 */
function status(game) {
  const { name } = game.players[game.seat];
  return game.outcome || (name === "You" ? "Your turn" : `${name} to play`);
}

/**
 * @param {Game} game
 * @param {number} shown whose card or review is on show
 * @param {string} id what the buttons' ids begin with
 * @returns {HTMLElement[]}
 */
export function playerButtons(game, shown, id) {
  const avatars = avatarsOf(game.players);
  return game.players.map(({ name, total }, seat) => {
    const look = { player: true, "to-move": !game.outcome && seat === game.seat, winner: game.winners.includes(seat) };
    return eventButton(
      { type: "show", seat },
      { id: `${id}-${seat}`, class: classes(look), "aria-label": `${name} ${total}`, "aria-pressed": seat === shown },
      portrait(avatars[seat]),
      html("bdi", { class: "name" }, name),
      " ",
      html("b", {}, String(total)),
    );
  });
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {HTMLElement[]}
 */
function dice(state, game) {
  const table = state[state.table];
  const { now } = table;
  const can = powers(now, game);
  const entering = state.table === "companion" && !can.dice && can.person;
  const faces = entering ? now.faces.map((_, die) => now.entered[die] ?? 0) : now.faces;
  const hold = coachedHold(table);
  return faces.map((face, die) => {
    const held = !entering && Boolean(now.held[die]);
    const idle = !entering && !game.rolled && !held;
    const best = hold?.wanted[die];
    const release = hold && held && !best;
    const usable = can.hold || (entering && face > 0);
    let label = `Hold the ${face}`;
    if (best) label += ", as the coach would";
    if (release) label += ", which the coach would let go";
    if (entering) label = face ? `Take away the ${face}` : "No die yet";
    if (idle) label = "A die, not rolled";
    return tapButton(
      { type: "die", die },
      {
        id: `die-${die}`,
        class: classes({ die: true, held, idle, best, release, blank: face === 0 }),
        "aria-label": label,
        "aria-pressed": held,
        "aria-disabled": !usable,
        tabindex: usable ? 0 : -1,
      },
      pipsOf(face),
    );
  });
}

/**
 * @param {Table} table
 * @param {Game} game
 * @returns {HTMLElement}
 */
function rollButton(table, game) {
  const left = game.rules.rolls - game.roll;
  const dots = Array.from({ length: game.rules.rolls }, (_, i) => html("i", { class: i < left ? "left" : "" }));
  const spare = game.players[game.seat].spare + Math.min(0, left);
  const look = classes({ roll: true, best: coachedHold(table)?.ready });
  return tapButton(
    { type: "roll" },
    { id: "roll", class: look, "aria-disabled": !powers(table.now, game).roll, "aria-keyshortcuts": "R" },
    left <= 0 && game.roll < game.rolls ? "Spare Roll" : "Roll Dice",
    html("span", { class: "rolls-left", "aria-hidden": true }, ...dots),
    spare > 0 && html("small", { id: "spare" }, `+${spare}`, html("span", { class: "spoken" }, " spare")),
  );
}

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {HTMLElement} a button for each roll or, where a turn can have many, one to go back and one to go on
 */
function rollNumbers(now, game) {
  const current = rollOnShow(now, game);
  const group = { class: "segments", role: "group", "aria-label": "Which roll these dice are" };
  if (game.rules.rolls > 3 || game.rules.spareTitle) {
    /** @type {(by: number, id: string, label: string) => HTMLElement} */
    const step = (by, id, label) =>
      tapButton({ type: "roll-step", by }, { id, "aria-label": label }, by > 0 ? "+" : "−");
    const shown = html("span", { id: "roll-on-show" }, `Roll ${current} of ${game.rolls}`);
    return html("div", group, step(-1, "roll-down", "An earlier roll"), shown, step(1, "roll-up", "A later roll"));
  }
  const buttons = Array.from({ length: game.rolls }, (_, i) => {
    const roll = i + 1;
    const attributes = { id: `roll-${roll}`, "aria-label": `Roll ${roll}`, "aria-pressed": roll === current };
    return tapButton({ type: "roll-number", roll }, attributes, String(roll));
  });
  return html("div", group, html("span", {}, "Roll"), ...buttons);
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {HTMLElement[]}
 */
function controls(state, game) {
  const table = state[state.table];
  const canUndo = table.past.length > 0 || game.canUndo;
  const undo = tapButton(
    { type: "undo" },
    { id: "undo", class: "side", "aria-disabled": !canUndo, "aria-keyshortcuts": "U" },
    "Undo",
  );
  if (game.outcome) {
    const again = tapButton({ type: "again" }, { id: "again", class: "roll" }, "Play again");
    return [undo, again, html("a", { id: "see-review", class: "side", href: "#review" }, "Review")];
  }
  const coach = eventButton(
    { type: "coach" },
    { id: "coach-on", class: "side", "aria-pressed": table.coach, "aria-keyshortcuts": "C" },
    "Coach",
  );
  return [undo, state.table === "play" ? rollButton(table, game) : rollNumbers(table.now, game), coach];
}

/**
 * @param {Moment} now
 * @param {Game} game
 * @returns {HTMLElement[]}
 */
function keypad(now, game) {
  const usable = powers(now, game).roll;
  return [1, 2, 3, 4, 5, 6].map((face) =>
    tapButton(
      { type: "key", face },
      { id: `key-${face}`, class: "die", "aria-label": `Add a ${face}`, "aria-disabled": !usable },
      pipsOf(face),
    ),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Child[]} the points that a turn can end with in a box and then, if spare rolls depend on it, its rolls
 */
function picker({ picking: box, picked }, game) {
  const title = picked ? "how many rolls?" : game.rules.boxes.find(({ name }) => name === box)?.title;
  const buttons = picked
    ? (picked.rolls ?? []).map((roll) =>
        tapButton({ type: "points", box, ...picked, roll }, { id: `rolls-${roll}`, class: "pick" }, String(roll)),
      )
    : (game.scores[box] ?? []).map(({ points, bonus }) =>
        tapButton(
          { type: "points", box, points, bonus },
          { id: `points-${points}-${bonus}`, class: "pick" },
          String(points),
          bonus > 0 && html("small", {}, ` +${bonus}`),
        ),
      );
  return [
    html(
      "div",
      { class: "status" },
      html("h2", {}, html("bdi", {}, game.players[game.seat].name), `: ${title}`),
      eventButton({ type: "set", to: { picking: "" } }, { id: "cancel-pick", class: "side" }, "Cancel"),
    ),
    html("div", { class: classes({ picks: true, few: buttons.length <= 8 }) }, ...buttons),
  ];
}

/** @type {State | undefined} */
let drawn;

/**
 * Tells a screen reader the dice, or else whose turn it is, and the message under the dice.
 * @param {Moment} now
 * @param {Game} game
 */
function announce(now, game) {
  const lying = now.faces.map((face, die) => (now.held[die] ? `${face} held` : face)).join(", ");
  const table = powers(now, game).dice ? `Roll ${game.roll}: ${lying}` : status(game);
  const first = sentence(game.verdict ? practiceStatus(now, game) : table);
  update(byId("announcer"), `${first} ${now.cost} ${byId("message").textContent} ${game.verdict?.reason ?? ""}`);
}

/** @param {State} state */
export function drawBoard(state) {
  const { now } = state[state.table];
  const { game } = now;
  const practising = state.table === "practice";
  byId("board").hidden = state.panel !== "" || (!game && (practising || drawn?.table !== state.table));
  if (state.panel || !game) return;

  const real = state.table === "companion";
  const result = game.verdict && { solved: game.verdict.right, missed: !game.verdict.right };
  const kind = { board: true, real, "six-dice": game.rules.dice > 5, practising };
  const modes = { over: game.outcome, picking: state.picking, explaining: state.why };
  byId("board").className = classes({ ...kind, ...modes, ...result });
  byId("players").className = classes({ players: true, many: game.players.length > 2 });
  byId("players").hidden = game.players.length === 1;
  update(byId("players"), ...playerButtons(game, shownSeat(state, game), "player"));
  update(byId("status"), practising ? practiceStatus(now, game) : status(game));
  const turn = `Turn ${game.turn} of ${game.rules.boxes.length}`;
  update(byId("turn"), !game.outcome && (practising ? `Roll ${game.roll} of ${game.rolls}` : turn));
  update(byId("dice"), ...dice(state, game));
  byId("keypad").hidden = !real;
  update(byId("keypad"), ...(real ? keypad(now, game) : []));
  update(byId("controls"), ...(practising ? practiceControls(now, game) : controls(state, game)));
  update(byId("advice-line"), ...(practising ? practiceMessage(state, game) : message(state, game)));
  byId("picker").hidden = !state.picking;
  update(byId("picker"), ...(state.picking ? picker(state, game) : []));
  byId("card").classList.toggle("long", isLong(game.rules));
  update(byId("card"), ...scorecard(state, game));
  if (state.picking && state.picking !== drawn?.picking) byId("picker").scrollIntoView({ block: "nearest" });
  if (state.why && !drawn?.why) byId("coach").scrollTop = 0;
  announce(now, game);
  drawn = state;
}
