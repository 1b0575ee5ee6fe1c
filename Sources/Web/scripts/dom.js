// Builds elements. Text only ever enters the page as text nodes, so nothing in a note or a PDF can become markup.

import { messageOf, pause, wallClock } from "./basics.js";
import { core } from "./core.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children */
export function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * One of the symbols in index.html.
 * @param {string} name
 */
export const icon = (name) => drawn("svg", { "aria-hidden": "true" }, drawn("use", { href: `#icon-${name}` }));

/** @param {string} label @param {() => unknown} action */
export function button(label, action, className = "") {
  return el("button", { type: "button", className, onclick: action }, label);
}

/** @param {string} name Of its symbol. @param {string} title @param {() => unknown} action */
export const iconButton = (name, title, action) =>
  el("button", { type: "button", className: `plain ${name}`, name, title, onclick: action }, icon(name));

/** @param {string} label @param {string} href */
export const linkButton = (label, href) => el("a", { className: "button", href }, label);

/** @param {...Child} buttons */
export const actions = (...buttons) => el("div", { className: "actions" }, ...buttons);

/** @param {string} heading @param {...Child} details */
export const words = (heading, ...details) =>
  el("span", { className: "words" }, el("b", {}, heading), ...details.map((line) => line && el("small", {}, line)));

/**
 * @param {string} label
 * @param {string[][]} choices A value and its name each.
 * @param {string} value
 * @param {(value: string) => unknown} change
 */
export function chooser(label, choices, value, change = () => null) {
  const options = choices.map(([own, name]) => el("option", { value: own, selected: own === value }, name));
  const select = el("select", { name: label.toLowerCase(), ariaLabel: label }, ...options);
  select.onchange = () => change(select.value);
  return select;
}

/** @param {() => unknown} submit @param {string} className @param {...Child} children */
export function form(submit, className, ...children) {
  const element = el("form", { className }, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

/** @param {string} name @param {string | Blob} content @param {string} type */
export function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  const download = name.replace(/(\.\w+)$/, `-${wallClock(Date.now()).replace(/:/g, "")}$1`);
  el("a", { href, download }).click();
  pause(60).then(() => URL.revokeObjectURL(href));
  return download;
}

/** @param {string} label @param {HTMLElement} control */
export const labeled = (label, control) => el("label", { className: "field" }, el("span", {}, label), control);

/**
 * A large switch.
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 * @param {...Child} label
 */
export function toggle(isOn, change, ...label) {
  const box = el("input", { type: "checkbox", checked: isOn });
  box.onchange = () => change(box.checked);
  return el("label", { className: "row" }, ...label, box);
}

let toastTimer = 0;

/** @param {string} message @param {HTMLButtonElement | null} action It stays longer with one. */
export function toast(message, action = null) {
  const hide = () => (byId("toast").hidden = true);
  if (action) action.addEventListener("click", hide, true);
  fill(byId("toast"), message, action);
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hide, action ? 15000 : 4500);
}

/** @param {unknown} error */
export const report = (error) => toast(messageOf(error));

/** @param {string | null | false | undefined} text */
export const warning = (text) => text && el("p", { className: "warning" }, text);

/**
 * Fills an element again only if what it shows has changed, so that no tap falls between two drawings. The focus stays
 * with the control of the same name.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => Child[]} children
 */
export function redraw(element, facts, children) {
  const key = JSON.stringify(facts);
  if (drawnFacts.get(element) === key) return;
  drawnFacts.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement;
  const name = focused && focused.getAttribute("name");
  fill(element, ...children());
  const successor = name && Array.from(element.querySelectorAll("button")).find((control) => control.name === name);
  if (successor) successor.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFacts = new WeakMap();

/**
 * "5 min ago", or the date for a time that the device's clock puts in the future.
 * @param {number} time In milliseconds.
 */
export const age = (time) => core.ask("age", time) || new Date(time).toLocaleString();
