// Incidents and vehicles: assigning, messages, equipment and the totals.

import { distinct } from "../basics.js";
import { core } from "../core.js";
import { actions, button, chooser, el, form, labeled, linkButton, saveFile, warning, words } from "../dom.js";
import { MarkForm } from "../mark-editor.js";
import { markRow, showMark } from "../mark-panel.js";
import { marks } from "../marks.js";
import { live, panel } from "../panel.js";
import { jobLinks } from "../panels.js";
import { preferences } from "../preferences.js";
import { markRoute, reportRoute, toRoute } from "../routes.js";
import { carryOut } from "../saving.js";
import { offers } from "./offers.js";

/** @param {Mark} mark */
export function incidentParts(mark) {
  const state = () => {
    const [current, incident] = [marks.named(mark.id), core.ask("incident", mark.id)];
    const needs = current && current.fields.find(({ name }) => name === "needs");
    return current && incident && { ...incident, isPlaced: current.spots.length > 0, needs: needs ? needs.value : "" };
  };
  const hasFleet = jobLinks(["vehicle"]).length > 0;
  return [
    live(state, ({ isOpen, isPlaced, needs, tools, runs, suggestions }) => [
      warning(!isPlaced && "NOT PLACED on these maps. Find it, or use Place."),
      actions(
        el("a", { className: "button primary", href: toRoute(mark.id) }, isPlaced ? "Go" : "Find it"),
        linkButton("Report", reportRoute(mark.id)),
        isOpen &&
          button(
            "Close it",
            () =>
              confirm("Close this incident, and release its vehicles?") && carryOut(core.ask("closeIncident", mark.id)),
          ),
      ),
      runs.length > 0 && el("h3", {}, "Assigned"),
      ...runs.map(runRow),
      ...(isOpen && hasFleet ? suggestionRows(mark, needs, tools, suggestions) : []),
    ]),
  ];
}

/** @param {Run} run */
function runRow({ id, vehicle, isOpen, totals }) {
  const said = words(totals.name, `${isOpen ? "Out" : "Released"}: ${totals.words}`);
  const link = el("a", { className: "words", href: markRoute(vehicle || id) }, said);
  return el("div", { className: "row" }, link, isOpen && button("Release", () => carryOut(core.ask("release", id))));
}

/** @param {Mark} incident @param {string} needs @param {string[]} tools @param {Suggestion[]} suggestions */
function suggestionRows(incident, needs, tools, suggestions) {
  const choices = distinct(["", needs, ...tools]).map((tool) => [tool, tool || "No special tool"]);
  const need = chooser("Needs", choices, needs, (tool) => {
    need.blur();
    carryOut([{ mark: incident.id, fields: { needs: tool } }]);
  });
  const rows = suggestions.map(({ vehicle, way, doubt }) => {
    const assign = button("Assign", () => carryOut(core.ask("assign", { vehicle: vehicle.id, incident: incident.id })));
    assign.name = vehicle.id;
    return el("div", { className: "row suggestion" }, marks.badge(vehicle), words(vehicle.title, way, doubt), assign);
  });
  const none = needs ? `No free vehicle carries ${needs}.` : "No vehicle is free.";
  return [el("h3", {}, "Nearest free vehicles"), labeled("Needs", need), ...(rows.length > 0 ? rows : [warning(none)])];
}

/** @param {Mark} mark */
export function vehicleParts(mark) {
  const state = () => core.ask("vehicle", mark.id);
  const text = el("input", {
    name: "message",
    placeholder: "Send it a message",
    ariaLabel: "Message",
    autocomplete: "off",
  });
  const send = () => {
    if (!text.value.trim()) return;
    carryOut(core.ask("message", { vehicle: mark.id, text: text.value.trim() }));
    showMark(marks.named(mark.id) || mark);
  };
  const onVehicle = { vehicle: core.ask("ownUnit", mark.id) || "" };
  const release = (/** @type {string[]} */ runs) => runs.forEach((id) => carryOut(core.ask("release", id)));
  return [
    live(state, ({ readiness, locationText, openRuns }) => [
      el(
        "div",
        { className: "row" },
        words(readiness, locationText),
        openRuns.length > 0 && button("Release", () => release(openRuns)),
      ),
    ]),
    form(send, "comment message", text, el("button", {}, "Send")),
    live(state, ({ messages }) =>
      messages
        .slice(0, 5)
        .map((message) =>
          el(
            "p",
            { className: "said" },
            message.text,
            el("small", { className: message.isAnswered ? "" : "danger" }, message.state),
          ),
        ),
    ),
    live(state, ({ equipment }) => [
      equipment.length > 0 && el("h3", {}, "Equipment"),
      ...equipment.map((piece) => markRow(piece, "")),
    ]),
    actions(button("Add equipment", () => new MarkForm(null, { kind: "equipment", fields: onVehicle }).show())),
  ];
}

/** Messages to that vehicle are offered on this device. */
export function ownVehicleChooser() {
  const { rows } = core.ask("list", {
    kind: "vehicle",
    text: "",
    filter: "all",
    order: "name",
    most: 1000,
    middle: null,
  });
  const choices = [["", "No vehicle"], ...rows.map(({ mark }) => [mark.id, mark.title])];
  const choose = (/** @type {string} */ id) => {
    preferences.remember("vehicle", id);
    offers.show();
  };
  return (
    rows.length > 0 && labeled("Rides in", chooser("Vehicle", choices, preferences.recall("vehicle") || "", choose))
  );
}

/** @param {string} kind */
export function showTotals(kind) {
  const by = kind === "vehicle" ? "vehicle" : "incident";
  const row = (/** @type {Totals} */ { name, runCount, words: figures, gaps }) =>
    el("div", { className: "row" }, words(`${name}: ${figures}`, runCount === 1 ? "1 run" : `${runCount} runs`, gaps));
  panel.show(
    "totals",
    [`Totals by ${by}`],
    actions(
      by === "vehicle" ? linkButton("By incident", "#/totals/incident") : linkButton("By vehicle", "#/totals/vehicle"),
      button("CSV", () => saveFile(`totals-by-${by}.csv`, core.ask("totalsAsCSV", by), "text/csv")),
    ),
    live(
      () => core.ask("totals", by),
      (all) => (all.length > 0 ? all.map(row) : [el("p", {}, "No vehicle has been assigned yet.")]),
    ),
  );
}
