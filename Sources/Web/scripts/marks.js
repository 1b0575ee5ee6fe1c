// The marks as this device knows them: the server's, with the changes that are still waiting laid over them.

const marks = {
  /** @type {Mark[]} */
  saved: [],
  /** @type {Map<string, Mark>} */
  all: new Map(),
  stamp: "",

  async load() {
    const data = await loadData("marks");
    [this.saved, this.stamp] = [data.marks, data.stamp];
    this.merge();
  },

  merge() {
    this.all = new Map(this.saved.map((mark) => [mark.id, mark]));
    for (const { change } of outbox.waiting) this.lay(change);
    marksChanged();
  },

  /** @param {Change} change */
  lay({ id, mark: markID, time, author, comment, place, removed, ...values }) {
    const blank = {
      id: markID,
      ref: null,
      kind: "note",
      text: "",
      status: null,
      heading: null,
      photo: null,
      lon: null,
      lat: null,
    };
    /** @type {Mark} */
    const before = this.all.get(markID) || {
      ...blank,
      fields: {},
      readings: [],
      spots: [],
      comments: [],
      color: null,
      author,
      updated: time,
    };
    const mark = { ...before, ...values, fields: { ...before.fields, ...values.fields }, isWaiting: true };
    if (comment && !mark.comments.some((other) => other.id === id))
      mark.comments = [{ id, author, time, text: comment }, ...mark.comments];
    if (place) {
      Object.assign(mark, { lon: place.lon, lat: place.lat, address: null, spots: [place] });
      Object.assign(mark, { unplaced_from: null, is_stray_warning: false });
    }
    if (removed) this.all.delete(markID);
    else this.all.set(markID, mark);
  },

  /** @param {string} id @returns {Kind} */
  kind(id) {
    return (
      library.binder.legend.find((kind) => kind.id === id) || {
        id,
        name: id,
        symbol: "•",
        color: "#455a64",
        fields: [],
      }
    );
  },

  /** @param {Mark} mark */
  title(mark) {
    return [this.kind(mark.kind).name, mark.ref].filter(Boolean).join(" ");
  },

  /**
   * Worked out here, so that an alert runs out even on a device that has been offline.
   * @param {Mark} mark
   */
  isAvailable(mark) {
    const status = ` ${(mark.status || "").replace(/[^a-z]+/g, " ")} `;
    return (
      !library.binder.unavailable.some((phrase) => status.includes(` ${phrase} `)) &&
      !(Date.parse(mark.expires || "") < Date.now())
    );
  },

  /** @param {string} kind */
  isShown: (kind) => preferences.get(`hide.${kind}`) !== "yes",

  /** @param {Page} page */
  on(page) {
    const shown = Array.from(this.all.values()).filter(
      (mark) => mark.spots.some(({ sheet }) => sheet === page.sheet) && this.isShown(mark.kind),
    );
    return shown.flatMap((mark) =>
      mark.spots.filter((spot) => spot.sheet === page.sheet && spot.page === page.page).map((spot) => ({ mark, spot })),
    );
  },

  get alerts() {
    const current = Array.from(this.all.values()).filter((mark) => mark.kind === "alert" && this.isAvailable(mark));
    return sortedBy(current, (mark) => [typeof mark.priority === "number" ? mark.priority : Infinity]);
  },

  /** Those that cannot be put on any map or measured from, because their own is not in this edition. */
  get unplaced() {
    return Array.from(this.all.values()).filter(
      (mark) => mark.unplaced_from && mark.lon === null && this.isAvailable(mark),
    );
  },

  /**
   * Every mark whose distance from a hit is known, nearest first.
   * @param {Hit} hit
   */
  around(hit) {
    const onPlane = (/** @type {string} */ sheet, /** @type {number} */ number, /** @type {Point} */ point) => {
      const page = library.page(sheet, number);
      return page && page.to_meters && transformed(page.to_meters, point);
    };
    const here = onPlane(hit.sheet, hit.page, centerOf(hit.rect));
    const measured = Array.from(this.all.values()).flatMap((mark) => {
      const [spot] = mark.spots;
      const there = spot && spot.x !== null && spot.y !== null && onPlane(spot.sheet, spot.page, [spot.x, spot.y]);
      let offset = here && there ? [there[0] - here[0], here[1] - there[1]] : null;
      if (hit.lon !== null && hit.lat !== null && mark.lon !== null && mark.lat !== null) {
        offset = groundOffset({ lon: hit.lon, lat: hit.lat }, { lon: mark.lon, lat: mark.lat });
      }
      return offset
        ? [{ mark, meters: Math.hypot(...offset), bearing: Math.atan2(offset[0], offset[1]) / RADIANS }]
        : [];
    });
    return measured.sort((a, b) => a.meters - b.meters);
  },

  /** @param {Mark} mark */
  badge(mark) {
    const isOut = !this.isAvailable(mark);
    const badge = kindBadge(this.kind(mark.kind), isOut ? "#757575" : mark.color);
    badge.classList.toggle("out", isOut);
    badge.classList.toggle("waiting", Boolean(mark.isWaiting));
    return badge;
  },
};

/** @param {Kind} kind @param {string | null} color */
function kindBadge(kind, color = null) {
  const badge = el("span", { className: "badge" }, kind.symbol);
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt((color || kind.color).slice(at, at + 2), 16));
  badge.style.backgroundColor = color || kind.color;
  badge.style.color = 3 * red + 6 * green + blue > 1500 ? "#000" : "#fff";
  return badge;
}

/**
 * "280 ft NE"
 * @param {number} meters
 * @param {number} bearing
 */
function describeWay(meters, bearing) {
  const units =
    preferences.get("units") || library.binder.units || (navigator.language === "en-US" ? "feet" : "meters");
  const length = units === "feet" ? `${Math.round(meters / 0.3048)} ft` : `${Math.round(meters)} m`;
  return `${length} ${["N", "NE", "E", "SE", "S", "SW", "W", "NW"][(Math.round(bearing / 45) + 8) % 8]}`;
}
