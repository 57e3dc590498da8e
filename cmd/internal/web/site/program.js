// Loads and runs solver/main_js.go, for the page's worker and for yahtzee.js.
import { link } from "./link.js";

/** @import { Runtime } from "./link.js" */

/**
 * @typedef {object} Listener what Go tells
 * @property {(id: number, text: string) => void} answer
 * @property {(id: number, text: string) => void} refuse
 *
 * @typedef {object} Program what Go offers
 * @property {(id: number, route: string, request: string) => void} ask
 * @property {(id: number) => void} drop
 * @property {Promise<void>} ended which happens only if it fails
 */

// These names are variables so that tools do not look for them. The build copies the first from Go's own files.
const goRuntime = "./wasm_exec.js";
const nodeFiles = "node:fs/promises";

/**
 * Modules are stored with gzip, so that they travel small from a host that compresses nothing.
 * Its checksum also catches a download that breaks off.
 * @param {string} file
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(file) {
  const url = new URL(file, import.meta.url);
  const response =
    url.protocol === "file:"
      ? new Response(await (await import(nodeFiles)).readFile(url))
      : await fetch(url, { cache: "no-cache" });
  const bytes = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** @returns {Promise<WebAssembly.Module[]>} what start takes */
export async function download() {
  const [solver, kernel] = await Promise.all([compile("solver.bin"), compile("kernel.bin"), import(goRuntime)]);
  return [solver, kernel];
}

/**
 * @param {() => void} resume
 * @returns {() => void} the function that has resume called once the events that are waiting have had their turn
 */
function deferred(resume) {
  // An open channel would keep node from ending.
  const setImmediate = Reflect.get(globalThis, "setImmediate");
  if (setImmediate) return () => setImmediate(resume);
  // Unlike a timer, a message to oneself is never slowed down.
  const echo = new MessageChannel();
  echo.port2.onmessage = resume;
  return () => echo.port1.postMessage(null);
}

/**
 * @param {WebAssembly.Module[]} modules
 * @param {Listener} listener
 * @returns {Promise<Program>}
 */
export async function start([solver, kernel], listener) {
  /** @type {Runtime} */
  const go = new (Reflect.get(globalThis, "Go"))();
  const instance = await link(go, solver, kernel);
  /** Go adds resume, ask and drop. @type {any} */
  const host = { ...listener, later: deferred(() => host.resume()) };
  Object.assign(globalThis, { yahtzeeHost: host });
  const ended = go.run(instance);
  return { ask: host.ask, drop: host.drop, ended };
}
