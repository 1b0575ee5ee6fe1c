// Builds elements. Text only ever enters the page as text nodes, so nothing in a note or a PDF can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * One of the symbols in index.html.
 * @param {string} name
 */
function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {string} label @param {() => unknown} action */
function button(label, action, className = "") {
  return el("button", { type: "button", className, onclick: action }, label);
}

/** @param {string} label @param {HTMLElement} control */
const labeled = (label, control) => el("label", { className: "field" }, el("span", {}, label), control);

/**
 * A large switch.
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 * @param {...Child} label
 */
function toggle(isOn, change, ...label) {
  const box = el("input", { type: "checkbox", checked: isOn });
  box.onchange = () => change(box.checked);
  return el("label", { className: "row" }, ...label, box);
}

let toastTimer = 0;

/** @param {string} message */
function toast(message) {
  fill(byId("toast"), message);
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 4500);
}

/**
 * "5 min ago", or the date for a time that the device's clock puts in the future.
 * @param {number} time In milliseconds.
 */
const age = (time) => core.ask("age", time) || new Date(time).toLocaleString();

/** Choices kept on this device. A browser that refuses storage just forgets them. */
const preferences = {
  /** @type {Record<string, string>} */
  values: {},
  /** @param {string} name */
  get(name) {
    try {
      return name in this.values ? this.values[name] : localStorage.getItem(`bolt.${name}`) || "";
    } catch (error) {
      return "";
    }
  },
  /** @param {string} name @param {string} value */
  set(name, value) {
    this.values[name] = value;
    try {
      localStorage.setItem(`bolt.${name}`, value);
    } catch (error) {
      console.warn(error);
    }
  },
};

/** The one panel over the map. */
const panel = {
  /** What it shows, or "" while it is closed. */
  kind: "",
  /** @param {string} kind @param {Child[]} heading @param {...Child} body */
  show(kind, heading, ...body) {
    const close = el(
      "button",
      { type: "button", className: "close", title: "Close", onclick: () => closePanel() },
      icon("close"),
    );
    this.kind = kind;
    byId("panel").className = kind;
    byId("panel").hidden = false;
    fill(byId("panel"), el("header", {}, el("h2", {}, ...heading), close), el("div", { className: "body" }, ...body));
  },
  /** Whether someone has begun to fill in a form on it. */
  get isTouched() {
    return this.kind !== "" && byId("panel").querySelector("form[data-touched]") !== null;
  },
  hide() {
    this.kind = "";
    byId("panel").hidden = true;
  },
};
