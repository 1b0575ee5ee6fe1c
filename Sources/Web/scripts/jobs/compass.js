// The arrow that points to a mark, and turns with the device.

import { core } from "../core.js";
import { actions, button, byId, el, icon, toast, words } from "../dom.js";
import { live } from "../panel.js";
import { NO_POSITION, position } from "../position.js";
import { hasCamera, showCamera } from "./camera.js";
import { HELP_KINDS } from "./help.js";

export const compass = {
  /** An iPad asks its user, and only after a tap. */
  async start() {
    if (!window.DeviceOrientationEvent) return;
    for (const name of ["deviceorientationabsolute", "deviceorientation"])
      window.addEventListener(name, /** @type {EventListener} */ (this.turned));
    const { requestPermission } = /** @type {{requestPermission?: () => Promise<string>}} */ (DeviceOrientationEvent);
    if (requestPermission) await requestPermission.call(DeviceOrientationEvent).catch(console.warn);
  },

  /**
   * An angle that is not absolute counts from wherever the device first lay, and is no use.
   * Safari's counts from the top of a device that is held upright, as `window.orientation` does. An iPad's
   * `screen.orientation` counts from landscape.
   * @param {DeviceOrientationEvent & {webkitCompassHeading?: number, webkitCompassAccuracy?: number}} event
   */
  turned({ absolute, alpha, beta, gamma, webkitCompassHeading, webkitCompassAccuracy }) {
    const isSafari = webkitCompassHeading !== undefined;
    const heading = isSafari ? webkitCompassHeading : absolute && alpha !== null ? 360 - alpha : undefined;
    if (heading === undefined) return;
    if (!(heading >= 0) || Number(webkitCompassAccuracy) < 0) {
      byId("panel").style.removeProperty("--facing");
      return document.body.classList.remove("has-compass");
    }
    const screenTurn = screen.orientation && !isSafari ? screen.orientation.angle : Number(window.orientation) || 0;
    const raised = isSafari ? null : backFromTop(Number(beta), Number(gamma));
    byId("panel").style.setProperty("--facing", `${Math.round(heading + (raised === null ? screenTurn : raised))}deg`);
    document.body.classList.add("has-compass");
  },
};

/**
 * A device that is held up faces the way that its back does. This is how far that lies clockwise of `alpha`, in
 * degrees, or null while it lies flat.
 * @param {number} beta
 * @param {number} gamma
 */
function backFromTop(beta, gamma) {
  const [pitch, roll] = [beta, gamma].map((degrees) => (degrees * Math.PI) / 180);
  const [right, ahead] = [-Math.sin(roll), Math.sin(pitch) * Math.cos(roll)];
  return Math.hypot(right, ahead) < Math.SQRT1_2 ? null : (Math.atan2(right, ahead) * 180) / Math.PI;
}

/** @param {Mark} mark */
export function wayArrow(mark) {
  const isHelp = HELP_KINDS.includes(mark.kind);
  const start = async () => {
    await Promise.all([compass.start(), position.ask()]);
    if (!position.fix) toast(NO_POSITION);
  };
  const state = () => {
    const way = core.ask("wayTo", mark.id);
    return { way: way && { words: way.words, bearing: Math.round(way.bearing) } };
  };
  const arrow = (/** @type {number} */ bearing) => {
    const symbol = icon("arrow");
    symbol.style.transform = `rotate(calc(${bearing}deg - var(--facing, 0deg)))`;
    return symbol;
  };
  const floor = mark.fields.find(({ name }) => name === "floor");
  const name = [mark.text || mark.title, floor && `floor ${floor.value}`].filter(Boolean).join(", ");
  const film = () => {
    const noCompass = "This device gives no compass, so there is no arrow.";
    const pointer = live(state, ({ way }) => [
      way && arrow(way.bearing),
      words(name, way ? way.words : NO_POSITION, noCompass),
    ]);
    showCamera(pointer);
    return start();
  };
  return live(state, ({ way }) => {
    const camera = isHelp && hasCamera() && button("Camera view", film);
    if (!way) return [isHelp && actions(button("Point the way", start), camera)];
    const said = words(
      `${way.words}, in a straight line`,
      "North is up. Tap to use the compass.",
      "The arrow turns with the device.",
    );
    return [
      el("button", { type: "button", className: "row way", name: "way", onclick: start }, arrow(way.bearing), said),
      actions(camera),
    ];
  });
}
