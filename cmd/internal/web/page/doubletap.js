// A tap can close a form or bring up other buttons. The second half of a double tap is not meant for those.
import { doubleTapTime } from "./queue.js";

const controls = "button, a, input, select, summary, label";
const reach = 44; // how many pixels the finger may stray between the two halves

/** @typedef {{control: Element | null | undefined, name: string}} Target */
/** @type {Target & {time: number, x: number, y: number} | undefined} the last tap that counted, or press of Enter */
let first;

/**
 * @param {Element | null} element
 * @returns {Target} with a name, since an element can be redrawn as another control
 */
function targetAt(element) {
  const control = element?.closest(controls);
  return { control, name: `${control?.id} ${control?.getAttribute("data-event")}` };
}

/**
 * @param {Event} event
 * @param {Element | null} element that is now where the first tap was
 * @returns {boolean} whether the event was stopped, for coming just after that changed
 */
function stopIfChanged(event, element) {
  const { control, name } = targetAt(element);
  if (!first || event.timeStamp - first.time >= doubleTapTime) return false;
  if (control === first.control && name === first.name) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}

/** @param {MouseEvent} event */
function pointed(event) {
  const { clientX: x, clientY: y, timeStamp: time, type, detail } = event;
  if (detail === 0) return; // from a key or a script
  const near = first && Math.hypot(x - first.x, y - first.y) < reach && first;
  if (near && stopIfChanged(event, document.elementFromPoint(near.x, near.y))) return;
  if (type === "click") first = { ...targetAt(document.elementFromPoint(x, y)), time, x, y };
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  if (!["Enter", " "].includes(event.key)) first = undefined;
  else if (event.repeat && event.key === "Enter") event.preventDefault();
  else if (!stopIfChanged(event, document.activeElement)) {
    first = { ...targetAt(document.activeElement), time: event.timeStamp, x: Infinity, y: Infinity };
  }
}

export function guardAgainstDoubleTaps() {
  // A field takes the focus, and a list opens, before the click.
  addEventListener("mousedown", pointed, true);
  addEventListener("click", pointed, true);
  addEventListener("keydown", pressed, true);
}
