// The players' pictures. They are drawn here, since not every system has a font with emoji.
import { svg } from "./dom.js";

const [ink, white, amber] = ["#1e2530", "#fffdf8", "#f5a623"];

/**
 * @param {number} x
 * @param {number} y
 * @param {number} rx
 * @param {number} [ry]
 * @returns {string} the path of an ellipse
 */
function oval(x, y, rx, ry = rx) {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
}

/** @type {Record<string, [colour: string, path: string][]>} The left half of each face, in a square of 32, from the back. */
const faces = {
  fox: [
    ["#e8702a", "M17 9h-5L4 2 2 18l15 12z"],
    [white, "M2 18q10-2 14 11Q6 27 2 18z"],
    [ink, "M5.5 6l4 4-4.5 2z" + oval(11, 16, 1.6) + oval(16, 27.5, 2.2)],
  ],
  octopus: [
    ["#9b6bd6", oval(16, 13, 11) + "M6 16q0 7-5 8 4 5 9-2 0 5-3 7 7 2 9-7v-6z"],
    [white, oval(11.5, 14, 3)],
    [ink, oval(12, 14.4, 1.6)],
  ],
  owl: [
    ["#96633a", "M17 7H11L3 3v14q0 13 14 13z"],
    [white, oval(10.5, 15, 5.5)],
    [ink, oval(11, 15, 2.4)],
    [amber, "M16.5 19h-3l3 6z"],
  ],
  frog: [
    ["#55b04b", oval(16, 20, 15, 10) + oval(9, 9, 6)],
    [white, oval(9, 9, 3.8)],
    [ink, oval(9.5, 9.3, 2) + "M7 20q4 3 9.5 3v2.5Q10 25.5 7 20z"],
  ],
  panda: [
    ["#48505c", oval(6.5, 7.5, 5) + oval(16, 18, 14, 12.5)],
    [white, oval(16, 18, 13, 11.5)],
    [ink, oval(10.5, 17, 3.2, 4) + oval(16, 23.5, 2.4, 1.7)],
    [white, oval(11, 16.5, 1.2)],
  ],
  lion: [
    ["#b85c1e", "M17 1l-5 2-5 0-2 5-4 3 1 5-1 5 4 3 2 5h5l5 2z"],
    ["#f7c65a", oval(16, 17, 10) + oval(9, 9.5, 3)],
    [ink, oval(12, 15, 1.5) + "M16.5 19H13l3.5 4z"],
  ],
  penguin: [
    ["#4a6fa5", oval(16, 16, 14)],
    [white, oval(11.5, 17, 6, 8) + oval(16, 22, 9, 7)],
    [ink, oval(11.5, 15, 1.7)],
    [amber, "M16.5 18H12l4.5 5.5z"],
  ],
  robot: [
    ["#e0524d", oval(16, 3.5, 2.5) + "M1 15h5v8H1z"],
    ["#9fb0c3", "M17 5h-2v4H8q-4 0-4 4v12q0 4 4 4h9z"],
    [ink, oval(11, 16, 2.8) + "M17 22h-7v3h7z"],
    ["#8fd3ff", oval(11, 16, 1.3)],
  ],
};

/**
 * @param {string} avatar
 * @returns {SVGElement}
 */
export function portrait(avatar) {
  const layers = faces[avatar].flatMap(([fill, d]) =>
    [undefined, "matrix(-1 0 0 1 32 0)"].map((transform) => svg("path", { fill, d, transform })),
  );
  return svg("svg", { class: `avatar ${avatar}`, viewBox: "0 0 32 32", "aria-hidden": true }, ...layers);
}
