// Going from one view to the next.

import { boxAround, centerOf, cornersOf, lookUp, messageOf, squareAround } from "./basics.js";
import { call, showRecentCalls } from "./call.js";
import { byId, toast, warning } from "./dom.js";
import { finder } from "./finder.js";
import { showAlertForm } from "./jobs/alert-form.js";
import { showTotals } from "./jobs/fleet.js";
import { showForm } from "./jobs/forms.js";
import { showHelp } from "./jobs/help.js";
import { showList } from "./jobs/list.js";
import { offers } from "./jobs/offers.js";
import { showReport } from "./jobs/report.js";
import { showSurveyForm } from "./jobs/survey-form.js";
import { survey } from "./jobs/survey.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { markEditor } from "./mark-editor.js";
import { showMark } from "./mark-panel.js";
import { isOn, marks } from "./marks.js";
import { panel } from "./panel.js";
import { showLegend, showMaps } from "./panels.js";
import { pictureView } from "./picture-view.js";
import { position } from "./position.js";
import { opensCall, readAddress, route, sheetRoute, surfaceRoute } from "./routes.js";
import { showSettings } from "./settings.js";

/** What the map shows now, without a panel. */
export function viewRoute() {
  const { page, isSurface } = mapView;
  if (page && isSurface) return surfaceRoute(page);
  return page && page.kind !== "overview" ? sheetRoute(page.sheet, page.page) : "#/";
}

/** @param {string} hash */
export function go(hash, replaces = false) {
  if (markEditor.hasDraft && !confirm("Leave this unsaved?")) return;
  if (replaces || hash === location.hash) history.replaceState(history.state, "", hash);
  else history.pushState({ hasBack: true }, "", hash);
  showRoute();
}

export function closePanel() {
  finder.turn++;
  go(viewRoute(), true);
}

/**
 * The panels that have an address. Each is given the rest of it.
 * @type {Record<string, (name: string) => void>}
 */
const screens = {
  maps: showMaps,
  marks: showLegend,
  settings: showSettings,
  calls: showRecentCalls,
  list: showList,
  totals: showTotals,
  report: showReport,
  help: showHelp,
  "new-alert": showAlertForm,
  "new-survey": showSurveyForm,
  survey: (id) => survey.open(id),
};

export async function showRoute() {
  readAddress();
  const { view, name, options } = route;
  markEditor.moving = null;
  survey.leave();
  pictureView.hide();
  mapView.highlight([]);
  /** @type {HTMLButtonElement} */ (byId("back")).disabled = !(history.state && history.state.hasBack);
  if (opensCall(route) || view === "look") return finder.open(route).then(() => mapView.showMarks(), findFailed);
  finder.field.value = "";
  panel.hide();
  const isOfMark = view === "mark" || view === "fill";
  const mark = isOfMark && marks.named(name);
  const number = Number(options.get("page")) || 1;
  if (view === "sheet") showSheet(name, number);
  else if (view === "map") showSurface(name, number);
  else if (view === "home") showSheet(library.binder.overview);
  else if (mark) openMark(mark, view === "fill" ? showForm : showMark);
  if (view !== "sheet" && view !== "map" && view !== "home") showSomeMap();
  if (isOfMark && !mark) toast("That mark is not in this binder.");
  const show = lookUp(screens, view);
  if (show) show(name);
  const line = view === "sheet" && options.get("line");
  if (line && mapView.page) mapView.highlight([{ ...mapView.page, rect: line.split(",").map(Number) }], "line");
  mapView.showMarks();
  offers.show();
}

/** @param {unknown} error */
function findFailed(error) {
  if (opensCall(route)) call.clear();
  showSomeMap();
  panel.show("results", ["Not searched"], warning(messageOf(error)));
}

/** Behind a panel that was opened by its link. */
function showSomeMap() {
  if (!mapView.page) call.showOnMap();
  if (!mapView.page) showSheet(library.binder.overview);
}

/** @param {string | null} name */
export function showSheet(name, number = 1) {
  const sheet = library.sheetNamed(name || "");
  const missing = name
    ? `This binder has no sheet ${name}.`
    : "This binder has no overview. Choose a sheet under Maps.";
  const problem =
    sheet &&
    (sheet.problem ? `${sheet.name} cannot be read: ${sheet.problem}.` : `${sheet.name} has no page ${number}.`);
  const page = sheet && library.page(sheet.name, number);
  if (page !== mapView.page || mapView.isSurface) position.follow(false);
  mapView.showPage(page, problem || missing);
}

/**
 * Around a sheet. From that sheet's own page, the view stays where it is.
 * @param {string} name
 * @param {number} number
 */
export function showSurface(name, number) {
  const sheet = library.sheetNamed(name);
  const page = sheet && library.page(sheet.name, number);
  if (!page || !mapView.isOnSurface(page)) return showSheet(name || library.binder.overview, number);
  if (page === mapView.page && mapView.isSurface) return;
  const isZoomedIn = page === mapView.page && !mapView.isWhole;
  if (!isZoomedIn && call.hit && isOn(page, call.hit)) return call.showOnMap();
  const part = isZoomedIn ? mapView.view : page.frame;
  mapView.showAround(page, () => {
    const box = boxAround(cornersOf(part).map((corner) => mapView.pointOf(page, corner) || corner));
    const { x, y } = mapView.map.getSize();
    mapView.setView(centerOf(box), Math.max(x / (box[2] - box[0]), y / (box[3] - box[1])));
  });
}

/** @param {Mark} mark @param {(mark: Mark) => void} showPanel */
function openMark(mark, showPanel) {
  const wanted = route.options.get("sheet") || (mapView.page && mapView.page.sheet);
  const spot = mark.spots.find(({ sheet }) => sheet === wanted) || mark.spots[0];
  const page = spot && library.page(spot.sheet, spot.page);
  showPanel(mark);
  if (!page) return;
  if (spot.x === null || spot.y === null) return mapView.isSurface || showSheet(spot.sheet, spot.page);
  /** @type {Point} */
  const onPage = [spot.x, spot.y];
  const point = mapView.isSurface && mapView.pointOf(spot, onPage);
  const focus = () => mapView.focus(spot, onPage);
  // During a call the map stays as it is, if it shows the mark.
  if (page === mapView.page && !mapView.isSurface) mapView.arrange(focus);
  else if (!(call.hit && point && mapView.holds(point))) mapView.showAround(page, focus);
  mapView.highlight([{ ...spot, rect: squareAround(onPage, 10) }], "ring");
}
