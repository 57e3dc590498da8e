// The Web Worker that answers the page's questions, by running solver/main_js.go.
import { download, start } from "./program.js";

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

/** @param {WebAssembly.Module[]} modules */
async function run(modules) {
  const program = await start(modules, {
    answer: (id, text) => tell({ type: "answer", id, text }),
    refuse: (id, text) => tell({ type: "refusal", id, text }),
  });
  onmessage = (/** @type {MessageEvent<Order>} */ { data }) => {
    if (data.type === "ask") program.ask(data.id, data.route, data.request);
    else program.drop(data.id);
  };
  tell({ type: "ready" });
  await program.ended;
}

download().then(
  (modules) => run(modules).finally(() => tell({ type: "trouble", trouble: "stopped" })),
  () => tell({ type: "trouble", trouble: "download" }),
);
