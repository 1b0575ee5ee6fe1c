// The call that the crew is on. The device keeps its link, and finds the place again from that in today's maps.

import { centerOf, distance } from "./basics.js";
import { callCard } from "./call-card.js";
import { core } from "./core.js";
import { actions, age, el, words } from "./dom.js";
import { finder } from "./finder.js";
import { offers } from "./jobs/offers.js";
import { library } from "./library.js";
import { mapView, toLatLng } from "./map-view.js";
import { panel } from "./panel.js";
import { jobLinks } from "./panels.js";
import { PIN_SIDE, pins } from "./pins.js";
import { position } from "./position.js";
import { preferences } from "./preferences.js";
import { parseRoute } from "./routes.js";

const MOST_RECENT_CALLS = 12;
/** In pixels for each point of the house's sheet. */
const FAR_OUT = 0.5;

export const call = {
  /** @type {CallRecord | null} */
  record: null,
  /**
   * Null while there is a record only if these maps no longer give its place.
   * @type {Hit | null}
   */
  hit: null,
  /** @type {Answer | null} */
  answer: null,
  /** @type {CallCard | null} */
  card: null,
  /**
   * What has become of the mark that it was opened from.
   * @type {string | null}
   */
  change: null,
  /** @type {CallDrawing | null} */
  drawing: null,
  /**
   * The view that holds the house and its hydrants, as it was last set.
   * @type {number[]}
   */
  firstView: [],

  /** @returns {{current: CallRecord | null, recent: CallRecord[]}} */
  get kept() {
    return preferences.recall("calls") || { current: null, recent: [] };
  },

  keep() {
    const { record } = this;
    const others = this.kept.recent.filter((other) => !record || !isSameCall(other, record));
    const recent = (record ? [record, ...others] : others).slice(0, MOST_RECENT_CALLS);
    preferences.remember("calls", { version: 1, current: record, recent });
  },

  /** @param {string} link @param {Hit} hit @param {Answer} answer */
  open(link, hit, answer) {
    const record = { link, title: hit.title, sheet: hit.sheet, time: Date.now(), hydrant: null };
    const { current } = this.kept;
    const isSame = current && isSameCall(current, record);
    if (!isSame) callCard.reset();
    this.firstView = [];
    this.record = isSame ? { ...current, link } : record;
    this.hit = hit;
    this.answer = answer;
    this.keep();
    this.refresh();
    offers.noteTaken();
  },

  /** The id of the mark that the call was opened from. */
  get source() {
    const asked = this.record && parseRoute(this.record.link);
    return asked && asked.view === "to" ? asked.name : null;
  },

  async restore() {
    const record = this.kept.current;
    if (!record) return;
    const found = await finder.resolve(parseRoute(record.link)).catch(() => null);
    const { current } = this.kept;
    if (!current || current.link !== record.link) return;
    this.record = record;
    this.hit = found && found.hit && found.hit.title === record.title ? found.hit : null;
    this.answer = found && found.answer;
    this.refresh();
  },

  clear() {
    this.record = this.hit = this.answer = null;
    this.keep();
    this.refresh();
  },

  /** @param {string} hydrant The id of the one to lay from. */
  layFrom(hydrant) {
    if (this.record) this.record.hydrant = hydrant;
    this.keep();
    this.draw();
  },

  /** Works it out again from the marks as they are now. */
  refresh() {
    this.card = core.ask("openCall", this.hit);
    this.change = this.source && core.ask("sourceChange", this.source);
    this.draw();
    // A hydrant that has moved up the list belongs in the first view too.
    const isOutgrown = this.drawing && this.drawing.around.some((point) => !mapView.holds(point));
    if (mapView.page && this.isFirstView && isOutgrown) mapView.arrange(() => this.frame());
    wakeLock.update();
  },

  draw() {
    this.layOut();
    callCard.show();
    this.trace();
    if (mapView.page) pins.show();
  },

  layOut() {
    this.drawing = core.ask("callOnMap", { stage: mapView.stage, hydrant: this.record && this.record.hydrant });
  },

  /** The route, the lay and the ring around the house. */
  trace() {
    const { hit, drawing } = this;
    const layer = mapView.layers.call;
    layer.clearLayers();
    if (!mapView.page || !hit || !drawing) return;
    /** @param {Point[][]} lines @param {string} className */
    const stroke = (lines, className) => {
      for (const line of lines) L.polyline(line.map(toLatLng), { className, interactive: false }).addTo(layer);
    };
    stroke(drawing.route, "route");
    stroke(drawing.lay, "lay-casing");
    stroke(drawing.lay, "lay");
    mapView.circle(hit, "target", layer);
  },

  /** None from so far out that they would only hide the house. */
  get pins() {
    const { hit, drawing } = this;
    if (!hit || !drawing) return [];
    const isFarOut = mapView.scale * mapView.unitsPerPoint(hit, hit.rect) < FAR_OUT;
    const { house } = drawing;
    const isHuddled = house && drawing.pins.every(({ point }) => distance(point, house) * mapView.scale < 2 * PIN_SIDE);
    return isFarOut && isHuddled ? [] : drawing.pins;
  },

  get houseInView() {
    const house = this.drawing && this.drawing.house;
    return house && mapView.holds(house) ? house : null;
  },

  /** Nobody has moved the map since it was framed. */
  get isFirstView() {
    return this.firstView.join() === mapView.view.join();
  },

  showOnMap() {
    const page = this.hit && library.page(this.hit.sheet, this.hit.page);
    if (!page) return;
    position.follow(false);
    mapView.showAround(page, () => this.frame());
  },

  /** Holds the house and its hydrants. */
  frame() {
    this.layOut();
    if (!this.hit || !this.drawing) return;
    mapView.focus(this.hit, centerOf(this.hit.rect), this.drawing.around);
    this.firstView = mapView.view;
  },

  showWholeRoute() {
    this.showOnMap();
    const { drawing } = this;
    if (!drawing || !drawing.house) return;
    const points = [drawing.house, ...drawing.route.flat()];
    mapView.arrange(() => mapView.frame(points, mapView.scale));
  },
};

/** @param {CallRecord} one @param {CallRecord} other */
const isSameCall = (one, other) => one.title === other.title && one.sheet === other.sheet;

export function showRecentCalls() {
  const rows = call.kept.recent.map(({ link, title, sheet, time }) =>
    el("a", { className: "row", href: link }, words(title, age(time)), el("strong", {}, sheet)),
  );
  const hint = el("p", {}, "None yet. Type an address above, or paste the dispatch message.");
  panel.show(
    "calls",
    ["Recent calls"],
    actions(...jobLinks(["incident", "vehicle"])),
    ...(rows.length > 0 ? rows : [hint]),
  );
}

/** Keeps the screen on during a call. A browser lets go whenever the page is hidden, and may want a tap first. */
export const wakeLock = {
  /** @type {Promise<WakeLock | null>} */
  held: Promise.resolve(null),

  update() {
    this.held = this.held.then(async (lock) => {
      const isWanted = (call.record !== null || position.isFollowed) && !document.hidden;
      if (lock && !lock.released) return isWanted ? lock : lock.release().then(() => null);
      return isWanted && navigator.wakeLock ? navigator.wakeLock.request("screen").catch(() => null) : null;
    });
  },
};
