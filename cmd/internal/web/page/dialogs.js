// Opens and closes the dialog, and builds its small forms: the menu, Edit cards, Earlier games and Delete all.
import { printedBoxes } from "./card.js";
import { byId, checkbox, eventButton, fill, html, note, tapButton, tapEvent } from "./dom.js";
import { download } from "./files.js";
import { closeSetup, setupForm } from "./setup.js";
import { editedCard } from "./taps.js";
import { plural } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Event } from "./reduce.js" */
/** @import { State, Table } from "./state.js" */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Child[]} parts
 * @property {{label: string, run: () => void, look?: string}} [submit]
 * @property {() => void} [cancel] drops what was entered, which Back and Escape leave for the next time
 */

/**
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 * @returns {Form}
 */
function menuForm({ table, panel, earlier, sound, vibration, ...tables }, dispatch) {
  /** @type {(id: string, label: string, run: () => void) => HTMLElement} */
  const item = (id, label, run) => {
    const click = () => {
      dispatch({ type: "dialog", name: "" });
      run();
    };
    return html("button", { type: "button", id, click }, label);
  };
  const items = table !== "practice" &&
    panel !== "learn" && [
      table === "companion" && eventButton({ type: "dialog", name: "cards" }, { id: "correct" }, "Edit cards"),
      earlier.length > 0 && eventButton({ type: "dialog", name: "earlier" }, { id: "earlier" }, "Earlier games"),
      item("download", "Download this game", () => download(tables[table].now.record)),
      item("open", "Open a game", () => byId("file").click()),
    ];
  const dark = document.documentElement.dataset.theme === "dark";
  return {
    title: "Menu",
    parts: [
      items && html("div", { class: "choices" }, ...items),
      checkbox("theme", "Dark colours", dark, (on) => dispatch({ type: "set", to: { theme: on ? "dark" : "light" } })),
      checkbox("sound", "Sound", sound, (sound) => dispatch({ type: "set", to: { sound } })),
      "vibrate" in navigator &&
        checkbox("vibration", "Vibration", vibration, (vibration) => dispatch({ type: "set", to: { vibration } })),
    ],
  };
}

/**
 * Only the changes are saved, so the cards may go on in another tab meanwhile.
 * @param {Game} game
 * @param {Table["edits"]} edits
 * @param {(event: Event) => void} dispatch
 * @returns {Form}
 */
function cardsForm({ rules, players }, edits, dispatch) {
  const lines = printedBoxes(rules).map(({ name, title, possible }) => ({ name, title, possible }));
  if (rules.yahtzeeBonus > 0) {
    const possible = rules.boxes.slice(1).map((_, i) => (i + 1) * rules.yahtzeeBonus);
    lines.push({ name: "yahtzee-bonus", title: "Yahtzee bonus", possible });
  }
  if (rules.spareTitle) {
    const possible = Array.from({ length: rules.mostSpare + 1 }, (_, spare) => spare);
    lines.push({ name: "spare", title: rules.spareTitle, possible });
  }
  const rows = lines.map(({ name, title, possible }) => {
    const cells = players.map((player, seat) => {
      const select = html(
        "select",
        { id: `entry-${seat}-${name}`, "aria-label": `${player.name}: ${title}` },
        html("option", { value: "", "aria-label": "open" }, "–"),
        ...possible.map((points) => html("option", {}, String(points))),
      );
      select.value = String(editedCard(player, edits[seat])[name] ?? "");
      select.classList.toggle("edited", edits[seat]?.[name] !== undefined);
      select.onchange = () => {
        select.classList.add("edited");
        edits = players.map((_, other) => ({ ...edits[other], ...(other === seat && { [name]: select.value }) }));
        dispatch({ type: "edit", edits });
      };
      return html("td", {}, select);
    });
    return html("tr", {}, html("th", { scope: "row" }, title), ...cells);
  });
  const names = players.map(({ name }) => html("th", { scope: "col" }, html("bdi", {}, name)));
  const table = html("table", { class: "entries" }, html("tr", {}, html("td"), ...names), ...rows);
  return {
    title: players.length > 1 ? "Edit the cards" : "Edit the card",
    parts: [
      note("Put a slip right, or copy what is on paper to join a game midway."),
      html("div", { class: "scroll" }, table),
    ],
    submit: { label: "Save", run: () => dispatch(tapEvent({ type: "correct" })) },
    cancel: () => dispatch({ type: "edit", edits: [] }),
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
      note("Open one to play on or to review it. The game that it replaces takes its place here."),
      html("div", { class: "choices" }, ...games),
    ],
  };
}

/**
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 * @returns {Form}
 */
function forgetForm({ finished }, dispatch) {
  const loss = "This deletes every player's trend, habits and practice too, and cannot be undone.";
  return {
    title: `Delete ${plural(finished.length, "finished game")}?`,
    parts: [html("p", {}, `${loss} To keep the records, download them first.`)],
    submit: { label: "Delete", run: () => dispatch({ type: "forget" }), look: "danger" },
  };
}

let open = "";

/**
 * A form is built once, when it opens. Edit cards is built again if the cards change meanwhile.
 * @param {State} state
 * @param {(event: Event) => void} dispatch
 */
export function drawDialog(state, dispatch) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const { now, edits } = state[state.table];
  const game = /** @type {Game} */ (now.game);
  const wanted = state.dialog === "cards" ? `cards ${now.record}` : state.dialog;
  if (wanted === open || (!game && ["setup", "cards"].includes(state.dialog))) return;
  open = wanted;
  closeSetup();
  if (!state.dialog) return dialog.close();

  const forms = {
    menu: () => menuForm(state, dispatch),
    setup: () => setupForm(state, game, dispatch),
    cards: () => cardsForm(game, edits, dispatch),
    earlier: () => earlierForm(state),
    forget: () => forgetForm(state, dispatch),
  };
  const { title, parts, submit, cancel } = forms[state.dialog]();
  /** @type {Event} */
  const close = { type: "dialog", name: "" };
  fill(
    byId("form"),
    html("h2", { id: "dialog-title", tabindex: -1 }, title),
    ...parts,
    html(
      "p",
      { class: "buttons end" },
      eventButton(close, { id: "cancel", click: cancel }, submit ? "Cancel" : "Close"),
      submit && html("button", { type: "submit", id: "submit", class: submit.look ?? "go" }, submit.label),
    ),
  );
  byId("form").onsubmit = (event) => {
    event.preventDefault();
    submit?.run();
  };
  dialog.onclose = () => {
    // This event comes late. By then the page itself may have closed the dialog, or opened another.
    if (open && !dialog.open) dispatch(close);
  };
  if (!dialog.open) dialog.showModal();
  // The focus would otherwise go to a field, and bring up a phone's keyboard.
  byId("dialog-title").focus();
}
