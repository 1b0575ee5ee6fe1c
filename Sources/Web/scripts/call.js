// The call that the crew is on. The device keeps its link, and finds the place again from that in today's maps.

import { centerOf, distance } from "./basics.js";
import { callCard } from "./call-card.js";
import { core } from "./core.js";
import { actions, age, el, words } from "./dom.js";
import { driving } from "./driving.js";
import { finder } from "./finder.js";
import { fireSpot } from "./fire-spot.js";
import { offers } from "./jobs/offers.js";
import { library } from "./library.js";
import { mapView, toLatLng } from "./map-view.js";
import { panel } from "./panel.js";
import { jobLinks } from "./panels.js";
import { PIN_SIDE, pins } from "./pins.js";
import { position } from "./position.js";
import { preferences } from "./preferences.js";
import { parseRoute } from "./routes.js";
import { carryOut } from "./saving.js";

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
  /** @type {Dispatched | null} */
  dispatched: null,
  /** @type {CallDrawing | null} */
  drawing: null,
  /**
   * The view that holds the house and its hydrants, as it was last set.
   * @type {number[]}
   */
  firstView: [],
  /** It was restored before the mark that it came from had loaded. */
  awaitsSource: false,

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
    const isSame =
      current && isRecent(current) && (isSameCall(current, record) || (current.spot && current.link === link));
    if (!isSame) this.startAfresh();
    this.awaitsSource = false;
    this.firstView = [];
    this.record = isSame ? { ...current, link } : record;
    // An incident's own place has the spot, or a later one.
    if (this.source) this.record = { ...this.record, title: hit.title, sheet: hit.sheet, spot: null };
    this.hit = atSpot(hit, this.record);
    this.answer = answer;
    this.workOut();
    this.acceptPlace();
    wakeLock.update();
    offers.noteTaken();
    if (this.incident && this.isLive) carryOut(core.ask("respond", this.crew));
  },

  startAfresh() {
    callCard.reset();
    driving.reset();
    fireSpot.wait(false);
  },

  /** The id of the mark that the call was opened from. */
  get source() {
    const asked = this.record && parseRoute(this.record.link);
    return asked && asked.view === "to" ? asked.name : null;
  },

  /** The id of dispatch's incident, however the call was opened. */
  get incident() {
    return (this.record && this.record.incident) || null;
  },

  /** Who is asking, on which incident. */
  get crew() {
    return { incident: this.incident, vehicle: preferences.recall("vehicle"), author: preferences.get("author") };
  },

  /** A search does not take its place. */
  get isLive() {
    const { record, dispatched } = this;
    const hasEnded = dispatched && dispatched.alarm && !dispatched.hasMoved;
    return record !== null && (this.hit !== null || this.awaitsSource) && !hasEnded && isRecent(record);
  },

  /** @param {Hit} hit */
  isAt(hit) {
    return this.record !== null && isSameCall(this.record, hit);
  },

  /** The crew has seen where the incident now lies. */
  acceptPlace() {
    const { record, dispatched } = this;
    if (record && dispatched) record.knownPlace = dispatched.placeKey;
    this.keep();
    if (dispatched && dispatched.hasMoved) this.hearDispatch();
    this.draw();
  },

  async restore() {
    const record = this.kept.current;
    this.awaitsSource = false;
    if (!record) return;
    const found = await finder.resolve(parseRoute(record.link)).catch(() => null);
    const { current } = this.kept;
    if (!current || current.link !== record.link) return;
    this.record = record;
    const isFound = found && found.hit && (found.hit.title === record.title || record.spot);
    this.hit = isFound && found.hit ? atSpot(found.hit, record) : null;
    this.answer = found && found.answer;
    this.awaitsSource = this.source !== null && core.ask("mark", this.source) === null;
    this.refresh();
  },

  /** @param {PointOnPage | null} spot Null goes back to the address. */
  async moveTo(spot) {
    if (!this.record || !this.hit) return;
    const { record, answer } = this;
    const address = record.spot ? answer && answer.surePlace : this.hit;
    this.record = { ...record, spot, hydrant: null };
    callCard.reset();
    this.hit = atSpot(address || this.hit, this.record);
    this.keep();
    if (!spot && !address) await this.restore();
    this.refresh();
    this.showOnMap();
  },

  clear() {
    this.record = this.hit = this.answer = null;
    this.startAfresh();
    this.keep();
    this.refresh();
  },

  /** @param {string} hydrant The id of the one to lay from. */
  layFrom(hydrant) {
    if (this.record) this.record.hydrant = hydrant;
    this.keep();
    this.draw();
  },

  workOut() {
    this.card = core.ask("openCall", this.hit);
    this.change = this.source && core.ask("sourceChange", this.source);
    this.hearDispatch();
  },

  /** From the marks as they are now. */
  refresh() {
    const { source } = this;
    if (this.awaitsSource && source && core.ask("mark", source)) return void this.restore();
    this.workOut();
    this.draw();
    // A hydrant that has moved up the list belongs in the first view too.
    const isOutgrown = this.drawing && this.drawing.around.some((point) => !mapView.holds(point));
    if (mapView.page && this.isFirstView && isOutgrown) mapView.arrange(() => this.frame());
    wakeLock.update();
  },

  hearDispatch() {
    const { record } = this;
    this.dispatched = null;
    if (!record) return;
    // A new call to the same house is not the one that was closed.
    const named = this.source || parseRoute(record.link).options.get("incident");
    const incident = named || core.ask("incidentOfCall", null) || record.incident;
    const { knownPlace = null } = record;
    this.dispatched = incident ? core.ask("dispatched", { incident, knownPlace }) : null;
    if (!this.dispatched || record.incident === incident) return;
    record.incident = incident;
    this.keep();
  },

  /** Null where there is no route, and once dispatch has ended the call or moved it. */
  get drive() {
    return this.record && !(this.dispatched && this.dispatched.alarm) ? core.ask("drive", null) : null;
  },

  draw() {
    this.layOut();
    callCard.show();
    this.trace();
    if (mapView.page) pins.show();
  },

  layOut() {
    this.drawing = core.ask("callOnMap", {
      ...this.crew,
      stage: mapView.stage,
      hydrant: this.record && this.record.hydrant,
    });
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
    if (!(this.dispatched && this.dispatched.alarm)) stroke(drawing.route, "route");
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

/** @param {CallRecord} record */
const isRecent = ({ time }) => core.ask("isRecentCall", time);

/** @param {Hit} hit @param {CallRecord} record */
const atSpot = (hit, { spot, title }) => (spot && core.ask("fireAt", { ...spot, title })) || hit;

/** @param {{title: string, sheet: string}} one @param {{title: string, sheet: string}} other */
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

  /** Before iPadOS 18.4, an app on the Home Screen is given a lock that does nothing. */
  get isPossible() {
    const [, major, minor] = (/Version\/(\d+)\.(\d+)/.exec(navigator.userAgent) || []).map(Number);
    const isHomeScreenApp = /** @type {{standalone?: boolean}} */ (navigator).standalone === true;
    return "wakeLock" in navigator && !(isHomeScreenApp && !(major > 18 || (major === 18 && minor >= 4)));
  },

  update() {
    this.held = this.held.then(async (lock) => {
      const isWanted = (call.record !== null || position.isFollowed) && !document.hidden;
      if (lock && !lock.released) return isWanted ? lock : lock.release().then(() => null);
      return isWanted && navigator.wakeLock ? navigator.wakeLock.request("screen").catch(() => null) : null;
    });
  },
};
