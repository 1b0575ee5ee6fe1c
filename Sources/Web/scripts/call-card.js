// The call's card: the address, then what can hurt, the next turn, and the hydrants. The core words all of it.

import { lookUp } from "./basics.js";
import { call } from "./call.js";
import { core } from "./core.js";
import { actions, button, byId, el, icon, iconButton, linkButton, redraw, toast, warning, words } from "./dom.js";
import { certaintyTag, directionsLink } from "./finder.js";
import { library } from "./library.js";
import { markRow, markWords, serviceButton } from "./mark-panel.js";
import { marks } from "./marks.js";
import { markRoute, opensCall, route, sheetRoute } from "./routes.js";
import { closePanel, go } from "./screens.js";

/** In degrees from straight ahead. */
const TURN_ANGLES = {
  "bear-left": -45,
  left: -90,
  "sharp-left": -135,
  "bear-right": 45,
  right: 90,
  "sharp-right": 135,
  "u-turn": 180,
};

export const callCard = {
  isFolded: false,
  /**
   * The hydrant whose buttons show. None does at first, so that one stray tap changes nothing.
   * @type {string | null}
   */
  opened: null,

  reset() {
    this.isFolded = false;
    this.opened = null;
    byId("call-body").scrollTop = 0;
  },

  show() {
    const { record, hit, card, answer, drawing } = call;
    byId("call").hidden = !record;
    document.body.classList.toggle("on-call", record !== null);
    document.body.classList.toggle("folded", record !== null && this.isFolded);
    if (!record) return;
    const drive = core.ask("drive", null);
    const urgent = card ? card.notes.filter(({ isUrgent }) => isUrgent) : [];
    const doubts = [
      !hit && "These maps do not give this place now. Search for it again.",
      hit && answer && (answer.message || (hit.doubt && `Possible only: ${hit.doubt}.`)),
      call.change,
      marks.problem,
    ].filter(Boolean);
    const crossStreets = card && card.crossStreets;
    redraw(byId("call-head"), [record.link, hit, crossStreets, urgent, doubts, this.isFolded], () =>
      this.head(record, hit, crossStreets, urgent, doubts),
    );
    redraw(byId("call-hazards"), [urgent, doubts], () => [...doubts.map(warning), ...urgent.map(noteRow)]);
    redraw(byId("call-turn"), drive, () => (drive ? turnRows(drive) : []));
    const chosen = drawing && drawing.chosen;
    redraw(byId("call-hydrants"), [card, chosen, this.opened, marks.saved !== null], () =>
      card && marks.saved ? this.hydrantRows(card, chosen) : [],
    );
    redraw(byId("call-more"), [card, hit, drive && drive.steps, answer && answer.reading, library.hasIndex], () =>
      hit && card ? moreRows(hit, card, drive, answer && answer.reading) : [],
    );
  },

  /**
   * What stays while the rest is folded away, or is under the panel.
   * @param {CallRecord} record
   * @param {Hit | null} hit
   * @param {string | null} crossStreets
   * @param {CallNote[]} urgent
   * @param {Child[]} doubts
   */
  head(record, hit, crossStreets, urgent, doubts) {
    const fold = iconButton("fold", this.isFolded ? "Show the card" : "Fold the card", () => {
      this.isFolded = !this.isFolded;
      this.show();
    });
    const alarms = [
      ...doubts,
      ...urgent.map(({ mark, whose }) => [whose, mark.text || mark.title].filter(Boolean).join(": ")),
    ];
    const gist = (alarms.length > 1 ? `${alarms.length} warnings: ` : "") + alarms.join(" · ");
    return [
      el(
        "h2",
        { className: record.title.length > 16 ? "long" : "" },
        el("a", { href: record.link, title: "Show the house" }, record.title),
      ),
      fold,
      iconButton("close", "Clear the call", () => this.clear(record)),
      hit && el("p", { className: "where" }, certaintyTag(hit), `${hit.sheet}, ${hit.region}`),
      crossStreets && el("p", { className: "cross" }, crossStreets),
      gist && el("p", { className: "gist" }, gist),
    ];
  },

  /** @param {CallRecord} record */
  clear(record) {
    call.clear();
    if (opensCall(route)) closePanel();
    toast(
      "The call is cleared.",
      button("Undo", () => go(record.link)),
    );
  },

  /** @param {CallCard} card @param {string | null} chosen */
  hydrantRows({ hydrantHeading, hydrants, hydrantWarnings }, chosen) {
    const isOffered = hydrants.some(({ number }) => number !== null);
    return [
      hydrantHeading && (isOffered ? el("h3", {}, hydrantHeading) : warning(hydrantHeading)),
      ...hydrantWarnings.map(warning),
      ...hydrants.flatMap((hydrant) => this.hydrantRow(hydrant, hydrant.mark.id === chosen)),
    ];
  },

  /** @param {CallHydrant} hydrant @param {boolean} isChosen */
  hydrantRow({ mark, number, lay, lengths, straight }, isChosen) {
    const isOpen = this.opened === mark.id;
    const choose = () => {
      this.opened = isOpen ? null : mark.id;
      if (number) call.layFrom(mark.id);
      this.show();
      const buttons = byId("call-hydrants").querySelector(".actions");
      if (buttons) buttons.scrollIntoView({ block: "nearest" });
    };
    const className = `row hydrant ${isChosen ? "chosen" : ""} ${number ? "" : "passed"}`;
    const row = el(
      "button",
      { type: "button", className, name: mark.id, ariaExpanded: String(isOpen), onclick: choose },
      marks.badge(mark, number),
      markWords(mark),
      el(
        "span",
        { className: "measure" },
        el("strong", {}, lay || straight),
        lay && el("small", {}, lengths || `${straight} direct`),
      ),
    );
    const details = linkButton("Details", markRoute(mark.id));
    return [row, isOpen && actions(serviceButton(mark), details)];
  },
};

/** @param {CallNote} note */
function noteRow({ mark, whose, locationText, isUrgent }) {
  const origin = [mark.text && mark.title !== mark.text && mark.title, whose].filter(Boolean).join(" · ");
  const row = markRow(mark, mark.unplacedFrom ? "" : locationText, markWords(mark, mark.text, origin));
  row.classList.toggle("urgent", isUrgent);
  return row;
}

/** @param {Drive} drive */
function turnRows({ turn, next, summary, warnings }) {
  const symbol = icon(turn && turn !== "start" ? "arrow" : "route");
  symbol.style.transform = `rotate(${lookUp(TURN_ANGLES, turn || "") || 0}deg)`;
  const row = el(
    "button",
    {
      type: "button",
      className: "row turn",
      name: "turn",
      title: "Show the whole route",
      onclick: () => call.showWholeRoute(),
    },
    symbol,
    words(next || "", summary),
  );
  return [next && row, ...warnings.map(warning)];
}

/** @param {Hit} hit @param {CallCard} card @param {Drive | null} drive @param {string | null} reading */
function moreRows(hit, card, drive, reading) {
  const notes = card.notes.filter(({ isUrgent }) => !isUrgent);
  const steps = drive ? drive.steps : [];
  return [
    notes.length > 0 && el("h3", {}, "Notes"),
    ...notes.map(noteRow),
    actions(
      hit.mark && linkButton("Open the mark", markRoute(hit.mark, hit.sheet)),
      hit.plate && linkButton(`Open ${hit.plate}`, sheetRoute(hit.plate)),
    ),
    steps.length > 0 && el("h3", {}, "Route"),
    steps.length > 0 && el("ol", {}, ...steps.map((step) => el("li", {}, step))),
    drive && drive.remark && el("small", {}, drive.remark),
    !library.hasIndex && warning("Routes and hose lays need the binder on this device. Store it under Settings."),
    reading && el("p", {}, reading),
    hit.lon !== null && hit.lat !== null && actions(directionsLink(hit.lat, hit.lon)),
  ];
}
