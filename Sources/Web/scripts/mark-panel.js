// Reading a mark.

import { lookUp } from "./basics.js";
import { core } from "./core.js";
import { actions, age, button, el, form, icon, linkButton, toast, warning, words } from "./dom.js";
import { directionsLink } from "./finder.js";
import { wayArrow } from "./jobs/compass.js";
import { incidentParts, vehicleParts } from "./jobs/fleet.js";
import { formParts } from "./jobs/forms.js";
import { levelParts } from "./jobs/level-graph.js";
import { observationParts } from "./jobs/survey-form.js";
import { markEditor, MarkForm } from "./mark-editor.js";
import { marks } from "./marks.js";
import { live, panel } from "./panel.js";
import { photoButton } from "./picture-view.js";
import { markRoute, reportRoute, toRoute } from "./routes.js";
import { carryOut, saveChange } from "./saving.js";

/** @param {string} field */
export const spoken = (field) => field.replace(/_/g, " ");

/** @param {Mark} mark @param {string} heading In place of the mark's title. @param {string} origin */
export function markWords(mark, heading = "", origin = "") {
  const readings = mark.fields.flatMap(({ name, shown, reading }) =>
    reading
      ? [`${mark.kind === "hydrant" ? "" : `${spoken(name)} `}${[shown, ...readingWords(reading)].join(", ")}`]
      : [],
  );
  const isTelling = !mark.isAvailable || (mark.kind !== "hydrant" && mark.status !== null);
  const status = isTelling && (mark.status || "expired").toUpperCase();
  const stray = mark.unplacedFrom && `UNPLACED, was on ${mark.unplacedFrom}`;
  const doubts = [mark.statusDoubt, mark.conflict];
  const details = [stray, status, ...doubts, ...readings, !heading && mark.text].filter(Boolean).join(" · ");
  return el(
    "span",
    { className: "words" },
    el("b", {}, heading || mark.title),
    details &&
      el("small", { className: mark.kind === "hydrant" && (status || mark.statusDoubt) ? "danger" : "" }, details),
    origin && el("small", {}, origin),
  );
}

/** @param {Reading} reading */
const readingWords = ({ band, trend, measured, doubt }) =>
  [band, measured && trend, measured && age(measured), doubt].filter(Boolean);

/** @param {Mark} mark @param {string} aside */
export function markRow(mark, aside, said = markWords(mark)) {
  return el(
    "a",
    { className: `row ${mark.kind === "alert" ? "alert" : ""}`, href: markRoute(mark.id) },
    marks.badge(mark),
    said,
    el("strong", {}, aside),
  );
}

/**
 * Takes a hydrant out of service or puts it back, and offers to undo that.
 * @param {Mark} mark
 */
export function serviceButton(mark) {
  const status = mark.isAvailable ? "out of service" : "in service";
  /** @param {string} wanted @param {string[]} seen @param {() => void} then */
  const set = (wanted, seen, then) => saveChange({ mark: mark.id, status: wanted, seen }, undefined, then);
  const change = () =>
    set(status, mark.statusIDs, () => {
      // Only its own claim is taken back, so that what another crew says meanwhile still counts.
      const { statusIDs } = marks.named(mark.id) || mark;
      const undo = () => set(mark.status || "", statusIDs, () => toast(`${mark.title} is as it was.`));
      toast(`${mark.title} is ${status}.`, button("Undo", undo));
    });
  const label = mark.isAvailable ? "Take out of service" : "Put back in service";
  return button(label, change, mark.isAvailable ? "danger" : "");
}

/** @param {Mark} mark */
function markFacts(mark) {
  const facts = mark.fields.map(({ name, label, shown, reading }) => {
    if (name === "until" && mark.expiry) return ["until", new Date(mark.expiry).toLocaleString()];
    const remarks = reading ? readingWords(reading).join(", ") : "";
    return [label, remarks ? `${shown} (${remarks})` : shown];
  });
  if (mark.heading !== null) facts.push(["facing", `${Math.round(mark.heading)}°`]);
  const isLong = (/** @type {string[]} */ [, value]) => value.length > 60;
  return [
    el(
      "dl",
      {},
      ...facts.filter((fact) => !isLong(fact)).flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
    ),
    ...facts.filter(isLong).flatMap(([name, value]) => [el("h3", {}, name), el("p", { className: "prose" }, value)]),
  ];
}

/** @param {string | null} name */
const photoElement = (name) => photoButton(marks.photoURL(name));

/** @param {PhoneNumber} number */
export const phoneRow = ({ name, written, dialed }) =>
  el("a", { className: "row", href: `tel:${dialed}` }, words(name || "Call"), el("strong", {}, written));

/** @param {Mark} mark */
const markSummary = (mark) => [
  mark.status && el("p", { className: mark.isAvailable ? "" : "warning" }, mark.status.toUpperCase()),
  warning(mark.statusDoubt && `${mark.statusDoubt}. Set the status to settle it.`),
  warning(mark.conflict && `${mark.conflict}. Edit it, or keep what shows.`),
  mark.settlement && actions(button("Keep what shows", () => mark.settlement && carryOut([mark.settlement]))),
  warning(mark.unplacedFrom && `UNPLACED: it was put on an earlier ${mark.unplacedFrom}, not on these maps.`),
  ["hydrant", "equipment"].includes(mark.kind) && actions(serviceButton(mark)),
  mark.text && el("p", { className: "text" }, mark.text),
  photoElement(mark.photo),
  ...markFacts(mark),
  ...core.ask("contacts", { mark: mark.id }).map(phoneRow),
];

/** @param {Mark} mark */
const markActions = (mark) => [
  el(
    "small",
    {},
    mark.isWaiting
      ? "Changed on this device, and not yet in the binder"
      : `By ${mark.author}; changed ${age(mark.updated)}`,
  ),
  actions(
    button("Edit", () => new MarkForm(mark).show()),
    button(mark.spots.length > 0 ? "Move" : "Place", () => markEditor.move(mark)),
    mark.kind !== "incident" && mark.spots.some(({ x }) => x !== null) && linkButton("Route", toRoute(mark.id)),
    mark.lon !== null && mark.lat !== null && directionsLink(mark.lat, mark.lon),
    mark.kind !== "incident" && linkButton("Print", reportRoute(mark.id)),
  ),
];

/** @param {Mark} mark */
function commentForm(mark) {
  const comment = el("input", {
    placeholder: "Add a comment",
    ariaLabel: "Comment",
    name: "comment",
    autocomplete: "off",
  });
  const photo = el("input", {
    type: "file",
    accept: "image/*",
    name: "comment-photo",
    ariaLabel: "Photo for the comment",
  });
  const post = () => {
    const [text, file] = [comment.value.trim(), photo.files ? photo.files[0] : undefined];
    if (text || file) saveChange({ mark: mark.id, comment: text }, file, () => showMark(marks.named(mark.id) || mark));
  };
  const attach = el("label", { className: "button attach" }, icon("camera"), photo);
  photo.onchange = () => {
    attach.classList.toggle("chosen", photo.value !== "");
    comment.placeholder = photo.value ? "Photo attached" : "Add a comment";
  };
  return form(post, "comment", comment, attach, el("button", {}, "Send"));
}

/**
 * What the panel of a mark adds for its job.
 * @type {Record<string, (mark: Mark) => Child[]>}
 */
const jobParts = {
  incident: (mark) => incidentParts(mark),
  vehicle: (mark) => vehicleParts(mark),
  "water-source": (mark) => levelParts(mark),
  observation: (mark) => observationParts(mark),
};

/** @param {Mark} mark */
export function showMark(mark) {
  const current = () => marks.named(mark.id);
  const job = lookUp(jobParts, mark.kind);
  panel.show(
    "mark",
    [marks.badge(mark), mark.title],
    live(current, markSummary),
    mark.lon !== null && wayArrow(mark),
    ...(job ? job(mark) : []),
    formParts(mark),
    live(current, markActions),
    commentForm(mark),
    live(current, ({ comments }) =>
      comments.map(({ text, photo, author, time }) =>
        el("p", { className: "said" }, text, photoElement(photo), el("small", {}, `${author}, ${age(time)}`)),
      ),
    ),
  );
}
