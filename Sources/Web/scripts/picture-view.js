// A photo, a floor plan or a survey's own picture, laid over the map to be zoomed and tapped.

import { byId, el, toast } from "./dom.js";
import { mapView, toLatLng } from "./map-view.js";

/** In pixels of the screen for each of the picture's. */
const CLOSEST = 4;

export const pictureView = {
  /** @type {L.Map | null} */
  map: null,
  pins: L.layerGroup(),
  /** In pixels. */
  size: [1, 1],
  /** Counts the pictures, so that one which loads late cannot cover a later view. */
  turn: 0,

  /** @param {string} src @param {(point: Point) => void} tapped Given shares of the width and the height. */
  async show(src, tapped = () => null) {
    this.hide();
    const [{ turn }, picture] = [this, el("img", { src })];
    const isLoaded = await picture.decode().then(
      () => true,
      () => toast("That picture is not on this device."),
    );
    if (!isLoaded || turn !== this.turn) return;
    document.body.classList.add("picturing");
    const [width, height] = (this.size = [picture.naturalWidth, picture.naturalHeight]);
    const [left, top, right, bottom] = mapView.freeArea();
    const zoom = Math.log2(Math.min((right - left) / width, (bottom - top) / height));
    const bounds = L.latLngBounds(toLatLng([0, 0]), toLatLng(this.size));
    const limits = { minZoom: zoom - 1, maxZoom: Math.max(zoom + 1, Math.log2(CLOSEST)), maxBounds: null };
    const map = (this.map = L.map("picture", { ...mapView.map.options, ...limits, trackResize: true }));
    map.setView(toLatLng([width / 2, height / 2]), zoom, {});
    const { x, y } = map.getSize();
    map.panBy([(x - left - right) / 2, (y - top - bottom) / 2], { animate: false });
    L.imageOverlay(src, bounds, { alt: "The picture" }).addTo(map);
    this.pins.addTo(map);
    map.on("click", ({ latlng }) => {
      const point = /** @type {Point} */ ([latlng.lng / width, -latlng.lat / height]);
      if (point.every((share) => share >= 0 && share <= 1)) tapped(point);
    });
  },

  hide() {
    this.turn++;
    if (!this.map) return;
    this.pins.clearLayers();
    this.map.remove();
    this.map = null;
    document.body.classList.remove("picturing");
  },

  /** @param {Point} shares @returns {Point} */
  pointAt([x, y]) {
    return [x * this.size[0], y * this.size[1]];
  },

  /** @param {number} steps */
  zoomBy(steps) {
    if (this.map) this.map.setView(this.map.getCenter(), this.map.getZoom() + steps, { animate: false });
  },
};

/**
 * A tap enlarges it, and another brings the map back.
 * @param {string | null} src
 */
export function photoButton(src) {
  if (!src) return null;
  const onclick = () => {
    const wasShown = pictureView.map !== null && byId("picture").dataset.src === src;
    byId("picture").dataset.src = src;
    return wasShown ? pictureView.hide() : pictureView.show(src);
  };
  return el("button", { type: "button", className: "photo", onclick }, el("img", { src, alt: "Photo" }));
}
