// The list of maps, and the legend.

import { core } from "./core.js";
import { actions, el, fill, linkButton, toggle, words } from "./dom.js";
import { hasHelp } from "./jobs/help.js";
import { reportLinks } from "./jobs/report.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { markRow } from "./mark-panel.js";
import { badgeElement, marks } from "./marks.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { listRoute, sheetRoute } from "./routes.js";

export function showMaps() {
  const list = el("div");
  const filter = el("input", {
    type: "search",
    name: "filter",
    placeholder: "Filter by name",
    ariaLabel: "Filter by name",
    autocomplete: "off",
    oninput: () => draw(),
  });
  const draw = () => {
    const wanted = library.binder.sheets.filter(({ name }) =>
      name.toLowerCase().includes(filter.value.trim().toLowerCase()),
    );
    const groups = [
      ["cell", "Cells"],
      ["plate", "Plates"],
      ["overview", "Overview"],
      ["document", "Documents"],
    ].flatMap(([kind, heading]) => {
      const links = wanted
        .filter((sheet) => sheet.kind === kind)
        .flatMap(({ name, problem }) => {
          const numbers = (library.pagesBySheet.get(name) || [{ page: 1 }]).map(({ page }) => page);
          return numbers.map((number) =>
            el(
              "a",
              { className: `button ${problem ? "danger" : ""}`, href: sheetRoute(name, number) },
              number > 1 ? `${name} p.${number}` : name,
            ),
          );
        });
      return links.length > 0 ? [el("h3", {}, heading), el("div", { className: "sheets" }, ...links)] : [];
    });
    fill(list, ...groups, groups.length === 0 && el("p", {}, "No sheet has that in its name."));
  };
  draw();
  panel.show("maps", ["Maps"], filter, list);
}

/**
 * A link to the list of each kind that has marks.
 * @param {string[] | null} only
 */
export function jobLinks(only = null) {
  const listed = core
    .ask("kinds", null)
    .filter(({ id, count, isRecord }) => count > 0 && (!isRecord || id === "survey-legend"));
  return listed
    .filter(({ id }) => !only || only.includes(id))
    .map(({ id, name, badge }) =>
      el("a", { className: "button", href: listRoute(id) }, badgeElement(badge), `${name} list`),
    );
}

export function showLegend() {
  const rows = core
    .ask("kinds", null)
    .filter(({ isRecord }) => !isRecord)
    .map((kind) => {
      const change = (/** @type {boolean} */ isOn) => {
        preferences.set(`hide.${kind.id}`, isOn ? "" : "yes");
        mapView.showMarks();
      };
      return toggle(
        marks.isShown(kind.id),
        change,
        badgeElement(kind.badge),
        words(kind.name),
        el("small", {}, String(kind.count)),
      );
    });
  const { page } = mapView;
  const here = page ? core.ask("notesOnSheet", page.sheet) : [];
  const unplaced = core.ask("unplaced", null);
  const reports = reportLinks();
  panel.show(
    "legend",
    ["Marks"],
    el(
      "div",
      { className: "jobs" },
      ...jobLinks(),
      hasHelp() && el("a", { className: "button", href: "#/help" }, "Help and guides"),
    ),
    reports.length > 0 && el("h3", {}, "Rounds and reports"),
    el("div", { className: "reports" }, ...reports),
    el("p", {}, "Press and hold the map to add one."),
    actions(linkButton("Post an alert", "#/new-alert"), linkButton("New survey", "#/new-survey")),
    page && here.length > 0 && el("h3", {}, `On ${page.sheet}`),
    ...here.map((mark) => markRow(mark, "")),
    unplaced.length > 0 && el("h3", {}, "Unplaced"),
    ...unplaced.map((mark) => markRow(mark, "")),
    el("h3", {}, "Shown on the map"),
    ...rows,
  );
}
