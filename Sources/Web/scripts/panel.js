// The one panel: over the map, or under the call's address.

import { byId, el, fill, iconButton, redraw } from "./dom.js";
import { closePanel } from "./screens.js";

export const panel = {
  /** What it shows, or "" while it is closed. */
  kind: "",
  /** @param {string} kind @param {Child[]} heading @param {...Child} body */
  show(kind, heading, ...body) {
    const close = iconButton("close", "Close", () => closePanel());
    this.kind = kind;
    byId("panel").className = kind;
    byId("panel").hidden = false;
    document.body.dataset.panel = kind;
    fill(
      byId("panel"),
      el("header", {}, el("h2", {}, ...heading), close),
      el("div", { className: "body", tabIndex: 0 }, ...body),
    );
  },
  /** Whether someone has begun to fill in a form on it. */
  get isTouched() {
    return this.kind !== "" && byId("panel").querySelector("form[data-touched]") !== null;
  },
  refresh() {
    if (this.kind) for (const part of byId("panel").querySelectorAll(".live")) (refreshers.get(part) || (() => null))();
  },
  hide() {
    this.kind = "";
    byId("panel").hidden = true;
    delete document.body.dataset.panel;
  },
};

/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/**
 * A part of the panel that follows the marks, and leaves the scrolling and the forms around it alone.
 * @template Facts
 * @param {() => Facts | null} ask
 * @param {(facts: Facts) => Child[]} children
 */
export function live(ask, children) {
  const element = el("div", { className: "live" });
  const refresh = () => {
    const [facts, minute] = [ask(), Math.floor(Date.now() / 60000)];
    // A list of choices that is open must not be taken from under the finger.
    if (element.querySelector("select:focus")) return;
    redraw(element, [facts, minute], () => (facts === null ? [] : children(facts)));
  };
  refreshers.set(element, refresh);
  refresh();
  return element;
}
