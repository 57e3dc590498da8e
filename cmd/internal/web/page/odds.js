// The coach's odds of the open boxes, on request.
import { Latest, saying } from "./api.js";
import { moveLabel } from "./dice.js";
import { byId, eventButton, fill, html, note, update } from "./dom.js";
import { allDice, percent, roughChance } from "./words.js";

/** @import { Game, Odds } from "./api.js" */
/** @import { Child } from "./dom.js" */

const latest = new Latest();

/**
 * @param {Odds} odds
 * @param {Game} game
 * @returns {Child}
 */
function way({ made, move }, game) {
  if (made) return "You have it";
  if (!move) return "";
  return move.held.length > 0 ? moveLabel(move) : `Roll ${allDice(game)}`;
}

/**
 * @param {Odds[]} all
 * @param {Game} game
 * @returns {Child[]}
 */
function oddsTable(all, game) {
  const rows = all.map((odds) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, odds.title),
      html("td", {}, roughChance(odds.chance), html("small", {}, ` ${percent(odds.chance).replace(".00%", "%")}`)),
      game.rolled && html("td", {}, way(odds, game)),
    ),
  );
  const when = game.rolled ? "with these dice" : "from the start of a turn";
  const meaning = `Each is your best chance ${when}, if you go for that alone. It need not be best for your score.`;
  return [html("table", { class: "odds" }, ...rows), note(meaning)];
}

/**
 * @param {Game | undefined} game if the coach is there
 * @param {boolean} wanted
 */
export function drawOdds(game, wanted) {
  const known = game && (game.rolled || game.roll === 0);
  const label = wanted ? "Hide the odds" : "Show the odds of the open boxes";
  const attributes = { id: "odds-on", "aria-expanded": wanted, "aria-controls": "odds" };
  update(byId("odds-switch"), known && eventButton({ type: "set", to: { odds: !wanted } }, attributes, label));

  const subject = wanted && known && game.record;
  if (!latest.turnTo(subject)) return;
  const place = byId("odds");
  if (!subject) return fill(place);
  /** @type {(text: string) => void} */
  const say = (text) => fill(place, note(text));
  say("Working out the odds…");
  latest.ask(
    "odds",
    { record: game.record },
    (all) => fill(place, ...oddsTable(all, game)),
    saying(say, "There are no odds."),
  );
}
