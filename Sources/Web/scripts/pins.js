// Marks on the map, and the banners for those that have no point on it.

import { call } from "./call.js";
import { core } from "./core.js";
import { byId, el, redraw, words } from "./dom.js";
import { survey } from "./jobs/survey.js";
import { mapView, toLatLng } from "./map-view.js";
import { markRow, markWords } from "./mark-panel.js";
import { isOn, marks } from "./marks.js";
import { markRoute, route } from "./routes.js";

/** In pixels: the square that takes a tap, and the step between marks that stand on one spot. */
export const PIN_SIDE = 48;
const PIN_STEP = 36;

export const pins = {
  /**
   * By all that they show, so that a move redraws only those that come or go.
   * @type {Map<string, L.Layer>}
   */
  shown: new Map(),

  clear() {
    for (const marker of this.shown.values()) marker.remove();
    this.shown.clear();
    byId("thinned").hidden = true;
  },

  show() {
    const inView = core.ask("pins", { stage: mapView.stage, view: mapView.view, hidden: marks.hiddenKinds });
    const house = call.drawing && call.drawing.house;
    const ofCall = call.pins;
    // The ring stands for the call's own incident, as long as that lies there.
    const isRinged = call.dispatched && !call.dispatched.alarm;
    const shownOtherwise = [isRinged && call.incident, ...ofCall.map(({ id }) => id)];
    const others = [...inView.pins, ...survey.pins].filter((pin) => !shownOtherwise.includes(pin.id));
    const all = [...ofCall, ...others];
    const offsets = core.ask("pinOffsets", {
      stage: mapView.stage,
      view: mapView.view,
      house: house && { x: house[0], y: house[1] },
      step: PIN_STEP / mapView.scale,
      pins: all.map(({ point: [x, y], isAtAddress }) => ({ x, y, isAtAddress })),
    });
    /** @type {Map<string, L.Layer>} */
    const wanted = new Map();
    for (const [i, pin] of all.entries()) {
      const isOfCall = i < ofCall.length;
      const key = JSON.stringify([pin, offsets[i], isOfCall]);
      wanted.set(key, this.shown.get(key) || this.marker(pin, offsets[i], isOfCall).addTo(mapView.map));
    }
    for (const [key, marker] of this.shown) if (!wanted.has(key)) marker.remove();
    this.shown = wanted;
    byId("thinned").hidden = !inView.isThinned || route.view === "home";
  },

  /**
   * One that stands above or below its spot points to it.
   * @param {Pin} pin
   * @param {PinOffset} offset
   * @param {boolean} isOfCall
   */
  marker(pin, { right, up }, isOfCall) {
    const link = el(
      "a",
      { className: `pin ${isOfCall ? "of-call" : ""}`, href: markRoute(pin.id), title: pin.title, draggable: false },
      marks.badge(pin, pin.number),
      pin.caption && el("small", {}, pin.caption),
      pin.facing && facingTip(pin.facing),
    );
    link.setAttribute(
      "aria-label",
      [pin.number, pin.title, pin.caption, pin.isCrossedOut && "not available"].filter(Boolean).join(", "),
    );
    link.style.opacity = String(pin.opacity);
    if (up !== 0 && right === 0) link.classList.add(up < 0 ? "hanging" : "standing");
    const iconAnchor = [PIN_SIDE / 2 - PIN_STEP * right, PIN_SIDE / 2 + PIN_STEP * up];
    const symbol = L.divIcon({ html: link, className: "", iconSize: [PIN_SIDE, PIN_SIDE], iconAnchor });
    const zIndexOffset = (isOfCall ? 10000 : 0) + (pin.isWarning ? 5000 : 0);
    return L.marker(toLatLng(pin.point), { icon: symbol, keyboard: false, zIndexOffset });
  },
};

/** @param {Point} step */
export function facingTip([across, down]) {
  const tip = el("i", { className: "facing" });
  tip.style.transform = `rotate(${Math.atan2(across, -down)}rad)`;
  return tip;
}

/** On Home the binder's alerts; elsewhere what concerns the whole sheet. The call's card has its own. */
export function showBanners() {
  const isHome = route.view === "home";
  const notices = isHome ? core.ask("generalNotices", null) : sheetNotices(mapView.page);
  const onCard = call.card ? call.card.notes.map(({ mark }) => mark.id) : [];
  const shown = notices.filter(({ id }) => !onCard.includes(id));
  const sheetOf = (/** @type {Mark} */ { spots }) => (isHome && spots.length > 0 ? spots[0].sheet : "");
  const crossings = isHome ? core.ask("crossings", null) : [];
  redraw(byId("banners"), [shown, isHome, crossings], () => [
    ...shown.map((mark) => markRow(mark, sheetOf(mark), markWords(mark, mark.text))),
    ...crossings.map(({ mark, heading, text }) =>
      el("a", { className: "row", href: markRoute(mark) }, words(heading, text)),
    ),
  ]);
}

/** @param {Page | undefined} page */
function sheetNotices(page) {
  if (!page) return [];
  const isOnWholePage = (/** @type {Mark} */ { spots }) => spots.some((spot) => isOn(page, spot) && spot.x === null);
  return [
    ...core
      .ask("notesOnSheet", page.sheet)
      .filter((mark) => marks.isShown(mark.kind) && isOnWholePage(mark) && (mark.kind !== "alert" || mark.isAvailable)),
    ...core.ask("unplaced", null).filter((mark) => mark.kind !== "hydrant" && mark.unplacedFrom === page.sheet),
  ];
}
