// The map: one page at a time, with its links, marks and highlights.

/** @param {number[]} point */
const toLatLng = (point) => L.latLng(-point[1], point[0]);
/** @param {number[]} rect */
const toBounds = (rect) => L.latLngBounds(toLatLng(rect), toLatLng(rect.slice(2)));

/** In points: how far a house number reaches from its middle. */
const NUMBER_REACH = 8;
const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

const sheetView = {
  map: L.map("map", {
    crs: L.CRS.Simple,
    zoomSnap: 0,
    zoomControl: false,
    attributionControl: false,
    keyboard: false,
    tap: false,
    minZoom: -10,
    maxBoundsViscosity: 1,
    fadeAnimation: false,
  }),
  /** @type {Page | undefined} */
  page: undefined,
  layers: {
    picture: L.layerGroup(),
    links: L.layerGroup(),
    highlights: L.layerGroup(),
    marks: L.layerGroup(),
    position: L.layerGroup(),
  },
  /**
   * Decoded pictures of this sheet and those around it, by URL.
   * @type {Map<string, HTMLImageElement>}
   */
  pictures: new Map(),

  start() {
    this.map.createPane("sheet");
    for (const layer of Object.values(this.layers)) layer.addTo(this.map);
    this.map.on("zoomend", () => this.zoomChanged());
    this.map.on("resize", () => this.fit(document.body.classList.contains("whole")));
    // A banner that comes or goes resizes the map without resizing the window.
    new ResizeObserver(() => this.map.invalidateSize({ animate: false })).observe(byId("map"));
  },

  /** @param {Page | undefined} page @param {string} problem Why there is no page. */
  show(page, problem = "") {
    if (page && page === this.page) return;
    this.page = page;
    for (const layer of Object.values(this.layers)) layer.clearLayers();
    this.showNeighbors();
    const damage = page && page.problem && `${page.sheet} cannot be drawn whole: ${page.problem}.`;
    this.notice(page ? damage || "" : problem);
    if (!page) return;
    this.fit(true);
    if (!page.problem) this.showPicture(page);
    for (const { rect, target, target_page: number } of page.links) {
      const isPlate = (library.sheets.get(target) || { kind: "" }).kind === "plate";
      const box = L.rectangle(toBounds(rect), {
        className: `link ${isPlate ? "plate" : page.kind}`,
        bubblingMouseEvents: false,
      }).addTo(this.layers.links);
      box.on("click", () => gestures.isTap() && go(sheetRoute(target, number)));
      const shape = box.getElement();
      shape.setAttribute("role", "button");
      shape.setAttribute("aria-label", target);
    }
    this.showMarks();
    position.show();
  },

  /** @param {string} text */
  notice(text) {
    fill(byId("notice"), text);
    byId("notice").hidden = !text;
  },

  /** @param {Page} page */
  async showPicture(page) {
    const bounds = toBounds(page.bounds);
    if (page.tiles) {
      const { url, levels, scale, side } = page.tiles;
      // Leaflet's zoom 0 is a pixel a point; the map's own transform makes the full-size tiles fall on a whole zoom.
      L.tileLayer(url, {
        pane: "sheet",
        bounds,
        tileSize: side,
        zoomOffset: levels,
        minZoom: -20,
        minNativeZoom: -levels,
        maxNativeZoom: 0,
        scale,
      }).addTo(this.layers.picture);
      document.body.dataset.shown = page.sheet;
      return;
    }
    const picture = this.picture(page.picture);
    const slow = setTimeout(() => this.page === page && this.notice(`Drawing ${page.sheet}…`), 500);
    // Safari may refuse to decode a large picture that it can show all the same.
    if (!picture.complete) await picture.decode().catch(console.warn);
    const isLoaded = picture.naturalWidth > 0;
    clearTimeout(slow);
    if (!isLoaded) this.pictures.delete(page.picture);
    if (this.page !== page) return;
    this.notice(isLoaded ? "" : `${page.sheet} is not on this device, and could not be fetched.`);
    if (!isLoaded) return;
    L.imageOverlay(picture, bounds, { pane: "sheet" }).addTo(this.layers.picture);
    document.body.dataset.shown = page.sheet;
    this.prefetch(page);
  },

  /** @param {string} url */
  picture(url) {
    const picture = this.pictures.get(url) || el("img", { src: url, alt: "" });
    this.pictures.set(url, picture);
    return picture;
  },

  /**
   * Fetches where a swipe or a tap could lead, and lets go of all else: a decoded sheet takes 30 MB.
   * @param {Page} page
   */
  prefetch(page) {
    const plates = page.kind === "overview" ? [] : page.links.slice(0, 4).map(({ target }) => target);
    const names = [
      ...["e", "w", "s", "n", "ne", "se", "sw", "nw"].map((side) => this.neighbor(side)),
      ...plates,
      library.binder.overview,
    ];
    const urls = names
      .flatMap((name) => library.page(name || "") || [])
      .filter((next) => !next.tiles && !next.problem)
      .map((next) => next.picture);
    for (const url of this.pictures.keys()) if (url !== page.picture && !urls.includes(url)) this.pictures.delete(url);
    for (const url of urls) this.picture(url).onerror = () => this.pictures.delete(url);
  },

  /** @param {string} side */
  neighbor(side) {
    const sheet = this.page && library.sheets.get(this.page.sheet);
    return (sheet && sheet.neighbors[side]) || null;
  },

  /** @param {string} side */
  step(side) {
    const name = this.neighbor(side);
    if (name) go(sheetRoute(name));
    else if (this.page && this.page.kind === "cell")
      toast(`There is no sheet ${side.toUpperCase()} of ${this.page.sheet}.`);
  },

  showNeighbors() {
    const buttons = DIRECTIONS.map((side) => {
      const name = this.neighbor(side);
      return (
        name &&
        el(
          "button",
          { type: "button", className: side, title: `${side.toUpperCase()}: ${name}`, onclick: () => this.step(side) },
          icon("arrow"),
          name,
        )
      );
    });
    fill(byId("compass"), ...buttons);
  },

  /** @param {boolean} showsWhole */
  fit(showsWhole) {
    if (!this.page) return;
    const [, , width, height] = this.page.bounds;
    const { x, y } = this.map.getSize();
    const unit = this.page.tiles ? this.page.tiles.scale : 1;
    const whole = Math.log2(Math.min(x / width, y / height) / unit);
    this.map.options.crs = { ...L.CRS.Simple, transformation: new L.Transformation(unit, 0, -unit, 0) };
    Object.assign(this.map.options, {
      minZoom: whole,
      maxZoom: Math.max(whole + 1, Math.log2(8 / unit)),
      maxBounds: null,
    });
    this.map.setView(
      showsWhole ? toLatLng(centerOf(this.page.bounds)) : this.map.getCenter(),
      showsWhole ? whole : this.map.getZoom(),
      { reset: true },
    );
    // Slack around the page lets a house at its edge come out from under the panel.
    this.map.options.maxBounds = toBounds(this.page.bounds).pad(0.35);
    this.zoomChanged();
  },

  get isWhole() {
    return this.map.getZoom() < this.map.getMinZoom() + 0.05;
  },

  /** Zoomed out, a drag is a swipe to the next sheet; zoomed in, it pans. */
  zoomChanged() {
    document.body.classList.toggle("whole", this.isWhole);
    if (!this.isWhole) return this.map.dragging.enable();
    this.map.dragging.disable();
    if (this.page) this.map.panTo(toLatLng(centerOf(this.page.bounds)), { animate: false });
  },

  /**
   * Zooms to a spot and the points around it, in the part of the screen that the panel leaves free.
   * @param {Point} center
   * @param {Point[]} others
   */
  focus(center, others = []) {
    if (!this.page) return;
    const reach = (this.page.frame[2] - this.page.frame[0]) / 7;
    const bounds = toBounds(squareAround(center, 2 * reach));
    for (const other of others) bounds.extend(toBounds(squareAround(other, reach / 3)));
    const cover = byId("panel").getBoundingClientRect();
    const isBeside = cover.width < window.innerWidth * 0.6;
    const padding = {
      paddingTopLeft: [isBeside ? cover.right : 0, 0],
      paddingBottomRight: [0, isBeside ? 0 : cover.height],
    };
    this.map.fitBounds(bounds, { ...padding, animate: false, maxZoom: this.map.getMinZoom() + 2.2 });
    if (this.isWhole) this.map.setView(toLatLng(center), this.map.getMinZoom() + 0.5, { animate: false });
  },

  /** @param {(OnPage & {rect: number[]})[]} hits @param {"match" | "target"} className */
  highlight(hits, className = "match") {
    this.layers.highlights.clearLayers();
    for (const { rect } of hits.filter((hit) => this.page && isOn(this.page, hit))) {
      const radius = Math.max(distance(rect, rect.slice(2)) / 2, 5) + (className === "target" ? 5 : 3);
      L.circle(toLatLng(centerOf(rect)), { radius, className, interactive: false }).addTo(this.layers.highlights);
    }
  },

  showMarks() {
    this.layers.marks.clearLayers();
    const shown = this.page ? marks.on(this.page) : [];
    /** @type {Map<string, number>} */
    const crowds = new Map();
    for (const { mark, spot } of shown) {
      if (spot.x === null || spot.y === null) continue;
      // A mark at an address stands above the house number, and marks on one spot stand in a row.
      const point = [spot.x, spot.y - (mark.address ? NUMBER_REACH : 0)];
      const key = point.map(Math.round).join();
      const before = crowds.get(key) || 0;
      crowds.set(key, before + 1);
      const symbol = L.divIcon({
        html: marks.badge(mark),
        className: "pin",
        iconSize: [48, 48],
        iconAnchor: [24 - 36 * before, mark.address ? 38 : 24],
      });
      const pin = L.marker(toLatLng(point), { icon: symbol, title: mark.title }).addTo(this.layers.marks);
      pin.on("click", () => gestures.isTap() && go(markRoute(mark.id, spot.sheet)));
    }
    if (route.view === "home") return showBanners(core.ask("generalNotices", null), true);
    const sheet = this.page && this.page.sheet;
    const onWholeSheet = shown.filter(({ spot }) => spot.x === null).map(({ mark }) => mark);
    const strays = core.ask("unplaced", null).filter((mark) => mark.kind !== "hydrant" && mark.unplacedFrom === sheet);
    showBanners([...onWholeSheet, ...strays], false);
  },
};

/** @param {Mark[]} notices @param {boolean} namesSheets */
function showBanners(notices, namesSheets) {
  const sheetOf = (/** @type {Mark} */ { spots }) => (namesSheets && spots.length > 0 ? spots[0].sheet : "");
  fill(byId("banners"), ...notices.map((mark) => markRow(mark, sheetOf(mark), mark.text)));
}
