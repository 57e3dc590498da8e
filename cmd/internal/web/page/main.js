// Starts the page, and switches between its three views.
import { pauseCompanion, resumeCompanion } from "./companion.js";
import { byId, complain } from "./dom.js";
import { pausePlay, resumePlay } from "./play.js";
import { pauseReview, resumeReview } from "./review.js";
import { load, onChangeElsewhere, save, saved } from "./store.js";

const views = [
  { name: "play", resume: resumePlay, pause: pausePlay },
  { name: "companion", resume: resumeCompanion, pause: pauseCompanion },
  { name: "review", resume: resumeReview, pause: pauseReview },
];

/** Shows the view that the address names, from what is saved. */
async function show() {
  let problem;
  try {
    load();
  } catch (error) {
    problem = error;
  }
  document.documentElement.dataset.theme = saved.theme;
  const current = views.find(({ name }) => location.hash === `#${name}`) ?? views[0];
  for (const view of views) {
    view.pause();
    byId(`${view.name}-view`).hidden = view !== current;
    byId(`to-${view.name}`).ariaCurrent = view === current ? "page" : null;
  }
  try {
    await current.resume();
    if (problem) complain(problem);
  } catch (error) {
    complain(error);
  }
}

byId("theme").onclick = () => {
  const dark = saved.theme ? saved.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = saved.theme = dark ? "light" : "dark";
  save();
};
addEventListener("hashchange", show);
onChangeElsewhere(show);
show();
