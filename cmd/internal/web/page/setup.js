// The form that picks the players and the rules. Its games, switches and opponents all come from the server.
import { Latest, noAnswer } from "./api.js";
import { portrait } from "./avatars.js";
import { byId, checkbox, field, fill, html, tapEvent } from "./dom.js";
import { avatars, avatarsOf, withNewPlayer } from "./players.js";
import { capital, sentence } from "./words.js";

/** @import { Choices, Game, Opponent, Switch } from "./api.js" */
/** @import { Event } from "./reduce.js" */
/** @import { Player, State } from "./state.js" */

const asking = new Latest();
/** @type {Player[]} */
let players = [];
/** @type {Choices | undefined} */
let choices;
/** @type {{rules: string, set: Record<string, string>} | undefined} the change of rules that the server has yet to answer */
let pending;
/** @type {(() => void) | undefined} what to do once it has */
let afterwards;
/** @type {(problem: string) => void} */
let say;
/** @type {{record: string, rules: string} | undefined} the form's game and chosen rules, until Cancel is tapped */
let draft;

export function closeSetup() {
  asking.turnTo(undefined);
  choices = undefined;
  pending = undefined;
  afterwards = undefined;
}

/**
 * Has the server read some rules, with switches changed, and shows them.
 * @param {string} rules
 * @param {Record<string, string>} [set]
 * @param {string} [remark] to make once they are shown
 */
function chooseRules(rules, set = {}, remark = "") {
  pending = { rules, set };
  asking.turnTo(pending);
  /** @param {Choices} answer */
  const show = (answer) => {
    const first = !choices;
    choices = answer;
    pending = undefined;
    if (draft) draft.rules = answer.chosen.name;
    showRules(answer);
    say(remark);
    if (first) showOpponents(answer.opponents);
    afterwards?.();
    afterwards = undefined;
  };
  asking.ask("rules", pending, show, {
    refusal(cause) {
      pending = undefined;
      afterwards = undefined;
      for (const { name, value } of choices?.switches ?? []) field(`switch-${name}`).value = value;
      const game = field("game").value;
      if (!choices || rules === game || game === choices.chosen.game) say(sentence(cause));
      else chooseRules(game, {}, `The house rules are reset, since they do not suit this game. ${sentence(cause)}`);
    },
    failure: () => say(noAnswer),
  });
}

/** Changes the game, and keeps the house rules. */
function chooseGame() {
  const [, ...house] = (pending?.rules ?? choices?.chosen.name ?? "").split(",");
  chooseRules([field("game").value, ...house].join(","), pending?.set);
}

/**
 * @param {Switch} control
 * @returns {HTMLElement}
 */
function switchField({ name, title, meaning, choices: words, min, max, value }) {
  const numbers = Array.from({ length: max - min + 1 }, (_, i) => String(min + i));
  const options = max > 0 ? [...words, ...numbers] : words;
  const input =
    words.length > 0 || options.length <= 8
      ? html("select", {}, ...options.map((option) => html("option", { value: option }, capital(option))))
      : html("input", { type: "number", inputmode: "numeric", min, max, required: true });
  input.id = `switch-${name}`;
  input.value = value;
  input.onchange = () => {
    chooseRules(pending?.rules ?? field("rules").value, { ...pending?.set, [name]: input.value });
  };
  return html(
    "label",
    { class: name === "joker" && "wide" },
    title,
    input,
    html("small", { id: `${name}-meaning` }, capital(meaning)),
  );
}

/** @param {Choices} all */
function showRules({ chosen, games, switches, jokers }) {
  fill(
    byId("game"),
    ...games.map(({ game, boxes }) =>
      html("option", { value: game }, `${game.split("-").map(capital).join(" ")} (${boxes.length} boxes)`),
    ),
  );
  field("game").value = chosen.game;
  fill(byId("game-remark"), chosen.remark);
  field("rules").value = chosen.name;
  // The fields are built only once, since the player may be typing in one.
  if (!byId("switches").hasChildNodes()) fill(byId("switches"), ...switches.map(switchField));
  fill(byId("joker-meaning"), jokers[chosen.joker]);
  for (const { name, value, max } of switches) {
    const input = field(`switch-${name}`);
    input.max = String(max);
    if (input !== document.activeElement) input.value = value;
  }
}

/**
 * @param {Player} player
 * @param {number} seat
 * @returns {HTMLElement}
 */
function strengthField(player, seat) {
  const opponents = [...(choices?.opponents ?? [])];
  if (!opponents.some(({ level }) => level === player.strategy)) {
    opponents.push({ level: player.strategy, title: player.name });
  }
  const select = html(
    "select",
    { id: `seat-${seat}`, "aria-label": `The strength of player ${seat + 1}` },
    ...opponents.map(({ level, title }) => html("option", { value: level }, title)),
  );
  select.value = player.strategy;
  select.onchange = () => (player.strategy = select.value);
  return select;
}

/**
 * @param {Player} player
 * @param {number} seat
 * @returns {HTMLElement}
 */
function nameField(player, seat) {
  const limits = { maxlength: 40, required: true, autocomplete: "off" };
  const input = html("input", { id: `seat-${seat}`, ...limits, "aria-label": `The name of player ${seat + 1}` });
  input.value = player.name;
  input.oninput = () => (player.name = input.value);
  return input;
}

/**
 * @param {Player} player
 * @param {number} seat
 * @returns {HTMLElement}
 */
function seatFields(player, seat) {
  const moveUp = () => {
    players.splice(seat - 1, 2, player, players[seat - 1]);
    showSeats();
  };
  const leave = () => {
    players.splice(seat, 1);
    showSeats();
    byId("add-person").focus();
  };
  /** @type {(text: string, label: string, attributes: import("./dom.js").Attributes) => HTMLElement} */
  const sign = (text, label, attributes) =>
    html("button", { type: "button", class: "quiet", "aria-label": label, ...attributes }, text);
  const pictures = avatars.map((avatar) => {
    const radio = { type: "radio", name: `avatar-${seat}`, checked: avatar === player.avatar, "aria-label": avatar };
    return html("label", {}, html("input", { ...radio, change: () => (player.avatar = avatar) }), portrait(avatar));
  });
  return html(
    "div",
    { class: "seat" },
    player.strategy ? strengthField(player, seat) : nameField(player, seat),
    sign("↑", `Seat player ${seat + 1} earlier`, { id: `earlier-seat-${seat}`, disabled: seat === 0, click: moveUp }),
    sign("×", `Remove player ${seat + 1}`, { id: `remove-${seat}`, disabled: players.length === 1, click: leave }),
    html(
      "div",
      { class: "avatars", role: "radiogroup", "aria-label": `The avatar of player ${seat + 1}` },
      ...pictures,
    ),
  );
}

/**
 * Finds each computer's level from its name. The strategies of Easy and Medium can swap under other rules.
 * @param {Opponent[]} opponents
 */
function showOpponents(opponents) {
  players.forEach((player, seat) => {
    if (!player.strategy) return;
    const named = opponents.find(({ level }) => player.name.toLowerCase().startsWith(level));
    player.strategy = named?.level ?? player.strategy;
    byId(`seat-${seat}`).replaceWith(strengthField(player, seat));
  });
  enableAdding();
}

function showSeats() {
  fill(byId("seats"), ...players.map(seatFields));
  enableAdding();
}

function enableAdding() {
  const full = !choices || players.length >= choices.maxPlayers;
  byId("add-person").toggleAttribute("disabled", full);
  byId("add-computer").toggleAttribute("disabled", full);
}

/** @param {string} strategy */
function addPlayer(strategy) {
  players = withNewPlayer(players, strategy);
  showSeats();
  byId(`seat-${players.length - 1}`).focus();
}

/**
 * @param {string} label
 * @param {HTMLElement[]} parts
 * @returns {HTMLElement} a field with a row to itself
 */
function wideField(label, ...parts) {
  return html("div", { class: "fields" }, html("label", { class: "wide" }, label, ...parts));
}

/**
 * @param {boolean} open
 * @returns {HTMLElement}
 */
function houseRules(open) {
  const text = html("input", {
    id: "rules",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    change: () => chooseRules(field("rules").value),
  });
  return html(
    "details",
    { id: "house-rules", open },
    html("summary", {}, "House rules"),
    html("div", { id: "switches", class: "fields" }),
    wideField(
      "All rules in one line",
      text,
      html("small", {}, "Boxes can be changed here too, as in official,full-house=30,chance=off"),
    ),
  );
}

/**
 * @param {State} state
 * @param {Game} game whose players and rules are the first choice
 * @param {(event: Event) => void} dispatch
 * @returns {import("./dialogs.js").Form}
 */
export function setupForm({ quick, table }, game, dispatch) {
  const pictures = avatarsOf(game.players);
  if (draft?.record !== game.record) {
    draft = { record: game.record, rules: game.rules.name };
    players = game.players.map(({ name, strategy }, seat) => ({ name, strategy, avatar: pictures[seat] }));
  }
  const { rules } = draft;
  say = (problem) => dispatch({ type: "set", to: { problem } });
  // This needs the form to be on the page, where the caller puts it.
  queueMicrotask(() => {
    field("rules").value = rules;
    showSeats();
    chooseRules(rules);
  });
  const start = () => {
    const midway = table === "companion" && field("midway").checked;
    const seats = players.map((player) => (player.strategy ? { ...player, name: "" } : player));
    dispatch({ type: "set", to: { quick: field("quick").checked } });
    dispatch(tapEvent({ type: "new", rules: field("rules").value, players: seats, midway }));
  };
  const run = () => {
    if (pending) afterwards = start;
    else start();
  };
  const addComputer = () => addPlayer(choices?.opponents[1].level ?? "");
  return {
    title: table === "companion" ? "New game at a real table" : "New game",
    parts: [
      html("h3", {}, "Players, in their order"),
      html("div", { id: "seats" }),
      html(
        "p",
        { class: "buttons" },
        html("button", { type: "button", id: "add-person", click: () => addPlayer("") }, "+ Friend"),
        html("button", { type: "button", id: "add-computer", click: addComputer }, "+ Computer"),
      ),
      checkbox("quick", "Quick computer turns", quick),
      table === "companion" && checkbox("midway", "The game has begun: enter the cards next", false),
      wideField("Game", html("select", { id: "game", change: chooseGame }), html("small", { id: "game-remark" })),
      houseRules(rules.includes(",")),
    ],
    submit: { label: "Start", run },
    cancel: () => (draft = undefined),
  };
}
