// The dialog that picks the players and the rules.
import { ask } from "./api.js";
import { avatars, portrait } from "./avatars.js";
import { byId, capital, complain, field, fill, html } from "./dom.js";
import { save, saved } from "./store.js";

/** @typedef {{name: string, strategy: string, avatar: string}} Player */

const strengths = { greedy: "Easy: greedy", tips: "Medium: follows the tips", optimal: "Hard: optimal" };
const games = { official: "Yahtzee, the official rules", yatzy: "Yatzy, the Nordic game", yacht: "Yacht, as on consoles" };

/** @param {import("./api.js").Rules} rules */
function showRules(rules) {
  field("game").value = rules.game;
  field("joker").value = rules.joker;
  field("upper-bonus").value = String(rules.upperBonus);
  field("yahtzee-bonus").value = String(rules.yahtzeeBonus);
  for (const extra of document.querySelectorAll(".extra")) extra.toggleAttribute("hidden", rules.game !== "official");
}

/** @returns {string} */
function chosenRules() {
  const switches = field("game").value === "official" ? ["upper-bonus", "yahtzee-bonus", "joker"] : ["upper-bonus"];
  return [field("game").value, ...switches.map((id) => `${id}=${field(id).value}`)].join(",");
}

/**
 * @param {Player[]} players
 * @param {number} most
 */
function showSeats(players, most) {
  fill(byId("seats"), ...players.map((player, seat) => {
    /** @type {HTMLInputElement | HTMLSelectElement} */
    const who = player.strategy
      ? html("select", { id: `seat-${seat}`, "aria-label": `The strength of player ${seat + 1}`, change: () => (player.strategy = who.value) },
        ...Object.entries(strengths).map(([value, text]) => html("option", { value, selected: value === player.strategy }, text)))
      : html("input", {
        id: `seat-${seat}`, value: player.name, maxlength: 40, required: true, autocomplete: "off",
        "aria-label": `The name of player ${seat + 1}`, input: () => (player.name = who.value),
      });
    const leave = () => {
      players.splice(seat, 1);
      showSeats(players, most);
      byId("add-person").focus();
    };
    return html("div", { class: "seat" },
      who,
      html("button", { type: "button", class: "quiet", disabled: players.length === 1, "aria-label": `Remove player ${seat + 1}`, click: leave }, "×"),
      html("div", { class: "avatars", role: "radiogroup", "aria-label": `The avatar of player ${seat + 1}` },
        ...avatars.map((avatar) => html("label", {},
          html("input", { type: "radio", name: `avatar-${seat}`, checked: avatar === player.avatar, "aria-label": avatar, change: () => (player.avatar = avatar) }),
          portrait(avatar)))));
  }));
  for (const [id, strategy] of [["add-person", ""], ["add-computer", "tips"]]) {
    byId(id).toggleAttribute("disabled", players.length >= most);
    byId(id).onclick = () => {
      const free = avatars.filter((avatar) => !players.some((p) => p.avatar === avatar));
      players.push({ name: strategy ? "" : `Player ${players.length + 1}`, strategy, avatar: free[strategy ? free.length - 1 : 0] });
      showSeats(players, most);
      byId(`seat-${players.length - 1}`).focus();
    };
  }
}

/**
 * Opens the dialog. It stays open, and shows the cause, if start throws.
 * @param {{title: string, note: string, rules: import("./api.js").Rules, players?: Player[]}} offer
 * @param {(rules: string, players: Player[]) => Promise<void>} start
 */
export async function openSetup({ title, note, rules, players = [] }, start) {
  const choices = await ask("rules", {});
  const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
  byId("setup-title").textContent = title;
  byId("setup-note").textContent = note;
  byId("setup-players").hidden = players.length === 0;
  complain(undefined, "setup-problem");
  showSeats(players, choices.maxPlayers);
  fill(byId("game"), ...choices.games.map(({ game }) =>
    html("option", { value: game }, games[/** @type {keyof typeof games} */ (game)] ?? capital(game))));
  showRules(rules);
  field("quick").checked = saved.quick;
  field("game").onchange = () => showRules(choices.games.find(({ game }) => game === field("game").value) ?? rules);
  byId("setup-cancel").onclick = () => dialog.close();
  byId("setup-form").onsubmit = async (event) => {
    event.preventDefault();
    saved.quick = field("quick").checked;
    try {
      await start(chosenRules(), players);
      save();
      dialog.close();
    } catch (error) {
      complain(error, "setup-problem");
    }
  };
  dialog.showModal();
}
