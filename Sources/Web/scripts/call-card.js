// The call's card: the address, then what can hurt, the next turn, and the hydrants. The core words all of it.

import { lookUp } from "./basics.js";
import { call } from "./call.js";
import { core } from "./core.js";
import { actions, age, button, byId, el, icon, iconButton, linkButton, redraw, toast, warning, words } from "./dom.js";
import { certaintyTag, directionsLink } from "./finder.js";
import { fireSpot } from "./fire-spot.js";
import { planRow, startPlanButton } from "./jobs/pre-plan.js";
import { library } from "./library.js";
import { markRow, markWords, serviceButton } from "./mark-panel.js";
import { marks } from "./marks.js";
import { position } from "./position.js";
import { printCall } from "./printing.js";
import { markRoute, opensCall, parseRoute, route, sheetRoute, toRoute } from "./routes.js";
import { carryOut } from "./saving.js";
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
  /** Dispatch's words are cut to a few lines until they are tapped. */
  isMessageWhole: false,

  reset() {
    this.isMessageWhole = false;
    this.isFolded = false;
    this.opened = null;
    byId("call-body").scrollTop = 0;
  },

  show() {
    const { record, hit, card, answer, drawing, dispatched, drive } = call;
    const alarm = dispatched && dispatched.alarm;
    byId("call").hidden = !record;
    document.body.classList.toggle("on-call", record !== null);
    document.body.classList.toggle("folded", record !== null && this.isFolded);
    document.body.classList.toggle("driving", drive !== null && position.isFollowed && !drive.hasArrived);
    byId("call").classList.toggle("off", Boolean(alarm));
    if (!record) return;
    const hasArrived = drive !== null && drive.hasArrived;
    const urgent = card ? card.notes.filter(({ isUrgent }) => isUrgent) : [];
    const leading = card ? card.notes.filter((note) => isLeading(note, hasArrived)) : [];
    const isAsFound = hit && answer && !record.spot;
    const doubts = [
      !hit && "These maps do not give this place now. Search for it again.",
      card && card.streetWarning,
      isAsFound && !(card && card.streetWarning) && (answer.message || (hit.doubt && `Possible only: ${hit.doubt}.`)),
      ...(dispatched ? dispatched.doubts : []),
      call.change,
      marks.problem,
    ].filter(Boolean);
    const crossStreets = card && card.crossStreets;
    const unit = dispatched ? dispatched.unit || (answer && answer.unit) : answer && answer.unit;
    redraw(byId("call-head"), [record.link, hit, crossStreets, urgent, doubts, unit, this.isFolded], () =>
      this.head(record, hit, { crossStreets, unit }, urgent, doubts),
    );
    redraw(byId("call-alarm"), [alarm, call.incident], () => (dispatched ? this.alarmRow(record, dispatched) : []));
    const told = dispatched || pastedMessage(record, answer);
    const ages = told && told.updates.map(({ time }) => age(time));
    redraw(byId("call-message"), [told, ages, this.isMessageWhole], () => (told ? this.messageRows(told) : []));
    redraw(byId("call-hazards"), [leading, hasArrived, doubts], () => [
      ...doubts.map(warning),
      ...leading.map((note) => noteRow(note, hasArrived)),
    ]);
    redraw(byId("call-turn"), drive, () => (drive ? turnRows(drive) : []));
    const chosen = drawing && drawing.chosen;
    const [water, others] = [core.ask("water", call.crew) || {}, core.ask("otherEngines", call.crew)];
    const mayTake = core.ask("takeHydrant", { ...call.crew, hydrant: null }).length > 0;
    redraw(byId("call-hydrants"), [card, chosen, this.opened, marks.saved !== null, water, others, mayTake], () => [
      ...(card && marks.saved ? this.hydrantRows(card, chosen, water, mayTake) : []),
      others.length > 0 && el("p", { className: "engines" }, `Also on this call: ${others.join(" · ")}`),
    ]);
    const way = drive && [drive.steps, drive.hazards];
    const reading = answer && answer.reading;
    redraw(byId("call-more"), [card, hit, way, hasArrived, call.incident, reading, library.hasIndex], () =>
      hit && card ? moreRows(hit, card, drive, reading) : [],
    );
  },

  /**
   * It is never folded away.
   * @param {CallRecord} record
   * @param {Dispatched} dispatched
   */
  alarmRow(record, { alarm, hasMoved }) {
    const { incident } = call;
    const act =
      hasMoved && incident ? button("Go", () => go(toRoute(incident))) : button("Clear", () => this.clear(record));
    return alarm ? [el("strong", {}, alarm), act] : [];
  },

  /** @param {Pick<Dispatched, "message" | "updates">} told */
  messageRows({ message, updates }) {
    const onclick = () => {
      this.isMessageWhole = !this.isMessageWhole;
      this.show();
    };
    const ariaExpanded = String(this.isMessageWhole);
    const rows = updates.map(({ time, words }) =>
      el("span", { className: "update" }, el("b", {}, words), " ", el("small", {}, age(time))),
    );
    const earlier = updates.length > 2 && el("small", { className: "earlier" }, `${updates.length - 2} earlier`);
    const first = el("span", {}, message);
    return [el("button", { type: "button", name: "message", ariaExpanded, onclick }, ...rows, earlier, first)];
  },

  /**
   * What stays while the rest is folded away, or is under the panel.
   * @param {CallRecord} record
   * @param {Hit | null} hit
   * @param {{crossStreets: string | null, unit: string | null}} details
   * @param {CallNote[]} urgent
   * @param {Child[]} doubts
   */
  head(record, hit, { crossStreets, unit }, urgent, doubts) {
    const title = record.spot && hit ? hit.title : record.title;
    const fold = iconButton("fold", this.isFolded ? "Show the card" : "Fold the card", () => {
      this.isFolded = !this.isFolded;
      this.show();
    });
    const alarms = [
      ...doubts,
      ...urgent.map(({ mark, whose, plan }) =>
        [whose, plan ? plan.hazards : mark.text || mark.title].filter(Boolean).join(": "),
      ),
    ];
    const gist = (alarms.length > 1 ? `${alarms.length} warnings: ` : "") + alarms.join(" · ");
    return [
      el(
        "h2",
        { className: title.length > 16 ? "long" : "" },
        el("a", { href: record.link, title: "Show the house" }, title),
      ),
      fold,
      iconButton("close", "Clear the call", () => this.clear(record)),
      unit && el("p", { className: "unit" }, `Unit ${unit}`),
      hit && el("p", { className: "where" }, !record.spot && certaintyTag(hit), `${hit.sheet}, ${hit.region}`),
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

  /**
   * @param {CallCard} card
   * @param {string | null} chosen
   * @param {Record<string, Water>} water
   * @param {boolean} mayTake
   */
  hydrantRows({ hydrantHeading, hydrants, hydrantWarnings }, chosen, water, mayTake) {
    const isOffered = hydrants.some(({ number }) => number !== null);
    return [
      hydrantHeading && (isOffered ? el("h3", {}, hydrantHeading) : warning(hydrantHeading)),
      ...hydrantWarnings.map(warning),
      ...hydrants.flatMap((hydrant) =>
        this.hydrantRow(hydrant, hydrant.mark.id === chosen, lookUp(water, hydrant.mark.id), mayTake),
      ),
    ];
  },

  /**
   * @param {CallHydrant} hydrant
   * @param {boolean} isChosen
   * @param {Water | undefined} water
   * @param {boolean} mayTake
   */
  hydrantRow({ mark, number, lay, lengths, straight }, isChosen, water, mayTake) {
    const isOpen = this.opened === mark.id;
    const choose = () => {
      this.opened = isOpen ? null : mark.id;
      if (number) call.layFrom(mark.id);
      this.show();
      const buttons = byId("call-hydrants").querySelector(".actions");
      if (buttons) buttons.scrollIntoView({ block: "nearest" });
    };
    const taken = water && [water.isOwn && "Yours", water.takers].filter(Boolean).join(" · ");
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
      water && water.whereabouts && el("span", { className: "whereabouts" }, water.whereabouts),
      taken && el("span", { className: "taken" }, taken),
    );
    const details = linkButton("Details", markRoute(mark.id));
    const isOwn = water && water.isOwn;
    const take = () => {
      this.opened = null;
      carryOut(core.ask("takeHydrant", { ...call.crew, hydrant: isOwn ? null : mark.id }));
    };
    const taking = mayTake && water && button(isOwn ? "Give it up" : "Use this one", take, isOwn ? "" : "primary");
    return [row, isOpen && actions(taking, serviceButton(mark), details)];
  },
};

/**
 * What was pasted into the search field, if it held more than its place.
 * @param {CallRecord} record
 * @param {Answer | null} answer
 */
function pastedMessage(record, answer) {
  const { view, name } = parseRoute(record.link);
  return view === "find" && answer && answer.reading ? { message: name, updates: [] } : null;
}

/**
 * It stands above the route and the water.
 * @param {CallNote} note
 * @param {boolean} hasArrived
 */
const isLeading = ({ isUrgent, isForEntry, plan }, hasArrived) =>
  isUrgent || plan !== null || (isForEntry && hasArrived);

/** @param {CallNote} note @param {boolean} hasArrived */
function noteRow(note, hasArrived) {
  if (note.plan) return planRow(note, note.plan, hasArrived);
  const { mark, whose, locationText, isUrgent, isForPaper } = note;
  const origin = [mark.text && mark.title !== mark.text && mark.title, whose].filter(Boolean).join(" · ");
  const row = markRow(mark, mark.unplacedFrom ? "" : locationText, markWords(mark, mark.text, origin));
  row.classList.toggle("urgent", isUrgent);
  row.classList.toggle("unprinted", !isForPaper);
  return row;
}

/** @param {Drive} drive */
function turnRows({ turn, next, distance, summary, ahead, warnings }) {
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
    distance && el("strong", {}, distance),
    words(next || "", summary),
  );
  return [next && row, ...ahead.map((text) => el("p", { className: "row urgent" }, text)), ...warnings.map(warning)];
}

/** @param {Hit} hit @param {CallCard} card @param {Drive | null} drive @param {string | null} reading */
function moreRows(hit, card, drive, reading) {
  const { incident } = call;
  const hasArrived = drive !== null && drive.hasArrived;
  const notes = card.notes.filter((note) => !isLeading(note, hasArrived) && note.mark.id !== incident);
  const steps = drive ? drive.steps : [];
  return [
    notes.length > 0 && el("h3", {}, "Notes"),
    ...notes.map((note) => noteRow(note, hasArrived)),
    actions(
      button("The fire is here", () => fireSpot.ask()),
      button("Print", printCall),
      incident && linkButton("Open the incident", markRoute(incident)),
      hit.mark !== incident && hit.mark && linkButton("Open the mark", markRoute(hit.mark, hit.sheet)),
      !incident && startPlanButton(hit),
      hit.plate && linkButton(`Open ${hit.plate}`, sheetRoute(hit.plate)),
    ),
    steps.length > 0 && el("h3", {}, "Route"),
    steps.length > 0 && el("ol", {}, ...steps.map((step) => el("li", {}, step))),
    ...(drive ? drive.hazards.map(warning) : []),
    drive && drive.remark && el("small", {}, drive.remark),
    !library.hasIndex && warning("Routes and hose lays need the binder on this device. Store it under Settings."),
    reading && el("p", {}, reading),
    hit.lon !== null && hit.lat !== null && actions(directionsLink(hit.lat, hit.lon)),
  ];
}
