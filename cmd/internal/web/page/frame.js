// Draws what stands around every view: the theme, the sections, the signs of work and any problem.
import { byId, update } from "./dom.js";

/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @returns {string}
 */
function problemOf({ problem, failing, storage, finished }) {
  if (problem) return problem;
  if (failing) return "The server does not answer. Your game is safe, and the page keeps trying.";
  if (storage !== "failing") return "";
  const room = finished.length > 0 ? " Deleting the finished games under Learn may make room." : "";
  return `This browser cannot save the game. You can play on, but download it before you leave the page.${room}`;
}

/**
 * @param {State} state
 * @param {boolean} systemDark
 */
export function drawFrame(state, systemDark) {
  document.documentElement.dataset.theme = state.theme || (systemDark ? "dark" : "light");
  const view = state.panel || state.table;
  const section = view === "practice" ? "learn" : view;
  for (const link of document.querySelectorAll(".top nav a")) {
    link.setAttribute("aria-current", link.id === `to-${section}` ? "page" : "false");
  }
  // An opened game can bring its own table with it.
  if ((location.hash || "#play") !== `#${view}`) history.replaceState(null, "", `#${view}`);
  byId("main").setAttribute("aria-busy", String(state.asking !== null));
  byId("busy").hidden = state.asking === null;
  if (state.solving)
    for (const bar of document.querySelectorAll(".solving")) bar.setAttribute("value", String(state.solving));

  const problem = problemOf(state);
  byId("alert").hidden = !problem;
  update(byId("problem"), problem);
  update(byId("dismiss"), state.failing && !state.problem ? "Try now" : "OK");
  // Nothing outside an open dialog can be seen or tapped.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (byId("signs").parentElement !== place) place.append(byId("signs"));
}
