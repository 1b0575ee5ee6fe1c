// Making a survey's legend, and correcting one of its entries.

import { wallClock } from "../basics.js";
import { core } from "../core.js";
import { actions, chooser, el, fill, form, labeled, toast } from "../dom.js";
import { badgeElement } from "../marks.js";
import { newID } from "../outbox.js";
import { panel } from "../panel.js";
import { carryOut, saveChange } from "../saving.js";
import { go } from "../screens.js";

export function showSurveyForm() {
  const name = el("input", { name: "name", required: true, autocomplete: "off" });
  const signs = core.ask("surveySigns", null);
  const { rows } = core.ask("list", {
    kind: "survey-legend",
    text: "",
    filter: "all",
    order: "newest",
    most: 100,
    middle: null,
  });
  const meanings = el("div");
  /** @type {Map<string, HTMLInputElement>} */
  const inputs = new Map();
  /** @param {SurveySymbol} symbol */
  const add = ({ sign, name: meaning, badge }) => {
    const input =
      inputs.get(sign) ||
      el("input", {
        name: `symbol ${sign}`,
        value: meaning,
        placeholder: "What it stands for",
        ariaLabel: `What ${sign} stands for`,
      });
    if (!inputs.has(sign)) meanings.append(el("div", { className: "row" }, badgeElement(badge), input));
    inputs.set(sign, input);
    return input;
  };
  const sets = core.ask("surveySets", null);
  const startFrom = (/** @type {string} */ id) => {
    const earlier = core.ask("survey", { id, stage: null, moment: null, round: null });
    const set = sets.find((other) => other.id === id);
    inputs.clear();
    fill(meanings);
    (set ? set.symbols : earlier ? earlier.legend : []).forEach(add);
  };
  const picture = el("input", { type: "file", accept: "image/*", name: "picture" });
  const save = () => {
    const legend = Array.from(inputs, ([sign, { value }]) => ({ sign, name: value }));
    const { orders, refusal } = core.ask("makeSurvey", { name: name.value, legend });
    if (refusal) return toast(refusal);
    const id = newID();
    saveChange({ ...orders[0], mark: id }, picture.files ? picture.files[0] : undefined, () => {
      panel.hide();
      go(`#/survey/${id}`, true);
    });
  };
  const starts = [
    ["", "No symbols"],
    ...sets.map((set) => [set.id, set.name]),
    ...rows.map(({ mark }) => [mark.id, mark.text]),
  ];
  const choices = signs.map((symbol) =>
    el(
      "button",
      { type: "button", ariaLabel: symbol.name || symbol.sign, onclick: () => add(symbol).focus() },
      badgeElement(symbol.badge),
    ),
  );
  panel.show(
    "editor",
    ["New survey"],
    form(
      save,
      "",
      labeled("Name", name),
      labeled("Start from", chooser("Start", starts, "", startFrom)),
      labeled("Own picture", picture),
      meanings,
      el("h3", {}, "Tap a symbol to add it"),
      el("div", { className: "signs" }, ...choices),
      actions(el("button", { className: "primary" }, "Start")),
    ),
  );
}

/** @param {Mark} mark */
export function observationParts(mark) {
  const corrected = mark.fields.find(({ name }) => name === "observed");
  const value = wallClock((corrected && Date.parse(corrected.value)) || mark.time);
  const time = el("input", { type: "datetime-local", name: "observed", step: "1", value });
  time.onchange = () => {
    if (!time.value) return;
    carryOut([{ mark: mark.id, fields: { observed: `${new Date(time.value).toISOString().slice(0, 19)}Z` } }]);
  };
  return [labeled("Seen at", time)];
}
