// Starting up.

import { messageOf, pause } from "./basics.js";
import { call, wakeLock } from "./call.js";
import { connection } from "./connection.js";
import * as bolt from "./console.js";
import { core } from "./core.js";
import { byId, el, report } from "./dom.js";
import { finder } from "./finder.js";
import { gestures } from "./gestures.js";
import { forgetTakenChanges } from "./handover.js";
import { offers } from "./jobs/offers.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { marks, marksChanged, vehiclePositions } from "./marks.js";
import { outbox } from "./outbox.js";
import { panel } from "./panel.js";
import { position } from "./position.js";
import { listenForPrinting } from "./printing.js";
import { opensCall, parseRoute, route, setAddress, sheetRoute, surfaceRoute } from "./routes.js";
import { closePanel, go, showRoute } from "./screens.js";
import { isExport } from "./server.js";
import { applyNightMode } from "./settings.js";
import { showStatus } from "./status.js";
import { store } from "./store.js";
import { voice } from "./voice.js";

/** In seconds: marks expire and ages grow with no one's doing. */
const REFRESH_PAUSE = 60;

function listen() {
  byId("back").onclick = () => history.back();
  byId("locate").onclick = () => position.toggle();
  byId("zoom-in").onclick = () => mapView.zoomBy(1);
  byId("zoom-out").onclick = () => mapView.zoomBy(-1);
  byId("to-sheet").onclick = () => mapView.page && go(sheetRoute(mapView.page.sheet, mapView.page.page));
  byId("to-surface").onclick = () => mapView.page && go(surfaceRoute(mapView.page));
  byId("panel").addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form");
    if (form) form.dataset.touched = "yes";
  });
  document.addEventListener("click", (event) => {
    wakeLock.update();
    if (voice.isBlocked) voice.wake().then(showStatus);
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    const hash = link.getAttribute("href") || "";
    if (hash === location.hash && hash === `#/${route.view}`) closePanel();
    else go(hash);
    // From the keyboard, the next Tab should land in what has opened.
    const opened = event.detail === 0 && panel.kind && byId("panel").querySelector(".body");
    if (opened instanceof HTMLElement) opened.focus();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    position.resume();
    marksChanged();
  });
  window.addEventListener("beforeunload", (event) => outbox.hasUnsaved && event.preventDefault());
  window.addEventListener("popstate", showRoute);
  listenForPrinting();
  setInterval(marksChanged, REFRESH_PAUSE * 1000);
}

async function start() {
  applyNightMode();
  matchMedia("(prefers-color-scheme: dark)").addListener(applyNightMode);
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  if (location.protocol !== "file:")
    document.head.append(el("link", { rel: "manifest", href: "manifest.json", crossOrigin: "use-credentials" }));
  const [binder] = await Promise.all([library.fetchFirst(), core.start()]);
  mapView.start();
  library.open(binder);
  // A storage that does not answer holds up the map for a moment only; the card then says what it lacks.
  const [loading, reading] = [marks.loadFirst().catch(report), outbox.reconcile()];
  await Promise.race([Promise.all([loading, reading]).then(forgetTakenChanges), Promise.all([loading, pause(0.5)])]);
  vehiclePositions.restore();
  gestures.start();
  finder.start();
  listen();
  if (!opensCall(parseRoute(location.hash))) await call.restore();
  // An app that the system has closed starts again at its bare address.
  if (!location.hash && call.record && call.hit) setAddress(call.record.link);
  await showRoute();
  if (!call.record) await call.restore();
  position.resume();
  offers.start();
  showStatus();
  if (isExport) return;
  store.start().catch(console.warn);
  // The first view's pictures come before the rest of the binder's.
  await pause(0.5);
  await connection.run();
}

Object.assign(window, { bolt });
start().catch((error) => mapView.notice(`The binder could not be opened. ${messageOf(error)}`));
