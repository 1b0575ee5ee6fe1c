// What the viewer says of its server and its copy: in short over the map, and in full under Settings.

import { wakeLock } from "./call.js";
import { connection } from "./connection.js";
import { age, byId, redraw } from "./dom.js";
import { library } from "./library.js";
import { marks } from "./marks.js";
import { outbox } from "./outbox.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { isExport } from "./server.js";
import { showFacts } from "./settings.js";
import { store } from "./store.js";
import { voice } from "./voice.js";

/** In days: an older export has missed hydrants going out of service, and an older edition new streets. */
const EXPORT_LIFE = 7;
const EDITION_LIFE = 365;

/** @param {number} time @param {number} days */
const isOlder = (time, days) => Date.now() - time > days * 86400000;

export function showStatus() {
  const [waiting, state] = [outbox.waiting.length, connection.state];
  const isCutOff = state === "out of reach" || state === "refused";
  const isWhole = store.edition !== null && store.edition.missing.length === 0;
  const isBehind = store.edition !== null && connection.hasNewerEdition;
  const mapsTime = Date.parse(library.binder.maps_time);
  const trouble = [
    voice.isBlocked && "Tap anywhere for sound",
    isExport && isOlder(marks.time, EXPORT_LIFE) && `Exported ${age(marks.time)}`,
    isOlder(mapsTime, EDITION_LIFE) && `Maps from ${age(mapsTime)}`,
    state === "refused" && "Server refuses this device",
    state === "out of reach" && "Offline",
    !marks.saved && "No marks",
    (isCutOff || marks.isBehind) && marks.saved && marks.time > 0 && `marks from ${age(marks.time)}`,
    isBehind && store.progress === null && "Newer maps not stored",
    store.edition && !isWhole && "Some sheets not stored",
    ...knownFeeds().map(({ name, problem }) => problem && `Feed ${name} is down`),
    knownFeeds().some(({ kind, warnings }) => kind === "alert" && warnings.length > 0) && "Some alerts not shown",
    waiting > 0 && `${waiting} ${isExport ? "to hand over" : "waiting"}`,
    outbox.hasUnsaved && "keep this page open",
  ].filter(Boolean);
  const storing = store.progress !== null && `${isBehind ? "Getting newer maps" : "Storing"}, ${store.progress}%`;
  const isReady = state === "in reach" && isWhole && !isBehind;
  const text = [storing || (isReady && "Ready offline"), ...trouble].filter(Boolean).join(" · ");
  redraw(byId("status"), text, () => [text]);
  byId("status").className = trouble.length > 0 ? "attention" : "";
  byId("status").hidden = !text;
  if (panel.kind === "settings") showFacts();
}

function offlineSummary() {
  if (isExport) return "This copy needs no server";
  if (!store.isPossible) return "Needs HTTPS or localhost";
  if (store.progress !== null) return `Storing, ${store.progress}%`;
  if (!store.edition) return "Not stored yet";
  const { missing } = store.edition;
  return missing.length > 0 ? `Stored without ${missing.join(", ")}` : "The whole binder is on this device";
}

/** @returns {string[][]} */
export function statusFacts() {
  const { status, state } = connection;
  const facts = [["Offline", offlineSummary()]];
  if (isExport) return [...facts, ["Maps and marks", `Exported ${age(marks.time)}`]];
  facts.push(["Server", state[0].toUpperCase() + state.slice(1)]);
  if (store.edition) facts.push(["Maps", `Stored ${age(store.edition.time)}`]);
  if (marks.time > 0) facts.push(["Marks", `Checked ${age(marks.time)}`]);
  if (status) facts.push(["Remote", status.remote || "None"]);
  if (status) facts.push(["Last sync", status.last_sync ? age(Date.parse(status.last_sync)) : "Never"]);
  for (const feed of knownFeeds()) facts.push([`Feed ${feed.name}`, feedAge(feed)]);
  return facts;
}

export function statusWarnings() {
  const mayBeCleared = (store.edition !== null || outbox.waiting.length > 0) && !store.isPersistent;
  const cure = isExport ? "Hand over changes soon." : "Add the viewer to the Home Screen, and open it from there.";
  return [
    connection.state === "refused" && `The server refuses this device. ${connection.refusal}`,
    marks.problem,
    ...feedWarnings(),
    store.problem && `The maps could not be stored. ${store.problem}`,
    outbox.hasUnsaved && "This browser does not keep changes. Save them before you close the page.",
    mayBeCleared && `Storage is not persistent: the browser may clear it. ${cure}`,
    !wakeLock.isPossible && "This browser cannot keep the screen awake during a call. Turn off its auto-lock.",
    ...(connection.status ? connection.status.warnings : []),
  ].filter(Boolean);
}

/** @returns {Feed[]} As the server last told of them. */
const knownFeeds = () => preferences.recall("feeds") || [];

/** @param {Feed[]} feeds */
export function noteFeeds(feeds) {
  if (JSON.stringify(feeds) === JSON.stringify(knownFeeds())) return;
  preferences.remember("feeds", feeds);
  panel.refresh();
}

/** @param {Feed} feed */
const feedAge = ({ last_good: time }) => (time ? `Last fetched ${age(Date.parse(time))}` : "Never fetched");

/** @param {string | null} kind Only those that bring this kind of mark. */
export function feedWarnings(kind = null) {
  const feeds = knownFeeds().filter((feed) => !kind || feed.kind === kind);
  return feeds.flatMap((feed) => [
    ...(feed.problem ? [`Feed ${feed.name} is down: ${feed.problem}. ${feedAge(feed)}.`] : []),
    ...feed.warnings.map((text) => `Feed ${feed.name}: ${text}`),
  ]);
}
