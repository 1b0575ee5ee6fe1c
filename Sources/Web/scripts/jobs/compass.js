// The arrow that points to a mark, and turns with the device.

import { core } from "../core.js";
import { actions, button, byId, el, icon, toast, words } from "../dom.js";
import { live } from "../panel.js";
import { NO_POSITION, position } from "../position.js";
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
  turned({ absolute, alpha, webkitCompassHeading, webkitCompassAccuracy }) {
    const isSafari = webkitCompassHeading !== undefined;
    const heading = isSafari ? webkitCompassHeading : absolute && alpha !== null ? 360 - alpha : undefined;
    if (heading === undefined) return;
    if (!(heading >= 0) || Number(webkitCompassAccuracy) < 0) {
      byId("panel").style.removeProperty("--facing");
      return document.body.classList.remove("has-compass");
    }
    const screenTurn = screen.orientation && !isSafari ? screen.orientation.angle : Number(window.orientation) || 0;
    byId("panel").style.setProperty("--facing", `${Math.round(heading + screenTurn)}deg`);
    document.body.classList.add("has-compass");
  },
};

/** @param {Mark} mark */
export function wayArrow(mark) {
  const start = async () => {
    await Promise.all([compass.start(), position.ask()]);
    if (!position.fix) toast(NO_POSITION);
  };
  const state = () => {
    const way = core.ask("wayTo", mark.id);
    return { way: way && { words: way.words, bearing: Math.round(way.bearing) } };
  };
  return live(state, ({ way }) => {
    if (!way) return [HELP_KINDS.includes(mark.kind) && actions(button("Point the way", start))];
    const arrow = icon("arrow");
    arrow.style.transform = `rotate(calc(${way.bearing}deg - var(--facing, 0deg)))`;
    const said = words(
      `${way.words}, in a straight line`,
      "North is up. Tap to use the compass.",
      "The arrow turns with the device.",
    );
    return [el("button", { type: "button", className: "row way", name: "way", onclick: start }, arrow, said)];
  });
}
