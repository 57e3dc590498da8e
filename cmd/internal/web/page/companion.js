// The companion: advice for a game at a real table.
import { ask, Latest } from "./api.js";
import { boxTitle, scorecard } from "./card.js";
import { ChancesPanel, showAdvice } from "./coach.js";
import { locate, pipsOf } from "./dice.js";
import { byId, classes, complain, fill, html } from "./dom.js";
import { openSetup } from "./setup.js";
import { save, saved } from "./store.js";

/** @type {import("./api.js").Companion | undefined} */
let view;
/** @type {import("./store.js").RealTable[]} */
const history = [];
const latest = new Latest();
const chances = new ChancesPanel(byId("real-chances"));

/**
 * Has the server check a change, and keeps it if it is sound. Dice are kept at once, so that quick taps add up.
 * @param {Partial<import("./store.js").RealTable> & {box?: string}} change
 */
async function update({ box, ...change }) {
  const before = saved.companion;
  const next = { ...before, ...change };
  if (!box && change.card === undefined) saved.companion = next;
  if (view) view.advice = null;
  drawDice();
  view = await ask("companion", { ...next, box }, latest.renew());
  if (view.seat.card !== before.card && before.rules) history.push(before);
  saved.companion = { rules: view.rules.name, card: view.seat.card, dice: box ? [] : next.dice, roll: box ? 1 : next.roll };
  save();
  complain();
  draw(view);
}

/** @param {Parameters<typeof update>[0]} change */
function attempt(change) {
  update(change).catch((error) => {
    complain(error);
    if (view && error.name !== "AbortError") draw(view);
  });
}

/** @param {import("./api.js").Option} option */
function take({ box, held }) {
  attempt(box ? { box } : { dice: held, roll: saved.companion.roll + 1 });
  byId("key-1").focus();
}

function drawDice() {
  const { dice, roll } = saved.companion;
  const best = locate(dice, view?.advice?.options[0].held ?? []);
  fill(byId("real-dice"), ...[0, 1, 2, 3, 4].map((i) => html("button", {
    type: "button", id: `real-die-${i}`, class: classes({ die: true, blank: !dice[i], best: best[i] }),
    "aria-label": dice[i] ? `Take away the ${dice[i]}` : "No die yet", "aria-disabled": !dice[i], tabindex: dice[i] ? 0 : -1,
    click: () => dice[i] && attempt({ dice: dice.filter((_, die) => die !== i) }),
  }, pipsOf(dice[i] ?? 0))));
  for (const input of byId("real-roll").querySelectorAll("input")) input.checked = Number(input.value) === roll;
}

/**
 * @param {string} name
 * @param {import("./dom.js").Child[]} title
 * @param {number[]} possible
 * @param {Record<string, number>} entries all that the card holds
 * @returns {HTMLElement} a row in which to pick a box's points
 */
function entryRow(name, title, possible, entries) {
  /** @type {HTMLSelectElement} */
  const select = html("select", {
    id: `entry-${name}`,
    change: () => attempt({ card: Object.entries({ ...entries, [name]: select.value }).map((entry) => entry.join("=")).join(",") }),
  }, html("option", { value: "", "aria-label": "open" }, "–"), ...possible.map((points) => html("option", { selected: points === entries[name] }, String(points))));
  return html("label", { class: classes({ box: true, filled: name in entries, best: view?.advice?.options[0].box === name }) }, ...title, select);
}

/** @param {import("./api.js").Companion} companion */
function draw({ rules, seat, done, joker, advice }) {
  drawDice();
  const missing = 5 - saved.companion.dice.length;
  const prompt = missing === 5 ? "Tap in the five dice that you rolled, and keep your card up to date." : `Tap in ${missing} more.`;
  fill(byId("real-message"), joker && `${joker} `, done ? `The card is finished, on ${seat.total}.` : advice ? html("strong", {}, advice.headline) : missing > 0 && prompt);
  byId("real-total").textContent = `Total ${seat.total}`;
  byId("real-undo").ariaDisabled = String(history.length === 0);

  const entries = seat.yahtzeeBonus ? { ...seat.boxes, "yahtzee-bonus": seat.yahtzeeBonus } : seat.boxes;
  const bonuses = rules.boxes.slice(1).map((_, i) => (i + 1) * rules.yahtzeeBonus);
  fill(byId("real-card"), ...scorecard("Your card", rules, seat,
    (box) => entryRow(box.name, boxTitle(box), box.possible, entries),
    entryRow("yahtzee-bonus", [html("span", { class: "title" }, "Yahtzee bonus")], bonuses, entries)));

  byId("real-coach").hidden = !advice;
  if (!advice) return chances.clear();
  showAdvice(byId("real-advice"), advice, take);
  chances.show(rules.name, seat.card);
}

export async function resumeCompanion() {
  await update({ rules: saved.companion.rules || (await ask("rules", {})).usual.name, card: saved.companion.card });
}

export function pauseCompanion() {
  latest.renew();
  chances.clear();
}

fill(byId("keypad"), ...[1, 2, 3, 4, 5, 6].map((face) => html("button", {
  type: "button", id: `key-${face}`, class: "die", "aria-label": `Add a ${face}`,
  // With five on the table, a tap starts the next roll.
  click: () => attempt({ dice: [...(saved.companion.dice.length < 5 ? saved.companion.dice : []), face] }),
}, pipsOf(face))));
byId("real-roll").append(...["First roll", "Second", "Last"].map((text, i) =>
  html("label", {}, html("input", { type: "radio", name: "real-roll", id: `real-roll-${i + 1}`, value: i + 1, change: () => attempt({ roll: i + 1 }) }), text)));
byId("real-clear").onclick = () => attempt({ dice: [], roll: 1 });
byId("real-undo").onclick = () => {
  saved.companion = history.pop() ?? saved.companion;
  attempt({});
};
byId("real-new").onclick = () => view && openSetup({ title: "New card", note: "", rules: view.rules },
  (rules) => update({ rules, card: "", dice: [], roll: 1 })).catch(complain);
