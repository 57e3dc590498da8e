// Opens and closes the dialog, and has the small ones: the cards to put right, the earlier games, and deleting.
import { printedBoxes } from "./card.js";
import { byId, eventButton, fill, html, note, tapButton, tapEvent } from "./dom.js";
import { doubleTapTime } from "./queue.js";
import { closeSetup, setupForm } from "./setup.js";
import { plural } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Event } from "./reduce.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Child[]} parts
 * @property {{label: string, run: () => void, look?: string}} [submit]
 */

/**
 * @param {Game} game
 * @param {(event: Event) => void} dispatch
 * @returns {Form}
 */
function cardsForm({ rules, players }, dispatch) {
  const cards = players.map(({ boxes, yahtzeeBonus }) => {
    const entries = Object.entries({ ...boxes, "yahtzee-bonus": yahtzeeBonus || "" });
    return new Map(entries.map(([name, points]) => [name, String(points)]));
  });
  const lines = printedBoxes(rules).map(({ name, title, possible }) => ({ name, title, possible }));
  if (rules.yahtzeeBonus > 0) {
    const possible = rules.boxes.slice(1).map((_, i) => (i + 1) * rules.yahtzeeBonus);
    lines.push({ name: "yahtzee-bonus", title: "Yahtzee bonus", possible });
  }
  const rows = lines.map(({ name, title, possible }) => {
    const cells = cards.map((card, seat) => {
      const select = html(
        "select",
        { id: `entry-${seat}-${name}`, "aria-label": `${players[seat].name}: ${title}` },
        html("option", { value: "", "aria-label": "open" }, "–"),
        ...possible.map((points) => html("option", {}, String(points))),
      );
      select.value = card.get(name) ?? "";
      select.onchange = () => card.set(name, select.value);
      return html("td", {}, select);
    });
    return html("tr", {}, html("th", { scope: "row" }, title), ...cells);
  });
  const names = players.map(({ name }) => html("th", { scope: "col" }, html("bdi", {}, name)));
  const run = () => {
    const texts = cards.map((card) => [...card].map(([name, points]) => `${name}=${points}`).join(","));
    dispatch(tapEvent({ type: "correct", cards: texts }));
  };
  return {
    title: players.length > 1 ? "Edit the cards" : "Edit the card",
    parts: [
      note("Put a slip right, or copy what is on paper to join a game midway."),
      html(
        "div",
        { class: "scroll" },
        html("table", { class: "entries" }, html("tr", {}, html("td"), ...names), ...rows),
      ),
    ],
    submit: { label: "Save", run },
  };
}

/**
 * @param {State} state
 * @returns {Form}
 */
function earlierForm({ earlier }) {
  const games = earlier.map(({ record, title }, i) =>
    tapButton({ type: "reopen", record }, { id: `earlier-${i}` }, title),
  );
  return {
    title: "Earlier games",
    parts: [
      note("Open one to play on or to review it. The game that it replaces is kept here too."),
      html("div", { class: "earlier-games" }, ...games),
    ],
  };
}

/**
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 * @returns {Form}
 */
function forgetForm({ finished }, dispatch) {
  const opened = performance.now();
  // The second half of a double tap on "Delete all" confirms nothing.
  const run = () => {
    if (performance.now() - opened > doubleTapTime) dispatch({ type: "forget" });
  };
  const loss = "This deletes every player's trend, habits and practice too, and cannot be undone.";
  return {
    title: `Delete ${plural(finished.length, "finished game")}?`,
    parts: [html("p", {}, `${loss} To keep the records, download them first.`)],
    submit: { label: "Delete", run, look: "danger" },
  };
}

let open = "";

/**
 * A form is built once, when it opens, and keeps what is typed in it to itself.
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 */
export function drawDialog(state, dispatch) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const { game } = state[state.table].now;
  if (state.dialog === open || (state.dialog && !game)) return;
  open = state.dialog;
  closeSetup();
  if (!state.dialog || !game) return dialog.close();

  const forms = {
    setup: () => setupForm(state, game, dispatch),
    cards: () => cardsForm(game, dispatch),
    earlier: () => earlierForm(state),
    forget: () => forgetForm(state, dispatch),
  };
  const { title, parts, submit } = forms[state.dialog]();
  /** @type {Event} */
  const close = { type: "set", to: { dialog: "" } };
  fill(
    byId("form"),
    html("h2", { id: "dialog-title", tabindex: -1 }, title),
    ...parts,
    html(
      "p",
      { class: "buttons end" },
      eventButton(close, { id: "cancel" }, submit ? "Cancel" : "Close"),
      submit && html("button", { type: "submit", id: "submit", class: submit.look ?? "go" }, submit.label),
    ),
  );
  byId("form").onsubmit = (event) => {
    event.preventDefault();
    submit?.run();
  };
  dialog.onclose = () => {
    // The event comes late, when the page itself may have closed the dialog or opened the next.
    if (open && !dialog.open) dispatch(close);
  };
  if (!dialog.open) dialog.showModal();
  // The focus would otherwise go to a field, and bring up a phone's keyboard.
  byId("dialog-title").focus();
}
