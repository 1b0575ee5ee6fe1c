// The search field, its results, and the card for the house that was found.

/** @param {Hit} hit */
const hitTitle = (hit) => (hit.kind === "address" ? [hit.text, hit.street].filter(Boolean).join(" ") : hit.text);

/** @param {Hit} hit */
const certaintyTag = (hit) => el("span", { className: `tag ${hit.certainty}` }, hit.certainty);

/** @param {Hit} hit @param {string} href */
function hitRow(hit, href) {
  const words = el(
    "span",
    { className: "words" },
    el("b", {}, hitTitle(hit)),
    el("small", {}, `${hit.sheet}, ${hit.region}`),
  );
  return el("a", { className: "row", href }, words, certaintyTag(hit));
}

/**
 * Opens the device's own map app.
 * @param {number} lat
 * @param {number} lon
 */
function directionsLink(lat, lon) {
  const place = `${lat.toFixed(6)},${lon.toFixed(6)}`;
  let href = `https://www.google.com/maps/dir/?api=1&destination=${place}`;
  if (/iPad|iPhone|Macintosh/.test(navigator.userAgent)) href = `https://maps.apple.com/?daddr=${place}`;
  else if (/Android/.test(navigator.userAgent)) href = `geo:${place}?q=${place}`;
  return el("a", { className: "button", href, target: "_blank", rel: "noreferrer" }, "Directions");
}

/**
 * Whether an answer names one house, crossing or spot, and is sure of it.
 * @param {Answer} answer
 */
function isOnePlace({ hits, message }) {
  const [first] = hits;
  if (!first || message || first.kind === "street" || first.certainty === "possible") return false;
  return hits.every((hit) => {
    if (hit.certainty !== first.certainty || hit === first) return true;
    if (hit.lon === null || hit.lat === null || first.lon === null || first.lat === null)
      return hit.sheet === first.plate;
    return Math.hypot(...groundOffset({ lon: first.lon, lat: first.lat }, { lon: hit.lon, lat: hit.lat })) <= 60;
  });
}

const finder = {
  field: /** @type {HTMLInputElement} */ (byId("query")),
  /** Counts keystrokes, so that a slow answer cannot replace a later one. */
  turn: 0,
  /** @type {Hit | null} */
  shown: null,

  start() {
    this.field.addEventListener("input", () => this.typed().catch(report));
    this.field.addEventListener("focus", () => this.field.select());
    byId("search").addEventListener("submit", (event) => {
      event.preventDefault();
      this.field.blur();
      if (this.field.value.trim()) go(findRoute(this.field.value.trim()));
    });
  },

  async typed() {
    const text = this.field.value.trim();
    const turn = ++this.turn;
    if (!text) return closePanel();
    const { page } = sheetView;
    const isNumber = /^\d\S*$/.test(text);
    const here =
      isNumber && page && page.kind !== "overview"
        ? await library.search(text, { sheet: page.sheet, prefix: true, limit: 2000 })
        : null;
    if (turn !== this.turn) return;
    const matches = here ? here.hits : [];
    sheetView.highlight(matches);
    // While digits match on this sheet, the map is the answer and nothing should cover it.
    if (matches.length > 0) return panel.hide();
    const whole = isNumber ? null : await library.search(text);
    const answer = await library.search(text, { prefix: true, limit: 30 });
    if (turn !== this.turn) return;
    // Only a finished street name jumps: "12 Park" may be on its way to "12 Parkside".
    const isFinished =
      whole && isOnePlace(whole) && isOnePlace(answer) && hitTitle(answer.hits[0]) === hitTitle(whole.hits[0]);
    const names = isFinished ? wordsOf(hitTitle(whole.hits[0])).length : Infinity;
    if (wordsOf(text).length >= names) go(findRoute(text), route.view === "find");
    else this.list(text, answer, true);
  },

  /** @param {string} text @param {Answer} answer @param {boolean} isPrefix */
  list(text, answer, isPrefix) {
    const sheets = [sheetNamed(text)].flatMap((sheet) => sheet || []);
    panel.show(
      "results",
      [answer.hits.length + sheets.length > 0 ? "Choose one" : "Not found"],
      ...sheets.map(({ name }) => el("a", { className: "row", href: sheetRoute(name) }, el("b", {}, `Sheet ${name}`))),
      sheets.length === 0 && answer.message && el("p", { className: "warning" }, answer.message),
      ...answer.suggestions.map((street) => {
        const number = /^\d\S*\s/.exec(text);
        return el(
          "a",
          { className: "row", href: findRoute((number ? number[0] : "") + street) },
          el("b", {}, `Did you mean ${street}?`),
        );
      }),
      answer.nearby.length > 0 && el("h3", {}, "Nearest numbers on that street"),
      ...answer.nearby.map((hit) => hitRow(hit, findRoute(hitTitle(hit)))),
      answer.nearby.length > 0 && answer.hits.length > 0 && el("h3", {}, "The same number elsewhere"),
      ...answer.hits.map((hit) => hitRow(hit, findRoute(text, hit, isPrefix))),
      answer.unread.length > 0 && el("p", { className: "warning" }, `Not searched: ${answer.unread.join(", ")}.`),
    );
  },

  /**
   * The view behind a link such as #/find/214 Cedar St.
   * @param {Route} asked
   */
  async open(asked) {
    const { name: text, options } = asked;
    if (this.field.value.trim() !== text) this.field.value = text;
    const answer = await library.search(text, {
      prefix: options.has("prefix"),
      sheet: options.get("sheet"),
      limit: options.has("sheet") ? 2000 : 50,
    });
    if (route !== asked) return;
    const at = (options.get("at") || "").split(",").map(Number);
    const hit = options.has("at")
      ? answer.hits.find(({ rect }) => distance(centerOf(rect), at) < 2)
      : isOnePlace(answer) && answer.hits[0];
    const named = answer.hits.length === 0 && sheetNamed(text);
    if (named) return go(sheetRoute(named.name), true);
    if (!hit) {
      if (!sheetView.page) showSheet(library.binder.overview);
      return this.list(text, answer, false);
    }
    showSheet(hit.sheet, hit.page);
    const points = this.card(hit, answer.message).flatMap(({ mark }) =>
      mark.spots.filter((spot) => spot.sheet === hit.sheet && spot.page === hit.page),
    );
    sheetView.highlight([hit], "target");
    sheetView.focus(
      centerOf(hit.rect),
      points.slice(0, 2).map(({ x, y }) => [x || 0, y || 0]),
    );
  },

  /**
   * Returns the hydrants that it lists.
   * @param {Hit} hit
   * @param {string | null} message
   */
  card(hit, message) {
    const around = hit.kind === "street" ? [] : marks.around(hit);
    const hydrants = around.filter(({ mark }) => mark.kind === "hydrant");
    const working = hydrants.filter(({ mark }) => marks.isAvailable(mark)).slice(0, 3);
    const reach = working.length === 3 ? working[2].meters : Infinity;
    const dead = hydrants.filter(({ mark, meters }) => !marks.isAvailable(mark) && meters < reach).slice(0, 3);
    const isNote = (/** @type {Mark} */ mark) => !["hydrant", "vehicle"].includes(mark.kind) && marks.isAvailable(mark);
    const notes = around.filter(({ mark, meters }) => meters < 60 && isNote(mark));
    const measured = new Set(around.map(({ mark }) => mark));
    const onPlate = Array.from(marks.all.values()).filter(
      (mark) => mark.spots.some(({ sheet }) => sheet === hit.plate) && !measured.has(mark) && isNote(mark),
    );
    const strays = marks.unplaced.filter(
      (mark) =>
        mark.is_stray_warning || (mark.kind !== "hydrant" && [hit.sheet, hit.plate].includes(mark.unplaced_from || "")),
    );
    const strayHydrants = marks.unplaced.filter(({ kind }) => kind === "hydrant").length;
    const row = (/** @type {typeof around[0]} */ { mark, meters, bearing }) =>
      markRow(mark, meters < 8 ? "here" : describeWay(meters, bearing));
    panel.show(
      "hit",
      [hitTitle(hit)],
      el("p", { className: "where" }, certaintyTag(hit), `${hit.sheet}, ${hit.region}`),
      hit.certainty === "possible" &&
        el("p", { className: "warning" }, message || "Only the number is known to match. Check the street."),
      el(
        "div",
        { className: "actions" },
        hit.plate && el("a", { className: "button", href: sheetRoute(hit.plate) }, `Open ${hit.plate}`),
        hit.lon !== null && hit.lat !== null && directionsLink(hit.lat, hit.lon),
      ),
      ...notes.slice(0, 8).map(row),
      ...onPlate.map((mark) => markRow(mark, hit.plate || "")),
      ...strays.map((mark) => markRow(mark, "")),
      hit.kind !== "street" &&
        el(
          "h3",
          {},
          working.length > 0 ? "Nearest hydrants, in a straight line" : "No working hydrant is known nearby",
        ),
      ...[...working, ...dead].sort((a, b) => a.meters - b.meters).map(row),
      strayHydrants > 0 &&
        el("p", { className: "warning" }, `Unplaced hydrants: ${strayHydrants}. One may be nearer; see Marks.`),
    );
    return working;
  },
};
