// Swipes, long presses and keys. Leaflet handles pinching and panning.

import { lookUp } from "./basics.js";
import { byId } from "./dom.js";
import { finder } from "./finder.js";
import { isOnHandle, survey } from "./jobs/survey.js";
import { fireSpot } from "./fire-spot.js";
import { leafing } from "./leafing.js";
import { mapView } from "./map-view.js";
import { markEditor } from "./mark-editor.js";
import { closePanel, go } from "./screens.js";

export const gestures = {
  /** @type {{x: number, y: number, timer: number} | null} */
  press: null,
  /** The last touch was a swipe, a pinch or a long press, so a click that follows it is not meant. */
  wasGesture: false,

  start() {
    const map = byId("map");
    map.addEventListener("pointerdown", (event) => this.down(event), true);
    window.addEventListener("pointermove", (event) => this.move(event), true);
    window.addEventListener("pointerup", (event) => this.up(event), true);
    window.addEventListener("pointercancel", () => this.cancel(), true);
    map.addEventListener("click", (event) => this.click(event), true);
    // Otherwise Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
    map.addEventListener("touchmove", (event) => this.wasGesture && event.preventDefault(), { passive: false });
    map.addEventListener("contextmenu", (event) => event.preventDefault());
    window.addEventListener("keydown", (event) => this.key(event));
  },

  /**
   * One made by a key has no count, and follows no gesture.
   * @param {MouseEvent} event
   */
  click(event) {
    if (fireSpot.isAwaited && event.detail > 0 && !this.wasGesture) {
      fireSpot.tapped(mapView.pointAt(event));
      this.wasGesture = true;
    }
    if (event.detail === 0 || !(this.wasGesture || survey.id)) return;
    if (!this.wasGesture && !isOnHandle(event)) survey.tapped(mapView.pointAt(event));
    event.preventDefault();
    event.stopPropagation();
  },

  cancel() {
    if (this.press) clearTimeout(this.press.timer);
    this.press = null;
  },

  /** @param {PointerEvent} event */
  down(event) {
    this.cancel();
    this.wasGesture = !event.isPrimary;
    if (!event.isPrimary || event.button !== 0 || isOnHandle(event)) return;
    const timer = setTimeout(() => {
      this.cancel();
      this.wasGesture = true;
      if (survey.id) survey.tapped(mapView.pointAt(event));
      else markEditor.pressedAt(mapView.pointAt(event));
    }, 650);
    this.press = { x: event.clientX, y: event.clientY, timer };
  },

  /**
   * A glove in a moving engine wanders, so a press may move a little.
   * @param {PointerEvent} event
   */
  move(event) {
    if (!this.press || Math.hypot(event.clientX - this.press.x, event.clientY - this.press.y) < 18) return;
    clearTimeout(this.press.timer);
    this.wasGesture = true;
  },

  /** @param {PointerEvent} event */
  up(event) {
    if (!this.press) return;
    const [across, down] = [event.clientX - this.press.x, event.clientY - this.press.y];
    this.cancel();
    if (!mapView.isWhole || Math.hypot(across, down) < 70) return;
    // The map follows the finger: pulling it left brings in the sheet to the east.
    if (Math.abs(across) > Math.abs(down)) leafing.step(across < 0 ? "e" : "w");
    else leafing.step(down < 0 ? "s" : "n");
  },

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key === "Escape") return closePanel();
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    const side = lookUp({ ArrowUp: "n", ArrowDown: "s", ArrowLeft: "w", ArrowRight: "e" }, event.key);
    // Where a list has the focus, the arrows scroll it.
    const isInList = event.target instanceof Element && event.target.closest("#dock");
    if (side && isInList) return;
    if (side && mapView.isSurface) mapView.nudge(side);
    else if (side) leafing.step(side);
    else if (event.key === "+" || event.key === "=") mapView.zoomBy(1);
    else if (event.key === "-") mapView.zoomBy(-1);
    else if (event.key === "Home") go("#/");
    else if (/^[0-9a-z]$/i.test(event.key)) finder.field.select();
  },
};
