// Where the engine is, and keeping it in view.

import { pause } from "./basics.js";
import { callCard } from "./call-card.js";
import { call, wakeLock } from "./call.js";
import { core } from "./core.js";
import { byId, icon, toast } from "./dom.js";
import { driving } from "./driving.js";
import { library } from "./library.js";
import { mapView, toLatLng } from "./map-view.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { setAddress } from "./routes.js";
import { viewRoute } from "./screens.js";

/** In seconds: a moving engine that has not been heard from for this long is no longer where it was. */
const FIX_LIFE = 15;
/** In pixels for each point of a sheet: street names can be read, and the next corner shows. */
const DRIVING_ZOOM = 1.6;
export const NO_POSITION = "Your position is not available.";

/** @param {GeolocationCoordinates} fix @returns {Fix} */
const fixOf = ({ longitude: lon, latitude: lat, accuracy, heading, speed }) => ({
  lon,
  lat,
  accuracy,
  speed,
  heading: Number.isFinite(heading) ? heading : null,
});

export const position = {
  /** @type {GeolocationCoordinates | null} */
  fix: null,
  /** @type {number | null} */
  watch: null,
  staleTimer: 0,
  isMoving: false,
  /** The map moves with it. */
  isFollowed: false,
  /** The next fix sets the zoom too. */
  isAwaited: false,

  /** A device that has given its position once is asked again with each start, and after each sleep. */
  resume() {
    if (preferences.get("locate") !== "yes" || !navigator.geolocation) return;
    if (this.watch !== null) navigator.geolocation.clearWatch(this.watch);
    this.set(null);
    this.watch = navigator.geolocation.watchPosition(
      ({ coords, timestamp }) => this.set(Date.now() - timestamp > FIX_LIFE * 1000 && coords.speed ? null : coords),
      (error) => this.failed(error),
      { enableHighAccuracy: true },
    );
  },

  toggle() {
    if (!window.isSecureContext) return toast("A browser tells its position only over HTTPS or on localhost.");
    this.follow(!this.isFollowed);
    if (!this.isFollowed) return;
    this.isAwaited = true;
    if (this.fix) return this.keepInView(this.fix);
    toast("Finding your position…");
    preferences.set("locate", "yes");
    this.resume();
  },

  startFollowing() {
    this.follow(true);
    this.isAwaited = true;
    if (this.fix) this.keepInView(this.fix);
  },

  /** Waits a moment for a first fix, without following it. */
  async ask() {
    if (this.fix || !window.isSecureContext || byId("locate").hidden) return;
    preferences.set("locate", "yes");
    this.resume();
    for (let tries = 0; tries < 30 && !this.fix && preferences.get("locate"); tries++) await pause(0.1);
  },

  /** @param {boolean} isFollowed */
  follow(isFollowed) {
    const hasChanged = this.isFollowed !== isFollowed;
    this.isFollowed = isFollowed;
    if (hasChanged) callCard.show();
    byId("locate").setAttribute("aria-pressed", String(isFollowed));
    wakeLock.update();
  },

  /**
   * An engine that lost its signal at a red light is as silent as one that still stands there.
   * @param {GeolocationCoordinates} last
   */
  confirm(last) {
    const answer = (/** @type {GeolocationCoordinates | null} */ fix) => this.fix === last && this.set(fix);
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => answer(coords),
      () => answer(null),
      { enableHighAccuracy: true, timeout: FIX_LIFE * 1000 },
    );
  },

  /** @param {GeolocationPositionError} error */
  failed(error) {
    const isDenied = error.code === error.PERMISSION_DENIED;
    if (this.isFollowed || this.fix) toast(isDenied ? "Allow this page to use your location." : NO_POSITION);
    if (isDenied) {
      preferences.set("locate", "");
      this.follow(false);
    }
    this.set(null);
  },

  /**
   * Null once it is lost, since a dot that has stopped moving would mislead.
   * @param {GeolocationCoordinates | null} fix
   */
  set(fix) {
    if (fix && byId("toast").textContent === NO_POSITION) byId("toast").hidden = true;
    this.isMoving = core.ask("setFix", fix && fixOf(fix));
    this.fix = fix;
    clearTimeout(this.staleTimer);
    // A receiver that stands still may send nothing more, and is not lost.
    if (this.isMoving) this.staleTimer = setTimeout(() => this.set(null), FIX_LIFE * 1000);
    else if (fix) this.staleTimer = setTimeout(() => this.confirm(fix), FIX_LIFE * 1000);
    driving.update(call.drive);
    if (fix) driving.report(fix);
    if (fix && this.isFollowed) this.keepInView(fix);
    call.draw();
    this.draw();
    panel.refresh();
  },

  /** @param {GeolocationCoordinates} fix */
  keepInView({ longitude: lon, latitude: lat, accuracy }) {
    const [spot] = core.ask("spotsShowing", { lon, lat });
    const page = spot && library.page(spot.sheet, spot.page);
    const { isAwaited } = this;
    if (!page) return isAwaited && toast("You are outside these maps.");
    this.isAwaited = false;
    const here = mapView.page && core.ask("position", { stage: mapView.stage });
    if (here && !isAwaited) return mapView.map.panTo(toLatLng(here.point), { duration: 0.5 });
    mapView.showAround(page, () => mapView.focus(spot, [spot.x, spot.y], [], DRIVING_ZOOM));
    if (!panel.kind) setAddress(viewRoute());
    if (isAwaited && !call.record) toast(`You are on ${spot.sheet}, within ${core.ask("distance", accuracy)}.`);
  },

  draw() {
    const layer = mapView.layers.position;
    layer.clearLayers();
    const here = mapView.page && core.ask("position", { stage: mapView.stage });
    if (!this.fix || !here) return;
    const [center, [across, down]] = [toLatLng(here.point), here.ahead];
    const radius = this.fix.accuracy * Math.hypot(across, down);
    L.circle(center, { radius, className: "accuracy", interactive: false }).addTo(layer);
    const isMoving = Number.isFinite(this.fix.heading);
    const symbol = icon(isMoving ? "heading" : "dot");
    symbol.style.transform = `rotate(${Math.atan2(across, -down)}rad)`;
    const marker = L.divIcon({ html: symbol, className: `me ${isMoving ? "moving" : ""}`, iconSize: [44, 44] });
    L.marker(center, { icon: marker, interactive: false, keyboard: false, zIndexOffset: 20000 }).addTo(layer);
  },
};
