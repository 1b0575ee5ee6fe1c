// "The fire is here": the call moves to a tapped spot, on this engine and on the others.

import { call } from "./call.js";
import { core } from "./core.js";
import { button, toast } from "./dom.js";
import { mapView } from "./map-view.js";
import { position } from "./position.js";
import { saveChange } from "./saving.js";

export const fireSpot = {
  /** The next tap on the map is the spot. */
  isAwaited: false,

  ask() {
    position.follow(false);
    this.wait(true);
    toast(
      "Tap the fire on the map.",
      button("Cancel", () => this.wait(false)),
    );
  },

  /** @param {boolean} isAwaited */
  wait(isAwaited) {
    this.isAwaited = isAwaited;
    document.body.classList.toggle("pointing", isAwaited);
  },

  /** @param {Point} point */
  tapped(point) {
    const { record, dispatched, incident } = call;
    const spot = mapView.spotAt(point);
    const place = spot && core.ask("placeAt", spot);
    if (!record || !spot || !place) return;
    this.wait(false);
    const before = record.spot || null;
    /** @param {PointOnPage | null} to @param {Place | null} shared */
    const move = async (to, shared) => {
      await call.moveTo(to);
      if (incident && shared) saveChange({ mark: incident, place: shared }, undefined, () => call.acceptPlace());
    };
    move(spot, place);
    toast(
      "The call is moved.",
      button("Undo", () => move(before, dispatched && dispatched.place)),
    );
  },
};
