// The control for one field, in a mark's form or any other. The legend says what the field holds.

import { distinct } from "./basics.js";
import { chooser, el } from "./dom.js";

const NUMERIC_INPUTS = ["pressure", "diameter", "flow"];

/** @param {FieldDefinition} field @param {string} value @returns {FieldControl} */
export function fieldControl({ name: field, label, input, choices, example: placeholder }, value) {
  const name = `field.${field}`;
  if (choices.length > 0) {
    const options = distinct(["", ...choices, value]).map((choice) => [choice, choice || "none"]);
    return Object.assign(chooser(label, options, value), { name });
  }
  // An input would drop the line breaks of a value that has them.
  if (input === "lines" || input === "contacts" || value.includes("\n"))
    return el("textarea", { name, value, placeholder, rows: Math.max(2, value.split("\n").length) });
  // A day gets a calendar, since 7/4 could be read two ways.
  const type = input === "date" && /^(\d{4}-\d\d-\d\d)?$/.test(value) ? "date" : "text";
  const inputMode = NUMERIC_INPUTS.includes(input) ? "decimal" : "text";
  return el("input", { type, name, value, placeholder, inputMode, autocomplete: "off" });
}
