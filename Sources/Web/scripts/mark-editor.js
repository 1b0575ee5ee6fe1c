// The form that adds or changes a mark.

import { distinct, lookUp, squareAround } from "./basics.js";
import { core } from "./core.js";
import { actions, button, el, fill, form, labeled, toast } from "./dom.js";
import { mapView } from "./map-view.js";
import { showMark, spoken } from "./mark-panel.js";
import { badgeElement, marks } from "./marks.js";
import { newID } from "./outbox.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { markRoute } from "./routes.js";
import { saveChange } from "./saving.js";
import { closePanel, go } from "./screens.js";

const USUAL_STATUSES = ["", "in service", "out of service", "open", "closed", "resolved"];
const FIELD_EXAMPLES = {
  tools: "jaws, foam",
  fuel_use: "5 mpg, or 45 L/100 km",
  fuel_price: "3.80/gal, or 1.60/L",
  distance_cost: "2.50/mi, or 1.50/km",
};

/**
 * `until` gets a calendar, since 7/4 could be read two ways.
 * @param {string} name
 * @param {string} value
 */
function fieldInput(name, value) {
  const type = name === "until" && /^(\d{4}-\d\d-\d\d)?$/.test(value) ? "date" : "text";
  const placeholder = lookUp(FIELD_EXAMPLES, name) || "";
  return el("input", { type, name: `field.${name}`, value, placeholder, autocomplete: "off" });
}

export class MarkForm {
  /** @param {Mark | null} mark @param {Place | null} place Of a new mark. */
  constructor(mark, place) {
    this.mark = mark;
    this.place = place;
    this.id = mark ? mark.id : newID();
    this.kinds = core.ask("kinds", null);
    this.kind = mark ? mark.kind : "note";
    this.before = {
      text: mark ? mark.text : "",
      status: (mark && mark.status) || "",
      fields: new Map((mark ? mark.fields : []).map(({ name, value }) => [name, value])),
    };
    this.text = el("textarea", { name: "text", rows: 2, value: this.before.text });
    const statuses = distinct([...USUAL_STATUSES, this.before.status]);
    this.status = el(
      "select",
      { name: "status" },
      ...statuses.map((value) => el("option", { value }, value || "none")),
    );
    this.status.value = this.before.status;
    this.photo = el("input", { type: "file", accept: "image/*", name: "photo" });
    this.kindButtons = el("div", { className: "kinds" });
    this.fieldRows = el("div");
    /**
     * Kept when the kind changes, so that going back to it loses nothing typed.
     * @type {Map<string, HTMLInputElement>}
     */
    this.inputs = new Map();
  }

  show() {
    this.choose(this.kind);
    const fields = form(
      () => this.save(),
      "",
      this.kindButtons,
      labeled("Text", this.text),
      this.fieldRows,
      labeled("Status", this.status),
      labeled("Photo", this.photo),
      actions(
        el("button", { className: "primary" }, "Save"),
        this.mark && button("Remove", () => this.remove(), "danger"),
      ),
    );
    panel.show("editor", [this.mark ? `Edit ${this.mark.title}` : "New mark"], fields);
  }

  /** The chosen kind's, and any others that the mark has. */
  get fieldNames() {
    const kind = this.kinds.find(({ id }) => id === this.kind);
    return distinct([...(kind ? kind.fields : []), ...this.before.fields.keys()]);
  }

  /** @param {string} name */
  input(name) {
    const input = this.inputs.get(name) || fieldInput(name, this.before.fields.get(name) || "");
    this.inputs.set(name, input);
    return input;
  }

  /** @param {string} chosen */
  choose(chosen) {
    this.kind = chosen;
    this.text.placeholder = chosen === "address" ? "214 Cedar St" : "";
    const choices = this.mark
      ? []
      : this.kinds.filter(({ id, isInLegend, isRecord }) => isInLegend && !isRecord && id !== "observation");
    const buttons = choices.map(({ id, name, badge }) =>
      el(
        "button",
        { type: "button", name: id, ariaPressed: String(id === chosen), onclick: () => this.choose(id) },
        badgeElement(badge),
        name,
      ),
    );
    fill(this.kindButtons, ...buttons);
    fill(this.fieldRows, ...this.fieldNames.map((name) => labeled(spoken(name), this.input(name))));
  }

  /** Only what changed is sent, so that two people can change different things at once. */
  save() {
    const file = this.photo.files ? this.photo.files[0] : undefined;
    const isEmptyNote = this.kind === "note" && !this.text.value.trim() && !file;
    if (!this.mark && isEmptyNote) return toast("A note needs words or a photo.");
    if (this.kind === "address" && !core.ask("isAddress", this.text.value)) {
      return toast("Write the house's number and street, such as 214 Cedar St, without a unit.");
    }
    const changed = this.fieldNames.filter((name) => this.input(name).value !== (this.before.fields.get(name) || ""));
    const setsStatus = this.status.value !== this.before.status || Boolean(this.mark && this.mark.statusDoubt);
    const values = {
      mark: this.id,
      // What has arrived since the form opened was not seen.
      ...(this.mark && { follows: this.mark.heads }),
      fields: Object.fromEntries(changed.map((name) => [name, this.input(name).value])),
      ...(this.place && { kind: this.kind, place: this.place }),
      ...(this.text.value !== this.before.text && { text: this.text.value }),
      ...(setsStatus && { status: this.status.value, seen: this.mark ? this.mark.statusIDs : [] }),
    };
    preferences.set(`hide.${this.kind}`, "");
    saveChange(values, file, () => {
      panel.hide();
      go(markRoute(this.id, mapView.page ? mapView.page.sheet : ""));
    });
  }

  remove() {
    if (!confirm("Remove this mark? It stays in the history.")) return;
    saveChange({ mark: this.id, removed: true, follows: this.mark ? this.mark.heads : [] }, undefined, () => {
      panel.hide();
      closePanel();
    });
  }
}

export const markEditor = {
  /**
   * The mark that the next press will move.
   * @type {Mark | null}
   */
  moving: null,

  /** @param {Mark} mark */
  move(mark) {
    this.moving = mark;
    panel.hide();
    toast("Press and hold its new place.");
  },

  /** @param {Point} point */
  pressedAt(point) {
    const spot = mapView.spotAt(point);
    const place = spot && core.ask("placeAt", spot);
    if (!spot || !place || panel.kind === "editor") return;
    const { moving } = this;
    this.moving = null;
    if (moving)
      return saveChange({ mark: moving.id, place }, undefined, () => showMark(marks.named(moving.id) || moving));
    mapView.highlight([{ ...place, rect: squareAround([spot.x, spot.y], 2) }], "ring");
    new MarkForm(null, place).show();
  },

  /** Whether something has been typed that closing the panel would lose. */
  get hasDraft() {
    return panel.kind === "editor" && panel.isTouched;
  },
};
