// Recording a survey: a tap for the place, a drag for the heading, a tap for the symbol. And playing it back.

import { distinct, pause } from "../basics.js";
import { core } from "../core.js";
import { actions, button, chooser, el, fill, labeled, linkButton, toast, words } from "../dom.js";
import { mapView, toLatLng } from "../map-view.js";
import { markRow } from "../mark-panel.js";
import { badgeElement, marks } from "../marks.js";
import { live, panel } from "../panel.js";
import { pictureView } from "../picture-view.js";
import { facingTip, pins } from "../pins.js";
import { listRoute, reportRoute } from "../routes.js";
import { carryOut } from "../saving.js";
import { showSurface } from "../screens.js";
import { listQueries } from "./list.js";

/** In pixels: the ring that is dragged, and the shortest drag that gives a heading. */
const HANDLE_SIDE = 64;
const SHORTEST_DRAG = 20;
/** In seconds, for each entry. */
const PLAYBACK_PAUSE = 0.5;
const ENTRIES_LISTED = 10;

/** @param {Event} event */
export const isOnHandle = ({ target }) => target instanceof Element && target.closest(".handle") !== null;

export const survey = {
  /** Empty while none is open. */
  id: "",
  /**
   * An earlier one that is being looked at.
   * @type {number | null}
   */
  round: null,
  /**
   * Where the slider stands, or null at its end.
   * @type {number | null}
   */
  moment: null,
  /**
   * The place that was tapped last. It has an `id` once it has its symbol.
   * @type {{where: SurveyPlace, heading: number | null, id: string, handle: L.Layer} | null}
   */
  entry: null,
  /**
   * Those made on this device, for Undo.
   * @type {Map<string, string[]>}
   */
  recorded: new Map(),
  isPlaying: false,

  get state() {
    return this.id
      ? core.ask("survey", { id: this.id, stage: mapView.stage, moment: this.moment, round: this.round })
      : null;
  },

  get pins() {
    const { state } = this;
    return state && !state.photo ? state.pins.filter(({ point }) => mapView.holds(point)) : [];
  },

  leave() {
    this.dropEntry();
    Object.assign(this, { id: "", round: null, moment: null, isPlaying: false });
  },

  dropEntry() {
    if (this.entry) this.entry.handle.remove();
    this.entry = null;
  },

  changed() {
    panel.refresh();
    if (mapView.page) pins.show();
  },

  /** @param {Pin[]} entries */
  drawOnPicture(entries) {
    pictureView.pins.clearLayers();
    for (const entry of entries) {
      const pin = { ...entry, point: pictureView.pointAt(entry.point) };
      pins.marker(pin, { right: 0, up: 0 }, false).addTo(pictureView.pins);
    }
    return [];
  },

  /** @param {string} id */
  open(id) {
    this.id = id;
    const [{ state }, { page }] = [this, mapView];
    if (!state) return (this.leave(), toast("That survey is not in this binder."));
    // Another sheet's link would close the panel, so the sheets are joined where they can be.
    if (page && !mapView.isSurface && mapView.isOnSurface(page)) showSurface(page.sheet, page.page);
    const counted = () => this.state && { counts: this.state.counts, isAwaited: this.entry !== null && !this.entry.id };
    panel.show(
      "survey",
      [state.name],
      live(counted, ({ counts, isAwaited }) => [
        el("p", {}, isAwaited ? "Drag from the ring for a heading, and tap the symbol." : "Tap the place on the map."),
        el("div", { className: "kinds" }, ...counts.map((count) => this.symbolButton(count))),
      ]),
      actions(
        button("Undo", () => this.undo()),
        button("Play", () => this.play()),
        button("Clear", () => this.clear()),
      ),
      this.slider(),
      live(
        () => this.state && { round: this.state.round, shown: this.round },
        ({ round }) => [round > 1 && this.roundChooser(round)],
      ),
      live(
        () => this.latestEntries,
        (rows) => [rows.length > 0 && el("h3", {}, "Latest entries"), ...rows.map(entryRow)],
      ),
      actions(linkButton("List and save", listRoute("observation")), linkButton("Report", reportRoute(id))),
      live(
        () => pictureView.map && this.state && this.state.pins,
        (entries) => this.drawOnPicture(entries),
      ),
    );
    const picture = marks.photoURL(state.photo);
    if (picture) pictureView.show(picture, (point) => this.tappedPicture(point)).then(() => this.changed());
    listQueries.set("observation", {
      kind: "observation",
      text: state.name,
      filter: "all",
      order: "newest",
      most: 0,
      middle: null,
    });
  },

  get latestEntries() {
    const { entries, times } = this.state || { entries: [], times: [] };
    const all = entries
      .map((id, i) => ({ id, time: times[i] }))
      .filter(({ time }) => this.moment === null || time <= this.moment);
    return all.slice(-ENTRIES_LISTED).reverse();
  },

  /** @param {{symbol: SurveySymbol, count: number}} counted */
  symbolButton({ symbol, count }) {
    const onclick = () => this.record(symbol);
    return el(
      "button",
      { type: "button", name: symbol.sign, onclick },
      badgeElement(symbol.badge),
      `${symbol.name}: ${count}`,
    );
  },

  /** @param {number} current */
  roundChooser(current) {
    const rounds = Array.from({ length: current }, (_, i) => current - i);
    const choices = rounds.map((round) => [
      String(round),
      round === current ? `Round ${round}, now` : `Round ${round}, cleared`,
    ]);
    const select = chooser("Round", choices, String(this.round || current), (chosen) => {
      select.blur();
      Object.assign(this, { round: Number(chosen) === current ? null : Number(chosen), moment: null });
      this.changed();
    });
    return labeled("Show", select);
  },

  /** It stays in place while it is dragged, and only its range and its words follow the marks. */
  slider() {
    const range = el("input", { type: "range", name: "moment", step: "1000", ariaLabel: "Time" });
    range.oninput = () => {
      Object.assign(this, { isPlaying: false, moment: range.value === range.max ? null : Number(range.value) });
      this.changed();
    };
    const state = () => this.state && { times: this.state.times, moment: this.moment };
    const caption = live(state, ({ times, moment }) => {
      const [min, max] = [times[0] || 0, times[times.length - 1] || 0].map(String);
      Object.assign(range, { min, max, value: moment === null ? max : String(moment), disabled: min === max });
      return [
        el(
          "small",
          {},
          moment === null ? "All entries; older ones fade" : `As at ${new Date(moment).toLocaleString()}`,
        ),
      ];
    });
    return el("div", {}, range, caption);
  },

  async play() {
    this.isPlaying = !this.isPlaying;
    for (const time of distinct(this.state ? this.state.times : [])) {
      if (!this.isPlaying) return;
      this.moment = time;
      this.changed();
      await pause(PLAYBACK_PAUSE);
    }
    if (this.isPlaying) Object.assign(this, { isPlaying: false, moment: null });
    this.changed();
  },

  /** @param {Point} point */
  tapped(point) {
    const spot = mapView.spotAt(point);
    const place = spot && core.ask("placeAt", spot);
    // Without its picture, a survey of one has nowhere to put an entry.
    if (spot && place && this.state && !this.state.photo) this.begin({ spot, place }, point, mapView.map);
  },

  /** @param {Point} shares */
  tappedPicture([x, y]) {
    if (pictureView.map) this.begin({ onPicture: { x, y } }, pictureView.pointAt([x, y]), pictureView.map);
  },

  /** @param {SurveyPlace} where @param {Point} point @param {L.Map} map */
  begin(where, point, map) {
    this.dropEntry();
    const ring = L.divIcon({ html: this.handle(), className: "", iconSize: [HANDLE_SIDE, HANDLE_SIDE] });
    const handle = L.marker(toLatLng(point), { icon: ring, keyboard: false, zIndexOffset: 30000 }).addTo(map);
    this.entry = { where, heading: null, id: "", handle };
    Object.assign(this, { round: null, moment: null, isPlaying: false });
    this.changed();
  },

  /** The ring around the last place. It gives the heading before the symbol is chosen, or after. */
  handle() {
    const ring = el("div", { className: "handle" });
    const stepOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top } = ring.getBoundingClientRect();
      const step = { x: clientX - left - HANDLE_SIDE / 2, y: clientY - top - HANDLE_SIDE / 2 };
      return Math.hypot(step.x, step.y) < SHORTEST_DRAG ? null : step;
    };
    // Or Leaflet would pan the map.
    for (const name of ["pointerdown", "mousedown", "touchstart", "click"])
      ring.addEventListener(name, (event) => event.stopPropagation());
    // As in gestures.js: a fling would swallow the tap on the symbol.
    ring.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    ring.onpointerdown = (event) => ring.setPointerCapture(event.pointerId);
    ring.onpointermove = (event) => {
      const step = ring.hasPointerCapture(event.pointerId) && stepOf(event);
      if (step) fill(ring, facingTip([step.x, step.y]));
    };
    ring.onpointerup = (event) => {
      const [{ entry }, step] = [this, stepOf(event)];
      if (!entry || !step) return;
      entry.heading = core.ask("bearing", { ...entry.where.spot, stage: mapView.stage, step });
      if (entry.id) carryOut([{ mark: entry.id, heading: String(Math.round(entry.heading)) }]);
    };
    return ring;
  },

  /** @param {SurveySymbol} symbol */
  record(symbol) {
    const { entry, id } = this;
    if (!entry || entry.id) return toast("Tap the place on the map first.");
    entry.id = carryOut(core.ask("observe", { id, symbol, ...entry.where, heading: entry.heading }));
    this.recorded.set(id, [...(this.recorded.get(id) || []), entry.id]);
    this.changed();
  },

  undo() {
    const last = (this.recorded.get(this.id) || []).pop();
    this.dropEntry();
    if (last) carryOut([{ mark: last, removed: true }]);
    else toast("Nothing that was just recorded here is left to undo.");
    this.changed();
  },

  clear() {
    const { state, id } = this;
    if (!state) return;
    const start = (/** @type {number} */ round) => carryOut(core.ask("startRound", { id, round }));
    this.dropEntry();
    this.recorded.delete(id);
    Object.assign(this, { round: null, moment: null });
    start(state.round + 1);
    toast(
      `Cleared. Its entries are kept as round ${state.round}.`,
      button("Undo", () => start(state.round)),
    );
  },
};

/** @param {{id: string, time: number}} entry */
function entryRow({ id, time }) {
  const mark = marks.named(id);
  return mark && markRow(mark, new Date(time).toLocaleTimeString(), words(mark.text));
}
