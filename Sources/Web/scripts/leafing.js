// Leafing through the book: a page's links, and its eight neighbors.

import { cornersOf } from "./basics.js";
import { byId, el, fill, icon, toast } from "./dom.js";
import { library } from "./library.js";
import { mapView, toLatLng } from "./map-view.js";
import { sheetRoute } from "./routes.js";
import { go } from "./screens.js";
import { sheetLayer } from "./sheet-layer.js";

const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

export const leafing = {
  /**
   * Where a swipe or a tap could lead. They are fetched, but not decoded until they are shown.
   * @type {HTMLImageElement[]}
   */
  fetched: [],

  show() {
    const { page, isSurface, layers } = mapView;
    layers.links.clearLayers();
    fill(byId("compass"), ...DIRECTIONS.map((side) => this.button(side)));
    if (!page) return;
    if (!isSurface) {
      for (const link of page.links) this.showLink(page, link);
      return this.prefetch(page);
    }
    // A plate without a place can only be reached by its link.
    for (const { page: cell } of sheetLayer.shown.filter((sheet) => sheet.page.kind === "cell"))
      for (const link of cell.links)
        if (isPlate(link.target) && !mapView.isOnSurface({ sheet: link.target, page: 1 })) this.showLink(cell, link);
  },

  /** @param {Page} page @param {Page["links"][number]} link */
  showLink(page, { rect, target, target_page: number }) {
    const corners = cornersOf(rect).map((corner) => (mapView.isSurface && mapView.pointOf(page, corner)) || corner);
    const className = `link ${isPlate(target) ? "plate" : page.kind}`;
    const box = L.polygon(corners.map(toLatLng), { className, bubblingMouseEvents: false }).addTo(mapView.layers.links);
    const open = () => go(sheetRoute(target, number));
    const shape = box.on("click", open).getElement();
    shape.setAttribute("role", "button");
    shape.setAttribute("aria-label", target);
    shape.setAttribute("tabindex", "0");
    shape.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && open());
  },

  /** @param {Page} page */
  prefetch(page) {
    const plates = page.kind === "overview" ? [] : page.links.slice(0, 4).map(({ target }) => target);
    const names = [...["e", "w", "s", "n", "ne", "se", "sw", "nw"].map((side) => this.neighbor(side)), ...plates];
    const pages = names
      .flatMap((name) => library.page(name || "") || [])
      .filter((next) => !next.tiles && !next.problem);
    this.fetched = pages.map((next) => el("img", { src: next.picture }));
  },

  /** @param {string} side */
  neighbor(side) {
    const sheet = !mapView.isSurface && mapView.page && library.sheets.get(mapView.page.sheet);
    return (sheet && sheet.neighbors[side]) || null;
  },

  /** @param {string} side */
  step(side) {
    const [name, { page }] = [this.neighbor(side), mapView];
    if (name) go(sheetRoute(name));
    else if (page && page.kind === "cell") toast(`There is no sheet ${side.toUpperCase()} of ${page.sheet}.`);
  },

  /** @param {string} side */
  button(side) {
    const name = this.neighbor(side);
    const title = `${side.toUpperCase()}: ${name}`;
    return (
      name &&
      el("button", { type: "button", className: side, title, onclick: () => this.step(side) }, icon("arrow"), name)
    );
  },
};

/** @param {string} name */
const isPlate = (name) => (library.sheets.get(name) || { kind: "" }).kind === "plate";
