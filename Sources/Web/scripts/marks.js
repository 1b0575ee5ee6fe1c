// The marks as this device knows them: the server's, with the changes that are still waiting laid over them.

import { makeQueue } from "./basics.js";
import { call } from "./call.js";
import { core } from "./core.js";
import { drawn, el } from "./dom.js";
import { toBase64 } from "./handover.js";
import { offers } from "./jobs/offers.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { outbox, photoKey } from "./outbox.js";
import { panel } from "./panel.js";
import { pins } from "./pins.js";
import { preferences } from "./preferences.js";
import { binderFolder, dataFolder, exported, isExport, request } from "./server.js";
import { showStatus } from "./status.js";
import { store } from "./store.js";

export const marks = {
  /**
   * Null until they have come.
   * @type {PackedMarks | null}
   */
  saved: null,
  /** An older answer must never land on a newer one. */
  inTurn: makeQueue(),

  async loadFirst() {
    const data = isExport ? await exported("marks") : await store.readMarks();
    if (data) this.open(data);
    else if (store.edition) this.update().catch(console.warn);
    else await this.update();
  },

  /** @param {PackedMarks} data */
  open(data) {
    const known = new Set(this.saved ? this.saved.parts.map(({ hash }) => hash) : []);
    for (const part of data.parts) if (!known.has(part.hash)) core.open("openMarks", part);
    this.saved = data;
    this.merge();
  },

  /**
   * Only the parts that the device lacks travel.
   * @param {string} build
   * @returns {Promise<PackedMarks>}
   */
  async download(build) {
    const known = new Map(this.saved ? this.saved.parts.map((part) => [part.hash, part]) : []);
    const url = `api/packed-marks?build=${build}&has=${Array.from(known.keys()).join()}`;
    /** @type {PackedMarks} */
    const { stamp, parts } = await request(url, {}, 120);
    return { stamp, parts: parts.map((part) => known.get(part.hash) || part) };
  },

  update() {
    return this.inTurn(async () => {
      const data = await this.download(BUILD);
      this.open(data);
      if (store.edition) await store.writeMarks(data, BUILD);
      this.noteCurrent();
    });
  },

  /** The server has newer ones, and they could not be fetched. */
  isBehind: false,

  noteCurrent() {
    preferences.set(`marks checked ${binderFolder}`, String(Date.now()));
    this.noteBehind(false);
  },

  noteBehind(isBehind = true) {
    if (isBehind === this.isBehind) return;
    this.isBehind = isBehind;
    marksChanged();
  },

  /** When they were last known to be the binder's own, or 0. */
  get time() {
    return isExport ? Date.parse(library.binder.time) : Number(preferences.get(`marks checked ${binderFolder}`));
  },

  /** What keeps a card from being complete. */
  get problem() {
    if (!this.saved) return "The marks have not loaded: hazards and hydrants are NOT shown.";
    if (this.isBehind) return "The server has newer marks, which could not be fetched.";
    return outbox.isUnread ? "Changes that wait on this device could not be read, and are not shown." : null;
  },

  merge() {
    core.ask(
      "setWaiting",
      // Until the server names a photo, its change's id stands for it.
      outbox.waiting.map(({ change, photo }) => ({
        ...change,
        ...(photo && { [photoKey(change)]: change.id }),
        time: Date.parse(change.time),
      })),
    );
    marksChanged();
  },

  /** @param {string} id */
  named: (id) => core.ask("mark", id),

  /** @param {string} kind */
  isShown: (kind) => preferences.get(`hide.${kind}`) !== "yes",

  get hiddenKinds() {
    return preferences.names.flatMap((name) =>
      name.startsWith("hide.") && preferences.get(name) ? [name.slice(5)] : [],
    );
  },

  /**
   * One that still waits is shown from the outbox.
   * @param {string | null} name
   */
  photoURL(name) {
    const parcel = outbox.waiting.find(({ change }) => change.id === name);
    if (parcel && parcel.photo) return `data:image/jpeg;base64,${toBase64(parcel.photo)}`;
    return name && `${dataFolder}photos/${name}`;
  },

  /**
   * A hydrant of the call bears its number in place of the symbol.
   * @param {{badge: Badge, isCrossedOut: boolean, isWaiting: boolean}} mark
   * @param {number | null} number
   */
  badge(mark, number = null) {
    const badge = badgeElement(number ? { ...mark.badge, symbol: String(number) } : mark.badge);
    badge.classList.toggle("numbered", number !== null);
    badge.classList.toggle("out", mark.isCrossedOut);
    badge.classList.toggle("waiting", mark.isWaiting);
    return badge;
  },
};

/** @param {OnPage} page @param {OnPage} other */
export const isOn = (page, other) => other.sheet === page.sheet && other.page === page.page;

/** @param {Badge} badge */
export function badgeElement({ symbol, color, ink, figure }) {
  const drawing =
    figure &&
    drawn(
      "svg",
      { viewBox: `0 0 ${figure.side} ${figure.side}`, "aria-hidden": "true" },
      drawn("path", { d: figure.path, "stroke-width": figure.width }),
    );
  const element = el("span", { className: "badge" }, drawing || symbol);
  element.style.backgroundColor = color;
  element.style.color = ink;
  return element;
}

/** Redraws what shows marks, but never a form that someone is filling in. */
export function marksChanged() {
  call.refresh();
  mapView.showMarks();
  panel.refresh();
  offers.show();
  showStatus();
}

/** By this device's choice, else the binder's, else the browser's language. */
export function applyUnits() {
  const units = preferences.get("units") || library.binder.units;
  core.ask("useFeet", units ? units === "feet" : navigator.language === "en-US");
}

/** The server sends only those that have moved. The device keeps the last, which then show their age. */
export const vehiclePositions = {
  stamp: "",
  /** @type {Map<string, unknown>} */
  latest: new Map(),

  restore() {
    this.take(preferences.recall("positions") || []);
  },

  /** @param {{unit: string}[]} positions */
  take(positions) {
    for (const position of positions) this.latest.set(position.unit, position);
    core.ask("setPositions", positions);
  },

  /** @param {string | null} wanted */
  async update(wanted) {
    if (!wanted || wanted === this.stamp) return;
    const { stamp, positions } = await request(`api/positions?since=${this.stamp}`, {}, 8);
    this.stamp = stamp;
    this.take(positions);
    preferences.remember("positions", Array.from(this.latest.values()));
    if (mapView.page) pins.show();
    panel.refresh();
  },
};
