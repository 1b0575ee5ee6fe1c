// The map. Its stage is one whole page, or the surface that the placed sheets make together; all that is drawn is in
// the stage's coordinates, which the core works out.

import { boxAround, centerOf, cornersOf, distance, overlap, squareAround } from "./basics.js";
import { call } from "./call.js";
import { core } from "./core.js";
import { byId, fill } from "./dom.js";
import { leafing } from "./leafing.js";
import { library } from "./library.js";
import { isOn } from "./marks.js";
import { pictureView } from "./picture-view.js";
import { pins, showBanners } from "./pins.js";
import { position } from "./position.js";
import { sheetLayer } from "./sheet-layer.js";

/** @param {number[]} point */
export const toLatLng = (point) => L.latLng(-point[1], point[0]);
/** @param {number[]} rect */
const toBounds = (rect) => L.latLngBounds(toLatLng(rect), toLatLng(rect.slice(2)));

/** In pixels for each point of a sheet: the closest zoom, and the closest that the viewer goes by itself. */
const CLOSEST = 8;
const COMFORTABLE = 3.2;
/** In pixels: what a view keeps free around the points that it is to hold. */
const VIEW_MARGIN = 44;
/** In pixels: the house's ring shows from any distance. */
const SMALLEST_TARGET = 14;
/** In pixels: the strip at the map's foot where its status stands. */
const STATUS_STRIP = 30;
/** In points: the square around a place that its view holds too. */
const SURROUNDINGS = 60;

export const mapView = {
  map: L.map("map", {
    crs: L.CRS.Simple,
    zoomSnap: 0,
    zoomControl: false,
    attributionControl: false,
    keyboard: false,
    tap: false,
    maxBoundsViscosity: 1,
    zoomAnimation: false,
    bounceAtZoomLimits: false,
    trackResize: false,
  }),
  isSurface: false,
  /**
   * The whole page, or on the surface the one whose name is shown.
   * @type {Page | undefined}
   */
  page: undefined,
  layers: { links: L.layerGroup(), call: L.layerGroup(), highlights: L.layerGroup(), position: L.layerGroup() },
  /** While limits and view are being set, which Leaflet reports as several moves. */
  isArranging: false,
  /**
   * The view that was asked for while the map had no room, as under a keyboard or in a window that is still opening.
   * @type {(() => void) | null}
   */
  waitingView: null,

  start() {
    this.map.createPane("sheet");
    this.map.setView(toLatLng([0, 0]), 0, {});
    for (const layer of Object.values(this.layers)) layer.addTo(this.map);
    this.map.on("zoom viewreset", () => sheetLayer.place());
    this.map.on(
      "move",
      L.Util.throttle(() => this.showSheets(), 120, null),
    );
    this.map.on("moveend", () => this.moved());
    this.map.on("dragstart", () => position.follow(false));
    // The call's card and the banners resize the map without resizing the window.
    new ResizeObserver(() => this.resized()).observe(byId("map"));
  },

  /** As the core's questions name it. */
  get stage() {
    return this.isSurface || !this.page ? null : { sheet: this.page.sheet, page: this.page.page };
  },

  /** In pixels for each unit of the stage. */
  get scale() {
    return 2 ** this.map.getZoom();
  },

  get view() {
    const [origin, { x, y }] = [this.map.containerPointToLatLng([0, 0]), this.map.getSize()];
    return [origin.lng, -origin.lat, origin.lng + x / this.scale, -origin.lat + y / this.scale];
  },

  /** Zoomed out on one page, a drag is a swipe to the next sheet. Otherwise it pans. */
  get isWhole() {
    return !this.isSurface && this.map.getZoom() < this.map.getMinZoom() + 0.05;
  },

  /** @param {Point} point */
  holds(point) {
    return overlap(squareAround(point, 0), this.view);
  },

  /** @param {OnPage} page @param {number[]} point */
  pointOf({ sheet, page }, [x, y]) {
    return this.page ? core.ask("pointOf", { stage: this.stage, sheet, page, x, y }) : null;
  },

  /**
   * How many units of the stage a point of a page is, around `point`.
   * @param {OnPage} page
   * @param {number[]} point
   */
  unitsPerPoint(page, [x, y]) {
    const [from, to] = [this.pointOf(page, [x, y]), this.pointOf(page, [x + 1, y])];
    return from && to ? distance(from, to) : 1;
  },

  /** @param {MouseEvent} event @returns {Point} */
  pointAt(event) {
    const { lat, lng } = this.map.mouseEventToLatLng(event);
    return [lng, -lat];
  },

  /** @param {Point} point */
  spotAt([x, y]) {
    return this.page ? core.ask("spotAt", { stage: this.stage, view: this.view, x, y }) : null;
  },

  /** @param {OnPage} page */
  isOnSurface: ({ sheet, page }) => core.ask("isOnSurface", { sheet, page }),

  reset() {
    this.page = undefined;
    this.isSurface = false;
    sheetLayer.clear();
    pins.clear();
    for (const layer of Object.values(this.layers)) layer.clearLayers();
    delete document.body.dataset.shown;
    this.notice("");
  },

  /** @param {Page | undefined} page @param {string} problem Why there is no page. */
  showPage(page, problem = "") {
    if (page && page === this.page && !this.isSurface) return;
    this.reset();
    this.page = page;
    this.arrange(() => this.showWhole());
    const damage = page && page.problem && `${page.sheet} cannot be drawn whole: ${page.problem}.`;
    if (!page || damage) this.notice(damage || problem);
    this.stageChanged();
  },

  /**
   * On the surface if the page has a place there, and otherwise on the page alone.
   * @param {Page} page
   * @param {() => void} setView
   */
  showAround(page, setView) {
    const isSurface = this.isOnSurface(page);
    if (!isSurface) this.showPage(page);
    const isNew = isSurface && !this.isSurface;
    if (isNew) this.reset();
    this.isSurface = isSurface;
    this.page = page;
    this.arrange(setView);
    if (isNew) this.stageChanged();
  },

  stageChanged() {
    document.body.dataset.stage = this.isSurface ? "surface" : "page";
    leafing.show();
    showTitle();
    call.draw();
    position.draw();
  },

  /** @param {() => void} setView Called once the stage's limits hold. */
  arrange(setView) {
    this.isArranging = true;
    this.map.stop();
    this.map.options.maxBounds = null;
    this.map.invalidateSize({ animate: false });
    const { x, y } = this.map.getSize();
    this.waitingView = x > 0 && y > 0 ? null : setView;
    if (this.page && !this.waitingView) {
      const whole = { bounds: this.page.bounds, widestView: Infinity, finestScale: 1 };
      const { bounds, widestView, finestScale } = this.isSurface ? core.ask("surface", null) : whole;
      const fitting = Math.min(x / (bounds[2] - bounds[0]), y / (bounds[3] - bounds[1]));
      const minZoom = Math.log2(Math.max(fitting, Math.sqrt((x * y) / widestView)));
      Object.assign(this.map.options, { minZoom, maxZoom: Math.max(minZoom + 1, Math.log2(CLOSEST / finestScale)) });
      setView();
      // Slack around the edge lets a house there come out from under the panel.
      this.map.options.maxBounds = toBounds(bounds).pad(0.5);
    }
    this.isArranging = false;
    this.moved();
  },

  /** @param {Point} center @param {number} scale */
  setView(center, scale) {
    this.map.setView(toLatLng(center), Math.log2(scale), { reset: true });
  },

  showWhole() {
    if (this.page) this.setView(centerOf(this.page.bounds), 2 ** this.map.getMinZoom());
  },

  resized() {
    const [{ clientWidth, clientHeight }, { x, y }] = [byId("map"), this.map.getSize()];
    if (!this.page || (clientWidth === x && clientHeight === y)) return;
    if (this.waitingView) return this.arrange(this.waitingView);
    const [wasWhole, center, scale, house] = [this.isWhole, centerOf(this.view), this.scale, call.houseInView];
    const { isFirstView } = call;
    this.arrange(() => {
      if (wasWhole) return this.showWhole();
      // In a very small map, even the first view may not hold the house.
      if (call.hit && isFirstView) return call.frame();
      this.setView(center, scale);
      if (house && !this.holds(house)) this.setView(house, scale);
    });
  },

  /**
   * Zooms to hold some points in the part of the map that the panel leaves free. The first stays in view even if the
   * others cannot.
   * @param {Point[]} points
   * @param {number} closest In pixels for each unit of the stage.
   */
  frame(points, closest) {
    const [free, box] = [this.freeArea(), boxAround(points)];
    const [across, down] = [0, 1].map((axis) => Math.max(VIEW_MARGIN, free[axis + 2] - free[axis] - 2 * VIEW_MARGIN));
    const fitting = Math.min(across / (box[2] - box[0]), down / (box[3] - box[1]));
    const scale = Math.max(Math.min(fitting, closest), 2 ** (this.map.getMinZoom() + (this.isSurface ? 0 : 0.1)));
    const { x, y } = this.map.getSize();
    const [centerX, centerY] = [across, down].map((room, axis) => {
      const [reach, first] = [room / scale / 2, points[0][axis]];
      const middle = Math.max(first - reach, Math.min(first + reach, centerOf(box)[axis]));
      return middle + ([x, y][axis] / 2 - centerOf(free)[axis]) / scale;
    });
    this.setView([centerX, centerY], scale);
  },

  /** In pixels from the map's corner, clear of the panel and the tools. */
  freeArea() {
    const [map, cover] = [byId("map").getBoundingClientRect(), byId("panel").getBoundingClientRect()];
    const free = [0, 0, map.width - byId("tools").offsetWidth, map.height - STATUS_STRIP];
    if (cover.right <= map.left + 1 || cover.top >= map.bottom - 1) return free;
    if (cover.width < map.width * 0.6) free[0] = cover.right - map.left;
    else free[3] = cover.top - map.top;
    return free;
  },

  /** @param {OnPage} page @param {Point} spot On that page. @param {Point[]} others On the stage. */
  focus(page, spot, others = [], closest = COMFORTABLE) {
    const [point, unit] = [this.pointOf(page, spot), this.unitsPerPoint(page, spot)];
    if (!point) return;
    this.frame([point, ...cornersOf(squareAround(point, SURROUNDINGS * unit)), ...others], closest / unit);
  },

  /** @param {number} steps */
  zoomBy(steps) {
    if (pictureView.map) return pictureView.zoomBy(steps);
    const zoom = Math.max(this.map.getMinZoom(), Math.min(this.map.getMaxZoom(), this.map.getZoom() + steps));
    const kept = (!position.isFollowed && call.houseInView) || centerOf(this.view);
    this.map.setZoomAround(toLatLng(kept), zoom, { animate: false });
  },

  /** @param {string} side */
  nudge(side) {
    const step = 150;
    position.follow(false);
    this.map.panBy([
      step * (Number(side === "e") - Number(side === "w")),
      step * (Number(side === "s") - Number(side === "n")),
    ]);
  },

  moved() {
    if (this.isArranging || !this.page) return;
    document.body.classList.toggle("whole", this.isWhole);
    if (this.isWhole) this.map.dragging.disable();
    else this.map.dragging.enable();
    const isOffCenter = distance(centerOf(this.view), centerOf(this.page.bounds)) * this.scale > 3;
    if (this.isWhole && isOffCenter && this.map.getSize().y > 0) return this.arrange(() => this.showWhole());
    if (this.isSurface) {
      const named = (call.houseInView && call.hit) || this.spotAt(centerOf(this.view));
      this.page = (named && library.page(named.sheet, named.page)) || this.page;
      showTitle();
    }
    this.showSheets();
    if (this.isSurface) leafing.show();
    call.trace();
    this.showMarks();
  },

  showSheets() {
    if (this.isArranging || !this.page) return;
    const { sheet, page, bounds: outline } = this.page;
    /** @type {Piece} */
    const whole = { sheet, page, transform: [1, 0, 0, 1, 0, 0], outline, holes: [] };
    const { view, scale } = this;
    sheetLayer.show(this.isSurface ? core.ask("pieces", { view, scale }) : [whole], view);
  },

  showMarks() {
    if (this.page) pins.show();
    showBanners();
  },

  /** @param {string} text */
  notice(text) {
    fill(byId("notice"), text);
    byId("notice").hidden = !text;
  },

  /** @param {(OnPage & {rect: number[]})[]} hits @param {"match" | "ring" | "line"} className */
  highlight(hits, className = "match") {
    this.layers.highlights.clearLayers();
    for (const hit of hits.filter((other) => this.isSurface || (this.page && isOn(this.page, other)))) {
      if (className !== "line") this.circle(hit, className, this.layers.highlights);
      else if (hit.rect.length === 4 && hit.rect.every(Number.isFinite))
        L.polygon(cornersOf(hit.rect).map(toLatLng), { className: "match", interactive: false }).addTo(
          this.layers.highlights,
        );
    }
  },

  /** @param {OnPage & {rect: number[]}} hit @param {string} className @param {L.Group} layer */
  circle(hit, className, layer) {
    const { rect } = hit;
    const center = this.pointOf(hit, centerOf(rect));
    if (!center) return;
    const reach = Math.max(distance(rect, rect.slice(2)) / 2, 5) + (className === "match" ? 3 : 4);
    const radius = Math.max(
      reach * this.unitsPerPoint(hit, rect),
      className === "target" ? SMALLEST_TARGET / this.scale : 0,
    );
    L.circle(toLatLng(center), { radius, className, interactive: false }).addTo(layer);
  },
};

/** The sheet's name is what a crew says on the radio. */
function showTitle() {
  const { page, isSurface } = mapView;
  const { title, pages } = library.binder;
  const isHome = !page || (page.kind === "overview" && !isSurface);
  const name = isHome ? title : page.sheet + (page.page > 1 ? ` p.${page.page}` : "");
  fill(byId("title"), name);
  byId("title").classList.toggle("long", name.length > 8);
  document.title = isHome ? title : `${name} · ${title}`;
  byId("locate").hidden = !pages.some((other) => other.is_georeferenced);
  byId("to-sheet").hidden = !isSurface;
  byId("to-surface").hidden = isSurface || !page || !mapView.isOnSurface(page);
}
