// Carries the page's questions to the worker, in place of a server. It is loaded before the page's own script.
import { carryBy, Refusal } from "../page/api.js";

/** @import { Order, Report } from "./worker.js" */

/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const unanswered = new Map();
let lastId = 0;

/** From start.js. If the worker never gets ready, that says why. @type {Promise<Worker>} */
const ready = Reflect.get(window, "solver") ?? new Promise(() => {});

/** @param {MessageEvent<Report>} event */
function receive({ data }) {
  if (data.type === "answer") unanswered.get(data.id)?.resolve(JSON.parse(data.text));
  if (data.type === "refusal") unanswered.get(data.id)?.reject(new Refusal(data.text));
}

ready.then((worker) => worker.addEventListener("message", receive));

carryBy(async (route, request, signal) => {
  const worker = await ready;
  if (signal.aborted) throw new Error("the question was dropped");
  /** @type {(order: Order) => void} */
  const order = (message) => worker.postMessage(message);
  const id = ++lastId;
  const drop = () => order({ type: "drop", id });
  signal.addEventListener("abort", drop);
  order({ type: "ask", id, route, request: JSON.stringify(request) });
  try {
    return await new Promise((resolve, reject) => unanswered.set(id, { resolve, reject }));
  } finally {
    unanswered.delete(id);
    signal.removeEventListener("abort", drop);
  }
});
