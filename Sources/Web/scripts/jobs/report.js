// A report of the core's, in the panel and on paper: a round, a list, or the page of one mark.

import { distinct } from "../basics.js";
import { core } from "../core.js";
import { actions, button, byId, chooser, el, fill, linkButton, saveFile, toast, toggle, words } from "../dom.js";
import { library } from "../library.js";
import { mapView } from "../map-view.js";
import { marks } from "../marks.js";
import { outbox } from "../outbox.js";
import { live, panel } from "../panel.js";
import { position } from "../position.js";
import { formRoute, markRoute, reportRoute } from "../routes.js";
import { feedWarnings } from "../status.js";
import { middleOfMap, ROWS_AT_ONCE } from "./list.js";

/**
 * By report, so that a round goes on where it was left.
 * @type {Map<string, string>}
 */
const chosenScopes = new Map();

/** @param {string | null} only A kind. */
export const reportLinks = (only = null) =>
  core
    .ask("reports", null)
    .filter(({ kind }) => !only || kind === only)
    .map(({ id, name }) => linkButton(name, reportRoute(id)));

/** @param {string} id Of a report of the legend, or of a mark. */
export function showReport(id) {
  const layout = core.ask("reports", null).find((other) => other.id === id);
  const mark = marks.named(id);
  /** @type {ReportQuery} */
  const query = { id, includesPrivate: true, sheet: null, district: null, most: ROWS_AT_ONCE, middle: middleOfMap() };
  const scope = layout && scopeChooser(layout, query);
  const current = remembering(query);
  const first = current();
  if (!first) return toast("This binder has no such report.");
  const kind = core.ask("kinds", null).find((other) => other.id === (layout || mark || { kind: "" }).kind);
  let passesPrivate = false;
  // What leaves the tablet is whole, and private only on request.
  const passedOn = () => ({ ...query, most: null, includesPrivate: passesPrivate });
  const more = () => {
    query.most = Number(query.most) + ROWS_AT_ONCE;
    panel.refresh();
  };
  /** @param {() => void} pass */
  const unlessPrivate = (pass) => () => (core.ask("report", passedOn()) ? pass() : toast("All of it is private."));
  const saveCSV = () => saveFile(`${id}.csv`, core.ask("reportAsCSV", passedOn()), "text/csv");
  const saveText = () => saveFile("report.txt", `${core.ask("reportAsText", passedOn())}\n`, "text/plain");
  panel.show(
    "report",
    [layout ? layout.name : first.title],
    scope,
    live(
      () => feedWarnings(kind ? kind.id : ""),
      (texts) => texts.map((text) => el("p", { className: "warning" }, text)),
    ),
    live(current, (report) => [
      ...report.blocks.flatMap((block) => (block.type === "table" ? rows(block, report, layout) : [prose(block)])),
      report.blocks.some((block) => block.type === "table" && block.rows.length === query.most) &&
        actions(button("More", more)),
      ...report.pictures.map(figure),
    ]),
    kind && kind.isPrivate && toggle(false, (isOn) => (passesPrivate = isOn), words("Print and save what is private")),
    actions(
      button("Print", unlessPrivate(printReport)),
      layout ? button("CSV", saveCSV) : button("Save as text", unlessPrivate(saveText)),
    ),
  );
  wantedOnPaper = () => core.ask("report", passedOn());
  if (layout && layout.needsPosition) position.ask();
}

/**
 * A round of a whole town is too much to work out again with every step that the device takes.
 * @param {ReportQuery} query
 */
function remembering(query) {
  let [key, report] = ["", /** @type {CoreReport | null} */ (null)];
  return () => {
    const minute = Math.floor(Date.now() / 60000);
    const now = JSON.stringify([query, marks.saved && marks.saved.stamp, outbox.waiting.length, !position.fix, minute]);
    if (now !== key) [key, report] = [now, core.ask("report", query)];
    return report;
  };
}

/**
 * A round starts with the sheet that is shown.
 * @param {ReportLayout} layout
 * @param {ReportQuery} query
 */
function scopeChooser({ id, kind, isRound }, query) {
  const sheets = library.binder.sheets.filter((sheet) => sheet.kind === "cell" || sheet.kind === "plate");
  const choices = [
    ["", "The whole binder"],
    ...core.ask("districts", kind).map((name) => [`district:${name}`, `District ${name}`]),
    ...sheets.map(({ name }) => [`sheet:${name}`, `Sheet ${name}`]),
  ];
  const choose = (/** @type {string} */ scope) => {
    const named = (/** @type {string} */ prefix) => (scope.startsWith(prefix) ? scope.slice(prefix.length) : null);
    Object.assign(query, { sheet: named("sheet:"), district: named("district:"), most: ROWS_AT_ONCE });
    chosenScopes.set(id, scope);
  };
  const shown = isRound && mapView.page ? `sheet:${mapView.page.sheet}` : "";
  const wanted = chosenScopes.has(id) ? chosenScopes.get(id) : shown;
  const [first] = choices.find(([scope]) => scope === wanted) || choices[0];
  choose(first);
  return chooser("Where", choices, first, (scope) => {
    choose(scope);
    panel.refresh();
  });
}

/** @param {TextBlock} block */
function prose({ type, label, text, isUrgent }) {
  if (type === "heading") return el("h3", {}, text);
  if (type === "paragraph") return el("p", { className: "prose" }, text);
  return el("p", { className: `fact ${isUrgent ? "warning" : ""}` }, el("span", {}, label), el("b", {}, text));
}

/**
 * The panel is too narrow for columns. On a round, a row opens the form that is due.
 * @param {TableBlock} table
 * @param {CoreReport} report
 * @param {ReportLayout | undefined} layout
 */
function rows({ headings, rows: all }, { form }, layout) {
  // A bare figure says nothing without its heading.
  const said = (/** @type {string} */ cell, /** @type {number} */ column) =>
    /^[\d.,]+( \S+)?$/.test(cell) ? `${headings[column]} ${cell}` : cell;
  return all.map(({ mark: id, cells }) => {
    const [mark, text] = [layout && id && marks.named(id), words(cells[0], ...distinct(cells.map(said)).slice(1))];
    if (!layout || !mark) return el("div", { className: "row" }, text);
    const href = form ? formRoute(mark.id, form, layout.id) : markRoute(mark.id);
    return el("a", { className: "row", href }, marks.badge(mark), text);
  });
}

/** @param {TableBlock} block */
function table({ headings, rows: all }) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const body = el("tbody");
  for (const { cells } of all) body.append(line("td", cells));
  return all.length > 0 && el("table", {}, el("thead", {}, line("th", headings)), body);
}

/** @param {CoreReport["pictures"][number]} picture */
function figure({ photo, caption, pins }) {
  const badges = pins.map((pin) => {
    const badge = marks.badge(pin);
    Object.assign(badge.style, { left: `${pin.point[0] * 100}%`, top: `${pin.point[1] * 100}%` });
    return badge;
  });
  const picture = el("img", { src: marks.photoURL(photo) || "", alt: "" });
  return el("figure", {}, el("span", {}, picture, ...badges), el("figcaption", {}, caption));
}

/** @type {() => CoreReport | null} */
let wantedOnPaper = () => null;

/** While a report is open, that is what the browser prints. */
export function putReportOnPaper() {
  const report = panel.kind === "report" && wantedOnPaper();
  if (!report) return fill(byId("paper"), panel.kind === "report" && el("p", {}, "All of it is private."));
  const pictures = el("div", { className: "pictures" }, ...report.pictures.map(figure));
  pictures.style.setProperty("--across", String(Math.ceil(Math.sqrt(report.pictures.length))));
  fill(
    byId("paper"),
    el("h2", {}, report.title),
    el("small", {}, `${library.binder.title} · printed ${new Date().toLocaleString()}`),
    ...report.blocks.map((block) => (block.type === "table" ? table(block) : prose(block))),
    pictures,
  );
}

async function printReport() {
  putReportOnPaper();
  for (const picture of byId("paper").querySelectorAll("img")) await picture.decode().catch(console.warn);
  window.print();
}
