// The list of one kind of mark: searched, filtered, sorted, and saved as a file.

import { centerOf, lookUp } from "../basics.js";
import { call } from "../call.js";
import { core } from "../core.js";
import { actions, age, button, chooser, el, linkButton, report, saveFile, toast, warning, words } from "../dom.js";
import { mapView } from "../map-view.js";
import { markRow, markWords } from "../mark-panel.js";
import { badgeElement } from "../marks.js";
import { live, panel } from "../panel.js";
import { position } from "../position.js";
import { markRoute, toRoute } from "../routes.js";
import { go } from "../screens.js";
import { feedWarnings } from "../status.js";
import { compass } from "./compass.js";
import { saveListPicture } from "./list-picture.js";
import { reportLinks } from "./report.js";

export const ROWS_AT_ONCE = 50;
/** What "current" and "past" are called, and the first order. */
const LIST_STYLES = {
  incident: { current: "Open", past: "Past", filter: "current", order: "newest" },
  vehicle: { current: "Free", past: "Not free", filter: "all", order: "name" },
  alert: { current: "Current", past: "Ended", filter: "current", order: "priority" },
  "survey-legend": { current: "Current", past: "Closed", filter: "all", order: "newest" },
};
const USUAL_LIST_STYLE = { current: "In use", past: "Out of use", filter: "all", order: "distance" };

/**
 * By kind, so that Back finds a list as it was left.
 * @type {Map<string, ListQuery>}
 */
export const listQueries = new Map();

export const middleOfMap = () => mapView.spotAt(centerOf(mapView.view));

/** @param {string} id */
export function showList(id) {
  const kind = core.ask("kinds", null).find((other) => other.id === id);
  if (!kind) return toast("This binder has no such kind of mark.");
  const style = lookUp(LIST_STYLES, id) || USUAL_LIST_STYLE;
  const first = { kind: id, text: "", filter: style.filter, order: style.order };
  const query = { ...(listQueries.get(id) || first), most: ROWS_AT_ONCE, middle: middleOfMap() };
  listQueries.set(id, query);
  /** @param {Partial<ListQuery>} change */
  const narrow = (change) => {
    Object.assign(query, { most: ROWS_AT_ONCE }, change);
    panel.refresh();
  };
  const search = el("input", {
    type: "search",
    name: "filter",
    value: query.text,
    placeholder: "Search this list",
    ariaLabel: "Search this list",
    autocomplete: "off",
  });
  search.oninput = () => narrow({ text: search.value });
  const filters = [
    ["all", "All"],
    ["current", style.current],
    ["past", style.past],
  ];
  const orders = [
    ["distance", "Nearest first"],
    ["newest", "Newest first"],
    ["name", "By name"],
  ];
  if (id === "alert") orders.push(["priority", "By priority"]);
  panel.show(
    "list",
    [badgeElement(kind.badge), `${kind.name} list`],
    search,
    actions(
      chooser("Show", filters, query.filter, (filter) => narrow({ filter })),
      chooser("Order", orders, query.order, (order) => narrow({ order })),
    ),
    listActions(id),
    live(
      () => feedWarnings(id),
      (texts) => texts.map(warning),
    ),
    live(
      () => core.ask("list", query),
      ({ rows, count, origin }) => [
        el(
          "small",
          {},
          [`${count} listed`, origin && rows.some(({ way }) => way) && `straight lines from ${origin}`]
            .filter(Boolean)
            .join("; "),
        ),
        ...rows.map(listRow),
        count > rows.length && actions(button("More", () => narrow({ most: query.most + ROWS_AT_ONCE }))),
      ],
    ),
    el("h3", {}, "Save what is listed"),
    actions(
      button("CSV", () => saveFile(`${id}.csv`, core.ask("listAsCSV", query), "text/csv")),
      button("GeoJSON", () =>
        saveFile(`${id}.geojson`, JSON.stringify(core.ask("listAsGeoJSON", query)), "application/geo+json"),
      ),
      !kind.isRecord && button("Picture", () => saveListPicture(query, kind.name).catch(report)),
    ),
  );
}

/** @param {string} kind */
function listActions(kind) {
  if (kind === "alert") return actions(linkButton("Post an alert", "#/new-alert"));
  if (kind === "survey-legend") return actions(linkButton("New survey", "#/new-survey"));
  const hasRuns = ["incident", "vehicle"].includes(kind) && core.ask("totals", kind).length > 0;
  return actions(
    kind !== "vehicle" && button("Nearest to me", () => goToNearest(kind)),
    hasRuns && linkButton("Totals", `#/totals/${kind}`),
    ...reportLinks(kind),
  );
}

/** @param {ListRow} row */
function listRow({ mark, state, way }) {
  if (mark.kind === "survey-legend")
    return el("a", { className: "row", href: `#/survey/${mark.id}` }, words(mark.text, age(mark.time)));
  const field = (/** @type {string} */ wanted) =>
    (mark.fields.find(({ name }) => name === wanted) || { value: "" }).value;
  if (mark.kind === "vehicle")
    return markRow(mark, way || "", words([mark.title, mark.text].filter(Boolean).join(": "), state, field("tools")));
  const isUnplaced = mark.kind === "incident" && mark.spots.length === 0 && mark.lon === null;
  const remarks = [
    isUnplaced && "NOT PLACED",
    field("priority") && `priority ${field("priority")}`,
    ["incident", "alert"].includes(mark.kind) && age(mark.time),
  ];
  return markRow(
    mark,
    way || "",
    markWords(mark, mark.kind === "alert" ? mark.text : "", remarks.filter(Boolean).join(" · ")),
  );
}

/**
 * A crew that is on a call keeps it, and can still ask for the route.
 * @param {string} kind
 * @param {string} floor The user's own, if that is known.
 */
export async function goToNearest(kind, floor = "") {
  await Promise.all([compass.start(), position.ask()]);
  const found = core.ask("nearest", { kind, floor, middle: middleOfMap() });
  if (!found) return toast("None in use can be measured from here.");
  go(found.isByRoad && position.fix && !call.record ? toRoute(found.id) : markRoute(found.id));
  const level = found.floor ? `, on floor ${found.floor}` : "";
  toast(`The nearest to ${found.origin}${found.isByRoad ? " by road" : `: ${found.way}`}${level}.`);
}
