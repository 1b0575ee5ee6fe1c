// The form that adds or changes a mark.

import { distinct, lookUp, squareAround } from "./basics.js";
import { core } from "./core.js";
import { actions, button, el, fill, form, labeled, toast } from "./dom.js";
import { fieldControl } from "./field-control.js";
import { mapView } from "./map-view.js";
import { showMark } from "./mark-panel.js";
import { badgeElement, marks } from "./marks.js";
import { newID } from "./outbox.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { markRoute } from "./routes.js";
import { saveChange } from "./saving.js";
import { closePanel, go } from "./screens.js";

const USUAL_STATUSES = ["", "in service", "out of service", "open", "closed", "resolved"];

export class MarkForm {
  /** @param {Mark | null} mark @param {NewMark} start What a new one has already. */
  constructor(mark, start = {}) {
    this.mark = mark;
    this.start = start;
    this.id = mark ? mark.id : start.id || newID();
    this.kinds = core.ask("kinds", null);
    this.kind = mark ? mark.kind : start.kind || "note";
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
     * @type {Map<string, FieldControl>}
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
    const fixed = this.kinds.find(({ id }) => id === this.start.kind);
    const title = this.mark ? `Edit ${this.mark.title}` : `New ${fixed ? fixed.name.toLowerCase() : "mark"}`;
    panel.show("editor", [title], fields);
  }

  /** The chosen kind's, and any others that the mark has. */
  get fields() {
    const kind = this.kinds.find(({ id }) => id === this.kind);
    return core.ask("fields", distinct([...(kind ? kind.fields : []), ...this.before.fields.keys()]));
  }

  /** @param {FieldDefinition} field */
  input(field) {
    const given = this.before.fields.get(field.name) || lookUp(this.start.fields || {}, field.name);
    const input = this.inputs.get(field.name) || fieldControl(field, given || "");
    this.inputs.set(field.name, input);
    return input;
  }

  /** @param {string} chosen */
  choose(chosen) {
    this.kind = chosen;
    this.text.placeholder = chosen === "address" ? "214 Cedar St" : "";
    const isOpen = !this.mark && !this.start.kind;
    const choices = this.kinds.filter(
      ({ id, isInLegend, isRecord }) => isOpen && isInLegend && !isRecord && id !== "observation",
    );
    const buttons = choices.map(({ id, name, badge }) =>
      el(
        "button",
        { type: "button", name: id, ariaPressed: String(id === chosen), onclick: () => this.choose(id) },
        badgeElement(badge),
        name,
      ),
    );
    fill(this.kindButtons, ...buttons);
    fill(this.fieldRows, ...this.fields.map((field) => labeled(field.label, this.input(field))));
  }

  /** Only what changed is sent, so that two people can change different things at once. */
  save() {
    const file = this.photo.files ? this.photo.files[0] : undefined;
    const isEmptyNote = this.kind === "note" && !this.text.value.trim() && !file;
    if (!this.mark && isEmptyNote) return toast("A note needs words or a photo.");
    if (this.kind === "address" && !core.ask("isAddress", this.text.value)) {
      return toast("Write the house's number and street, such as 214 Cedar St, without a unit.");
    }
    const typed = this.fields.map((field) => [field.name, this.input(field).value]);
    const fields = Object.fromEntries(typed.filter(([name, value]) => value !== (this.before.fields.get(name) || "")));
    const objection = core.ask("fieldObjection", { kind: this.kind, fields });
    if (objection) return toast(objection);
    const setsStatus = this.status.value !== this.before.status || Boolean(this.mark && this.mark.statusDoubt);
    const values = {
      mark: this.id,
      // What has arrived since the form opened was not seen.
      ...(this.mark && { follows: this.mark.heads }),
      fields,
      ...(!this.mark && { kind: this.kind, place: this.start.place }),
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
    new MarkForm(null, { place }).show();
  },

  /** Whether something has been typed that closing the panel would lose. */
  get hasDraft() {
    return panel.kind === "editor" && panel.isTouched;
  },
};
