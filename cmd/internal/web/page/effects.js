// What is seen, heard and felt of a move. None of it moves a button or holds up a tap.
import { byId, fill, html } from "./dom.js";

/** @import { State } from "./state.js" */

/** For each effect, the pitches of its notes in hertz, their length in seconds, and its pulses in milliseconds. */
const signals = {
  roll: { pitches: [190, 140, 230, 160, 120], length: 0.05, pulses: [12, 40, 12, 60, 12] },
  entry: { pitches: [523, 784], length: 0.09, pulses: [20] },
  cheer: { pitches: [523, 659, 784, 1047, 1319], length: 0.12, pulses: [60, 50, 60, 50, 160] },
};
const confetti = 28;

/** @type {AudioContext | undefined} */
let audio;
/** @type {State["effect"]} */
let played = null;

/**
 * Browsers let sound begin only in answer to a tap, and a move's answer comes later than that.
 * @param {State} state
 */
export function wakeSound({ sound }) {
  if (sound) (audio ??= new AudioContext()).resume();
}

/**
 * @param {AudioContext} output
 * @param {{pitches: number[], length: number}} tune
 */
function playNotes(output, { pitches, length }) {
  pitches.forEach((frequency, i) => {
    const start = output.currentTime + i * length;
    const tone = new OscillatorNode(output, { type: "triangle", frequency });
    const volume = new GainNode(output);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 2 * length);
    tone.connect(volume).connect(output.destination);
    tone.start(start);
    tone.stop(start + 2 * length);
  });
}

/** @param {number} die whose picture tumbles, while its button stays under the finger */
function tumble(die) {
  const spin = (die % 2 ? 1 : -1) * (300 + 150 * Math.random());
  const transform = [
    `translate(${30 - 60 * Math.random()}%, -70%) rotate(${spin}deg) scale(0.6)`,
    `translateY(4%) rotate(${spin / 5}deg)`,
    `translateY(-16%) rotate(${-spin / 30}deg)`,
    "none",
  ];
  const timing = { duration: 380 + 200 * Math.random(), easing: "ease-out" };
  byId(`die-${die}`).firstElementChild?.animate({ transform, offset: [0, 0.55, 0.78, 1] }, timing);
}

/**
 * @param {string} text
 * @param {boolean} moving
 */
function cheer(text, moving) {
  const banner = html("b", {}, text);
  const scraps = Array.from({ length: moving ? confetti : 0 }, () => html("i"));
  fill(byId("cheer"), ...scraps, banner);
  const offset = [0, 0.1, 0.85, 1];
  const pop = moving && { transform: ["scale(0.4)", "scale(1.08)", "none", "none"] };
  banner.animate({ opacity: [0, 1, 1, 0], offset, ...pop }, 1700);
  for (const scrap of scraps) {
    const [x, y, turns] = [280 * Math.random() - 140, 280 * Math.random() - 120, 3 * Math.random()];
    const transform = ["none", `translate(${x}px, ${y}px) rotate(${turns}turn)`];
    scrap.animate({ transform, opacity: [1, 1, 0] }, { duration: 1500, easing: "cubic-bezier(0.1, 0.7, 0.4, 1)" });
  }
}

/** @param {State} state */
export function playEffect(state) {
  const { effect } = state;
  if (!effect || effect === played) return;
  played = effect;
  const moving = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (effect.kind === "roll" && moving) {
    const { faces, held } = state[state.table].now;
    [...faces.keys()].filter((die) => !held[die]).forEach(tumble);
  }
  if (effect.cheer) cheer(effect.cheer, moving);
  const signal = signals[effect.cheer ? "cheer" : effect.kind];
  if (state.sound && audio) playNotes(audio, signal);
  if (state.vibration) navigator.vibrate?.(signal.pulses);
}
