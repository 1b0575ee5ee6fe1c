// Checklists, tests and reports that are filled in for a mark. The legend says what each asks.

import { core } from "../core.js";
import { actions, button, el, fill, form, labeled, toast, warning, words } from "../dom.js";
import { fieldControl } from "../field-control.js";
import { live, panel } from "../panel.js";
import { formRoute, markRoute, reportRoute, route } from "../routes.js";
import { carryOut } from "../saving.js";
import { go } from "../screens.js";

const RECORDS_LISTED = 5;

/**
 * A mark's forms, and what was filled in last.
 * @param {Mark} mark
 */
export function formParts({ id }) {
  const link = (/** @type {Form} */ { id: form, name, due }) =>
    el("a", { className: "button", href: formRoute(id, form) }, words(name, due));
  const withdraw = (/** @type {FormRecord} */ record) =>
    confirm(`Withdraw this record? ${record.heading}`) && carryOut([{ mark: id, withdraws: record.id }]);
  const row = (/** @type {FormRecord} */ record, /** @type {number} */ position) =>
    el(
      "div",
      { className: "row record" },
      words(record.heading, record.words, record.author),
      position === 0 && button("Withdraw", () => withdraw(record)),
    );
  return live(
    () => ({ forms: core.ask("forms", { mark: id }), records: core.ask("records", { mark: id }) }),
    ({ forms, records }) => [
      forms.length > 0 && el("div", { className: "jobs forms" }, ...forms.map(link)),
      ...records.slice(0, RECORDS_LISTED).map(row),
    ],
  );
}

/**
 * Neither is chosen at first: an item that nobody looked at has not passed.
 * @param {string} check
 */
function checkRow(check) {
  const [pass, fail] = ["pass", "fail"].map((value) => el("input", { type: "radio", name: `check.${check}`, value }));
  const row = el(
    "div",
    { className: "row check", ariaLabel: check },
    words(check),
    el("label", { className: "pass" }, pass, el("span", {}, "Pass")),
    el("label", { className: "fail" }, fail, el("span", {}, "Fail")),
  );
  row.setAttribute("role", "radiogroup");
  return { check, pass, fail, row };
}

/** @param {Mark} mark */
export function showForm(mark) {
  const asked = core.ask("forms", { mark: mark.id }).find(({ id }) => id === route.options.get("form"));
  if (!asked) return toast(`${mark.title} has no such form.`);
  const round = route.options.get("round");
  const checks = asked.checks.map(checkRow);
  const fields = core.ask("fields", asked.fields).map((field) => ({ ...field, control: fieldControl(field, "") }));
  const outcome = el("div", { ariaLive: "polite" });
  const filled = () =>
    core.ask("fill", {
      mark: mark.id,
      form: asked.id,
      answers: Object.fromEntries(fields.map(({ name, control }) => [name, control.value])),
      outcomes: Object.fromEntries(
        checks.filter(({ pass, fail }) => pass.checked || fail.checked).map(({ check, pass }) => [check, pass.checked]),
      ),
    });
  const preview = () => {
    const { result } = filled() || { result: "" };
    fill(outcome, result && el("p", { className: "result" }, result));
  };
  const save = () => {
    const { orders, refusal } = filled() || { orders: [], refusal: "That mark has been removed." };
    if (refusal) return fill(outcome, warning(refusal));
    carryOut(orders);
    panel.hide();
    go(round ? reportRoute(round) : markRoute(mark.id), true);
    toast(core.ask("account", { mark: mark.id, record: orders[0].record }));
  };
  const passRest = () => {
    for (const { pass, fail } of checks) if (!fail.checked) pass.click();
  };
  const sheet = form(
    save,
    "",
    ...checks.map(({ row }) => row),
    ...fields.map(({ label, control }) => labeled(label, control)),
    el(
      "div",
      { className: "foot" },
      outcome,
      actions(checks.length > 1 && button("Pass the rest", passRest), el("button", { className: "primary" }, "Save")),
    ),
  );
  sheet.oninput = preview;
  panel.show("editor", [`${asked.name}: ${mark.title}`], sheet);
}
