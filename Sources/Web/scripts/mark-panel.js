// Reading, adding and changing marks.

/** @param {Mark} mark @param {string} aside @param {string} heading In place of the mark's title. */
function markRow(mark, aside, heading = "") {
  const readings = mark.readings.map(({ field, value, band }) => `${field} ${value}, ${band}`);
  const status = !marks.isAvailable(mark) && (mark.status || "expired").toUpperCase();
  const stray = mark.unplaced_from && `UNPLACED, was on ${mark.unplaced_from}`;
  const details = [stray, status, ...readings, !heading && mark.text].filter(Boolean).join(" · ");
  const words = el(
    "span",
    { className: "words" },
    el("b", {}, heading || marks.title(mark)),
    details && el("small", {}, details),
  );
  return el(
    "a",
    { className: `row ${mark.kind === "alert" ? "alert" : ""}`, href: markRoute(mark.id) },
    marks.badge(mark),
    words,
    el("strong", {}, aside),
  );
}

/**
 * A JPEG small enough for one request.
 * @param {File} file
 * @returns {Promise<ArrayBuffer>}
 */
async function shrunk(file) {
  const picture = el("img", { src: URL.createObjectURL(file) });
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  for (let side = 1800; ; side *= 0.75) {
    const scale = Math.min(1, side / Math.max(picture.width, picture.height));
    const canvas = el("canvas", { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
    /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).drawImage(
      picture,
      0,
      0,
      canvas.width,
      canvas.height,
    );
    /** @type {Blob | null} */
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
    if (!jpeg) throw new Error("That picture cannot be read.");
    if (jpeg.size < 1000000) return new Response(jpeg).arrayBuffer();
  }
}

/**
 * Keeps a change on the device, then sends it.
 * @param {Parameters<typeof outbox.add>[0]} values
 * @param {File | undefined} photo
 * @param {() => void} then
 */
async function saveChange(values, photo, then) {
  try {
    await outbox.add(values, photo ? await shrunk(photo) : null);
  } catch (error) {
    return toast(`Not saved: ${error instanceof Error ? error.message : error}`);
  }
  then();
  await outbox.send();
  if (outbox.waiting.length > 0) toast("Saved on this device. It will be sent when the server is in reach.");
  showStatus();
}

/** @param {Mark} mark */
function showMark(mark) {
  const facts = Object.entries(mark.fields)
    .filter(([, value]) => value)
    .map(([name, value]) => {
      const reading = mark.readings.find(({ field, value: read }) => field === name && read === value);
      const words = reading ? [reading.band, reading.trend, mark.kind !== "hydrant" && age(reading.time)] : [];
      return [name, reading ? `${value} (${words.filter(Boolean).join(", ")})` : value];
    });
  if (mark.heading !== null) facts.push(["facing", `${Math.round(mark.heading)}°`]);
  const comment = el("input", { placeholder: "Add a comment", name: "comment", autocomplete: "off" });
  /** @param {Event} event */
  const post = (event) => {
    event.preventDefault();
    const text = comment.value.trim();
    if (text) saveChange({ mark: mark.id, comment: text }, undefined, () => showMark(marks.all.get(mark.id) || mark));
  };
  panel.show(
    "mark",
    [marks.badge(mark), marks.title(mark)],
    mark.status && el("p", { className: marks.isAvailable(mark) ? "" : "warning" }, mark.status.toUpperCase()),
    mark.unplaced_from &&
      el("p", { className: "warning" }, `UNPLACED: it was put on an earlier ${mark.unplaced_from}, not on these maps.`),
    mark.text && el("p", { className: "text" }, mark.text),
    mark.photo && el("img", { src: `photos/${mark.photo}`, alt: "Photo" }),
    el("dl", {}, ...facts.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)])),
    el(
      "small",
      {},
      mark.isWaiting ? "Waiting on this device to be sent" : `By ${mark.author}; changed ${age(mark.updated)}`,
    ),
    el(
      "div",
      { className: "actions" },
      !isExport && button("Edit", () => markEditor.open(mark, null)),
      !isExport && button("Move", () => markEditor.move(mark)),
      mark.lon !== null && mark.lat !== null && directionsLink(mark.lat, mark.lon),
    ),
    !isExport && el("form", { className: "comment", onsubmit: post }, comment, el("button", {}, "Send")),
    ...mark.comments.map(({ text, author, time }) =>
      el("p", { className: "said" }, text, el("small", {}, `${author}, ${age(time)}`)),
    ),
  );
}

/**
 * `until` gets a calendar, since 7/4 could be read two ways.
 * @param {string} name
 * @param {string} value
 */
function fieldInput(name, value) {
  const type = name === "until" && /^(\d{4}-\d\d-\d\d)?$/.test(value) ? "date" : "text";
  return el("input", { type, name: `field.${name}`, value, autocomplete: "off" });
}

const markEditor = {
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
    const { page } = sheetView;
    if (!page || depthIn(page.bounds, point) < 0 || panel.kind === "editor") return;
    if (isExport) return toast("This copy is for reading. Marks are added where Bolt serves the binder.");
    const ground = page.ground && shows(page, point) ? placeOf(page.ground, point) : { lon: null, lat: null };
    const place = { sheet: page.sheet, page: page.page, x: point[0], y: point[1], ...ground, edition: page.edition };
    const { moving } = this;
    this.moving = null;
    if (moving)
      return saveChange({ mark: moving.id, place }, undefined, () => showMark(marks.all.get(moving.id) || moving));
    sheetView.highlight([makeHit(page, "", squareAround(point, 2), "likely")], "target");
    this.open(null, place);
  },

  /** @param {Mark | null} mark @param {Change["place"] | null} place */
  open(mark, place) {
    const id = mark ? mark.id : newID();
    const known = mark ? mark.fields : {};
    let kind = mark ? mark.kind : "note";
    const text = el("textarea", { name: "text", rows: 2, value: mark ? mark.text : "" });
    const statuses = distinctBy(
      ["", "in service", "out of service", "open", "closed", (mark && mark.status) || ""],
      String,
    );
    const status = el(
      "select",
      { name: "status" },
      ...statuses.map((value) => el("option", { value }, value || "none")),
    );
    status.value = (mark && mark.status) || "";
    const photo = el("input", { type: "file", accept: "image/*", name: "photo" });
    const [kinds, fields] = [el("div", { className: "kinds" }), el("div")];
    /** @type {Map<string, HTMLInputElement>} */
    const inputs = new Map();
    const names = () => distinctBy([...marks.kind(kind).fields, ...Object.keys(known)], String);
    const choose = (/** @type {string} */ chosen) => {
      kind = chosen;
      const choices = mark ? [] : library.binder.legend;
      fill(
        kinds,
        ...choices.map((own) =>
          el(
            "button",
            { type: "button", name: own.id, className: own.id === kind ? "chosen" : "", onclick: () => choose(own.id) },
            kindBadge(own),
            own.name,
          ),
        ),
      );
      for (const name of names())
        if (!inputs.has(name)) inputs.set(name, fieldInput(name, lookUp(known, name) || ""));
      fill(
        fields,
        ...Array.from(inputs)
          .filter(([name]) => names().includes(name))
          .map(([name, input]) => labeled(name, input)),
      );
    };
    choose(kind);
    /**
     * Only what changed is sent, so that two people can change different things at once.
     * @param {Event} event
     */
    const save = (event) => {
      event.preventDefault();
      const file = photo.files ? photo.files[0] : undefined;
      if (!mark && kind === "note" && !text.value.trim() && !file) return toast("A note needs words or a photo.");
      const changed = Array.from(inputs).filter(
        ([name, { value }]) => names().includes(name) && value !== (lookUp(known, name) || ""),
      );
      const values = {
        mark: id,
        fields: Object.fromEntries(changed.map(([name, { value }]) => [name, value])),
        ...(place && { kind, place }),
        ...(text.value !== (mark ? mark.text : "") && { text: text.value }),
        ...(status.value !== ((mark && mark.status) || "") && { status: status.value }),
      };
      preferences.set(`hide.${kind}`, "");
      saveChange(values, file, () => (panel.hide(), go(markRoute(id, sheetView.page ? sheetView.page.sheet : ""))));
    };
    const remove = () =>
      confirm("Remove this mark? It stays in the history.") &&
      saveChange({ mark: id, removed: true }, undefined, () => (panel.hide(), closePanel()));
    const actions = el(
      "div",
      { className: "actions" },
      el("button", { className: "primary" }, "Save"),
      mark && button("Remove", remove, "danger"),
    );
    const form = el(
      "form",
      { onsubmit: save },
      kinds,
      labeled("Text", text),
      fields,
      labeled("Status", status),
      labeled("Photo", photo),
      actions,
    );
    panel.show("editor", [mark ? `Edit ${marks.title(mark)}` : "New mark"], form);
  },

  /** Whether something has been typed that closing the panel would lose. */
  get hasDraft() {
    return panel.kind === "editor" && byId("panel").querySelector("form[data-touched]") !== null;
  },
};
