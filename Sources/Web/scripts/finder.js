// The search field and its results.

import { centerOf, distance, pause } from "./basics.js";
import { call } from "./call.js";
import { core } from "./core.js";
import { actions, byId, el, linkButton, report, warning, words } from "./dom.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { marks } from "./marks.js";
import { panel } from "./panel.js";
import { position } from "./position.js";
import { findRoute, route, sheetRoute } from "./routes.js";
import { closePanel, go, showSheet } from "./screens.js";
import { isExport } from "./server.js";

/** @param {Hit} hit */
export const certaintyTag = (hit) => el("span", { className: `tag ${hit.certainty}` }, hit.certainty);

/** @param {Hit} hit @param {string} href */
function hitRow(hit, href) {
  return el("a", { className: "row", href }, words(hit.title, `${hit.sheet}, ${hit.region}`), certaintyTag(hit));
}

/**
 * Opens the device's own map app.
 * @param {number} lat
 * @param {number} lon
 */
export function directionsLink(lat, lon) {
  const place = `${lat.toFixed(6)},${lon.toFixed(6)}`;
  let href = `https://www.google.com/maps/dir/?api=1&destination=${place}`;
  if (/iPad|iPhone|Macintosh/.test(navigator.userAgent)) href = `https://maps.apple.com/?daddr=${place}`;
  else if (/Android/.test(navigator.userAgent)) href = `geo:${place}?q=${place}`;
  return el("a", { className: "button", href, target: "_blank", rel: "noreferrer" }, "Directions");
}

/** @param {string} text */
const wordCount = (text) => (text.match(/[\p{L}\p{N}]+/gu) || []).length;

/** @param {Answer} answer */
const placeOf = (answer) => answer.surePlace || core.ask("streetWithoutNumbers", answer);

/** More than any sheet has house numbers that begin alike. */
const MOST_ON_A_SHEET = 2000;

export const finder = {
  field: /** @type {HTMLInputElement} */ (byId("query")),
  /** Counts keystrokes, so that a slow answer cannot replace a later one. */
  turn: 0,

  start() {
    this.field.addEventListener("input", (event) => {
      // A pasted message is finished as it stands.
      if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") this.submit();
      else this.typed().catch(report);
    });
    this.field.addEventListener("focus", () => this.field.select());
    byId("search").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
  },

  submit() {
    this.turn++;
    this.field.blur();
    if (this.field.value.trim()) go(findRoute(this.field.value.trim()));
  },

  async typed() {
    const text = this.field.value.trim();
    const turn = ++this.turn;
    if (!text) return closePanel();
    const { page } = mapView;
    const isNumber = /^\d\S*$/.test(text);
    const isOnASheet = page && page.kind !== "overview";
    const here =
      isNumber && isOnASheet
        ? await library.search(text, { sheet: page.sheet, prefix: true, limit: MOST_ON_A_SHEET })
        : null;
    if (turn !== this.turn) return;
    const matches = here ? here.hits : [];
    mapView.highlight(matches);
    // While digits match on this sheet, the map is the answer and nothing should cover it.
    if (matches.length > 0) return panel.hide();
    const whole = isNumber ? null : await library.search(text);
    const answer = await library.search(text, { prefix: true, limit: 30 });
    if (turn !== this.turn) return;
    // Only a finished street name jumps: "12 Park" may be on its way to "12 Parkside".
    const meant = whole && whole.surePlace;
    const isOnlyReading = meant && answer.surePlace && answer.surePlace.title === meant.title;
    const isRetyped = route.view === "find" || route.view === "look";
    if (isOnlyReading && wordCount(text) >= wordCount(meant.title)) go(findRoute(text), isRetyped);
    else this.list(text, answer, true);
  },

  /**
   * @param {string} text
   * @param {Answer} answer
   * @param {boolean} isPrefix
   * @param {string | null} incident Whose text it is.
   */
  list(text, answer, isPrefix, incident = null) {
    const ofIncident = (/** @type {string} */ link) =>
      incident ? `${link}${link.includes("?") ? "&" : "?"}incident=${incident}` : link;
    const sheets = [library.sheetNamed(text)].flatMap((sheet) => sheet || []);
    const outcome = answer.hits.length + sheets.length > 0 ? "Choose one" : "Not found";
    panel.show(
      "results",
      [incident ? "The call is not placed" : outcome],
      incident && el("p", { className: "text" }, text),
      ...sheets.map(({ name }) => el("a", { className: "row", href: sheetRoute(name) }, el("b", {}, `Sheet ${name}`))),
      answer.reading && el("p", {}, answer.reading),
      sheets.length === 0 && warning(answer.message),
      ...answer.suggestions.map((street) => {
        const number = /^\d\S*\s/.exec(text);
        return el(
          "a",
          { className: "row", href: ofIncident(findRoute((number ? number[0] : "") + street)) },
          el("b", {}, `Did you mean ${street}?`),
        );
      }),
      answer.nearby.length > 0 && el("h3", {}, "Nearby"),
      ...answer.nearby.map((hit) => hitRow(hit, ofIncident(nearbyRoute(hit)))),
      answer.nearby.length > 0 && answer.hits.length > 0 && el("h3", {}, "Possible matches"),
      ...answer.hits.map((hit) => hitRow(hit, ofIncident(findRoute(text, hit, isPrefix)))),
      answer.unread.length > 0 && warning(`Not searched: ${answer.unread.join(", ")}.`),
    );
  },

  /**
   * What a link such as #/find/214 Cedar St means. There is a hit only if it is sure, or was chosen.
   * @param {Route} asked
   */
  async resolve({ view, name: text, options }) {
    if (view === "to") return this.resolveMark(text);
    const answer = await library.search(text, {
      prefix: options.has("prefix"),
      sheet: options.get("sheet"),
      limit: options.has("sheet") ? MOST_ON_A_SHEET : 50,
    });
    const at = (options.get("at") || "").split(",").map(Number);
    const hit = options.has("at") ? answer.hits.find(({ rect }) => distance(centerOf(rect), at) < 2) : placeOf(answer);
    return { answer, hit };
  },

  /** @param {string} id */
  async resolveMark(id) {
    // A link from dispatch may come before its incident does.
    if (!marks.named(id) && !isExport) await Promise.race([marks.update().catch(console.warn), pause(2)]);
    await library.loadIndex();
    const answer = core.ask("destination", id);
    if (!answer) throw new Error("That mark is not on this device.");
    return { answer, hit: placeOf(answer) };
  },

  /** @param {Route} asked */
  async open(asked) {
    const { view, name, options } = asked;
    const typed = view !== "to" ? name : "";
    if (this.field.value.trim() !== typed) this.field.value = typed;
    const { answer, hit } = await this.resolve(asked);
    if (route !== asked) return;
    const text = view !== "to" ? name : (marks.named(name) || { text: "" }).text;
    if (!hit) this.field.value = text;
    const isName = view !== "to" && !options.has("at") && answer.hits.every(({ kind }) => kind === "landmark");
    const named = isName && library.sheetNamed(text);
    if (named) return go(sheetRoute(named.name), true);
    const isLookup = view === "look" && call.isLive;
    if (hit && isLookup && !call.isAt(hit)) return this.showLookedUp(hit, answer);
    if (hit) {
      panel.hide();
      if (!isLookup) call.open(asCall(location.hash), hit, answer);
      return call.showOnMap();
    }
    // The last call's route must not pass for the way to this one.
    if (!isLookup) call.clear();
    if (!mapView.page) showSheet(library.binder.overview);
    this.list(text, answer, false, view === "to" && text ? name : null);
  },

  /**
   * The call stays as it is.
   * @param {Hit} hit
   * @param {Answer} answer
   */
  showLookedUp(hit, answer) {
    const page = library.page(hit.sheet, hit.page);
    panel.show(
      "lookup",
      [hit.title],
      el("p", { className: "where" }, certaintyTag(hit), `${hit.sheet}, ${hit.region}`),
      warning(answer.message),
      actions(
        call.record && linkButton("Back to the call", call.record.link),
        linkButton("Make this the call", asCall(location.hash)),
      ),
    );
    position.follow(false);
    if (page) mapView.showAround(page, () => mapView.focus(hit, centerOf(hit.rect)));
    mapView.highlight([hit], "ring");
  },
};

/** @param {string} link */
const asCall = (link) => link.replace(/^#\/look\//, "#/find/");

/**
 * A line of a document is no place, so it only opens its page.
 * @param {Hit} hit
 */
function nearbyRoute(hit) {
  if (hit.kind === "text") return sheetRoute(hit.sheet, hit.page);
  return findRoute(hit.title, hit.kind === "street" ? hit : null);
}
