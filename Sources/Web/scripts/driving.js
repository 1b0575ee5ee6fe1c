// From the station to the scene: the map follows the engine, the turns are spoken, and the others are told where it is.

import { call } from "./call.js";
import { core } from "./core.js";
import { panel } from "./panel.js";
import { position } from "./position.js";
import { preferences } from "./preferences.js";
import { isExport, postJSON } from "./server.js";
import { voice } from "./voice.js";

/** In seconds: a fix that jitters must not have a turn said twice, and a turn that comes up again is said again. */
const ECHO = 20;
/** In seconds. */
const REPORT_PAUSE = 5;

export const driving = {
  /** The map has begun to follow once, and is the crew's to move from then on. */
  hasStarted: false,
  hasArrived: false,
  /**
   * When each announcement last applied.
   * @type {Map<string, number>}
   */
  said: new Map(),
  lastReport: 0,

  reset() {
    this.hasStarted = this.hasArrived = false;
    this.said.clear();
  },

  /** @param {Drive | null} drive Null where the way is not to be told. */
  update(drive) {
    if (!drive) return;
    this.speak(drive.speech);
    const arrives = drive.hasArrived && !this.hasArrived;
    this.hasArrived = drive.hasArrived;
    if (arrives && !panel.kind) return call.showOnMap();
    if (!drive.isDriving || !position.isMoving || this.hasStarted || panel.kind) return;
    this.hasStarted = true;
    position.startFollowing();
  },

  /** @param {Drive["speech"]} speech */
  speak(speech) {
    const now = Date.now();
    const fresh = speech.filter(({ key }) => !this.said.has(key));
    for (const { key } of speech) this.said.set(key, now);
    for (const [key, time] of this.said) if (now - time > ECHO * 1000) this.said.delete(key);
    for (const { words } of fresh) voice.say(words);
  },

  /**
   * Only on an incident, and only from a device that rides in a vehicle. A report that fails is dropped.
   * @param {GeolocationCoordinates} fix
   */
  report({ longitude: lon, latitude: lat, heading }) {
    const unit = call.incident && !isExport && core.ask("ownUnit", preferences.recall("vehicle") || "");
    if (!unit || Date.now() - this.lastReport < REPORT_PAUSE * 1000) return;
    this.lastReport = Date.now();
    postJSON("api/positions", { unit, lon, lat, heading }, REPORT_PAUSE).catch(() => null);
  },
};
