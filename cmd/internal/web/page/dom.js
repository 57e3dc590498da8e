// Building the page. Text only ever becomes text nodes, so a name can never be markup.

/** @import { Event as PageEvent } from "./reduce.js" */
/** @import { Tap } from "./state.js" */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | ((event: Event) => unknown) | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes where a function is added as a listener for the event of that name
 * @param {Child[]} children
 * @returns {E}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && (value !== false || name.startsWith("aria-")))
      element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child[]} text
 * @returns {HTMLElement} a paragraph in small, soft type
 */
export function note(...text) {
  return html("p", { class: "note" }, ...text);
}

/**
 * @param {number} done the share of a solve
 * @returns {HTMLElement}
 */
export function solveBar(done) {
  return html("progress", { class: "solving", value: done, "aria-label": "Solving the game" });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} [changed]
 * @returns {HTMLElement}
 */
export function checkbox(id, label, checked, changed) {
  const input = html("input", { type: "checkbox", id, role: "switch", checked });
  input.onchange = () => changed?.(input.checked);
  return html("label", { class: "switch" }, input, label);
}

/**
 * Replaces an element's content. The keyboard's focus stays on whatever has the same id.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...children.filter((child) => child !== false && child !== null && child !== undefined));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Makes an element's content look like these children, but keeps the elements that are there. A tap is lost
 * if its button is replaced between touch and release. Listeners are not carried over: see eventButton.
 * @param {Element} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const wanted = [...html("div", {}, ...children).childNodes];
  wanted.forEach((model, i) => {
    const old = element.childNodes[i];
    if (!old) element.append(model);
    else if (old.isEqualNode(model)) return;
    else if (old instanceof Element && model instanceof Element && old.nodeName === model.nodeName) copy(old, model);
    else old.replaceWith(model);
  });
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function copy(element, model) {
  for (const name of element.getAttributeNames()) {
    // Whether details are open is the reader's choice.
    if (!model.hasAttribute(name) && name !== "open") element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  update(element, ...model.childNodes);
}

/**
 * @param {Tap} tap
 * @returns {PageEvent} the tap, made at this instant
 */
export function tapEvent(tap) {
  return { type: "tap", tap, at: performance.now() };
}

/**
 * @param {Tap} tap
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLButtonElement} a button that makes a tap
 */
export function tapButton(tap, attributes, ...children) {
  return eventButton({ type: "tap", tap, at: 0 }, attributes, ...children);
}

/**
 * @param {PageEvent} event
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLButtonElement} a button whose event main.js dispatches
 */
export function eventButton(event, attributes, ...children) {
  return html("button", { type: "button", "data-event": JSON.stringify(event), ...attributes }, ...children);
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id of an input or a select
 * @returns {HTMLInputElement}
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {Record<string, unknown>} wanted
 * @returns {string} the names whose values are true
 */
export function classes(wanted) {
  return Object.keys(wanted)
    .filter((name) => wanted[name])
    .join(" ");
}
