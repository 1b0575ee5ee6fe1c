// A building's pre-plan: on the card of a call there, and as a mark.

import { core } from "../core.js";
import { button, el } from "../dom.js";
import { MarkForm } from "../mark-editor.js";
import { markRow } from "../mark-panel.js";

/**
 * The way in shows once the crew has arrived.
 * @param {CallNote} note
 * @param {PlanSummary} plan
 * @param {boolean} hasArrived
 */
export function planRow({ mark, whose, locationText }, { hazards, building, entry, isOwn }, hasArrived) {
  const said = el(
    "span",
    { className: "words" },
    el("b", {}, hazards || mark.title),
    hazards && el("small", {}, [mark.title, whose].filter(Boolean).join(" · ")),
    building.length > 0 && el("small", { className: "building" }, building.join(" · ")),
    ...entry.map((line) => el("small", { className: hasArrived ? "entry" : "entry later" }, line)),
  );
  const row = markRow(mark, isOwn || mark.unplacedFrom ? "" : locationText, said);
  row.classList.add("plan");
  row.classList.toggle("urgent", hazards !== null);
  return row;
}

/**
 * For a house that has none.
 * @param {Hit} hit
 */
export function startPlanButton(hit) {
  const found = core.ask("prePlanAt", hit);
  if (!found || found.existing) return null;
  return button("Start a pre-plan", () => new MarkForm(null, { ...found, kind: "pre-plan" }).show());
}
