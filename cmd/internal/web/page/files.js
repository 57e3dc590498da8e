// Records as files.
import { html, tapEvent } from "./dom.js";
import { dayOf, filesOf } from "./finished.js";
import { zip } from "./zip.js";

/** @import { Event } from "./reduce.js" */

const largestFile = 1 << 20;

/**
 * @param {string} name
 * @param {Blob} content
 */
function offer(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {string} record */
export function download(record) {
  offer(`yahtzee-${dayOf(Date.now())}.txt`, new Blob([record], { type: "text/plain" }));
}

/** @param {import("./finished.js").Finished[]} games */
export function downloadAll(games) {
  offer(`yahtzee-games-${dayOf(Date.now())}.zip`, zip(filesOf(games), new Date()));
}

/**
 * Takes the file's bytes, since the server knows more encodings than the browser would guess.
 * @param {File} file
 * @returns {Promise<Event>} that opens it, or says why not
 */
export async function readFile(file) {
  /** @type {(problem: string) => Event} */
  const refuse = (problem) => ({ type: "set", to: { problem } });
  if (file.size > largestFile) return refuse(`This is not a game record: ${file.name} is larger than 1 MiB.`);
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    return tapEvent({ type: "open", name: file.name, file: btoa(text) });
  } catch {
    return refuse(`${file.name} cannot be read.`);
  }
}
