// The Web Worker that answers the page's questions, by running solver/main_js.go.
import { link } from "./link.js";

/** @import { Runtime } from "./link.js" */

/**
 * @typedef {{type: "ask", id: number, route: string, request: string} | {type: "drop", id: number}} Order
 * @typedef {{type: "answer" | "refusal", id: number, text: string}
 *   | {type: "ready"}
 *   | {type: "trouble", trouble: "download" | "stopped"}} Report
 */

/** @param {Report} report */
function tell(report) {
  postMessage(report);
}

/**
 * Modules are stored with gzip, so that they travel small from a host that compresses nothing.
 * Its checksum also catches a download that breaks off.
 * @param {string} file
 * @returns {Promise<WebAssembly.Module>}
 */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  const bytes = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

// A message to oneself waits behind those of the page, and unlike a timer it is never slowed down.
const echo = new MessageChannel();

/** What Go calls. Go adds resume, ask and drop. @type {Record<string, (...values: any[]) => void>} */
const host = {
  later: () => echo.port1.postMessage(null),
  answer: (id, text) => tell({ type: "answer", id, text }),
  refuse: (id, text) => tell({ type: "refusal", id, text }),
};

/**
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Module} kernel
 */
async function run(program, kernel) {
  /** @type {Runtime} */
  const go = new (Reflect.get(self, "Go"))();
  Object.assign(self, { host });
  const ended = go.run(await link(go, program, kernel));
  echo.port2.onmessage = () => host.resume();
  onmessage = (/** @type {MessageEvent<Order>} */ { data }) => {
    if (data.type === "ask") host.ask(data.id, data.route, data.request);
    else host.drop(data.id);
  };
  tell({ type: "ready" });
  await ended;
}

// The build copies this from Go's own files. It defines the class Go.
const runtime = "./wasm_exec.js";

Promise.all([download("solver.bin"), download("kernel.bin"), import(runtime)]).then(
  ([program, kernel]) => run(program, kernel).finally(() => tell({ type: "trouble", trouble: "stopped" })),
  () => tell({ type: "trouble", trouble: "download" }),
);
