// Reading a mark, and saving a change to it.

/** @param {Mark} mark @param {string} aside @param {string} heading In place of the mark's title. */
function markRow(mark, aside, heading = "") {
  const readings = mark.fields.flatMap(({ name, shown, reading }) =>
    reading ? [`${name} ${shown}, ${reading.band}`] : [],
  );
  const isTelling = !mark.isAvailable || (mark.kind !== "hydrant" && mark.status !== null);
  const status = isTelling && (mark.status || "expired").toUpperCase();
  const stray = mark.unplacedFrom && `UNPLACED, was on ${mark.unplacedFrom}`;
  const details = [stray, status, mark.statusDoubt, ...readings, !heading && mark.text].filter(Boolean).join(" · ");
  const words = el(
    "span",
    { className: "words" },
    el("b", {}, heading || mark.title),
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
  const facts = mark.fields.map(({ name, shown, reading }) => {
    if (!reading) return [name, shown];
    const words = [reading.band, reading.trend, reading.measured && age(reading.measured)];
    return [name, `${shown} (${words.filter(Boolean).join(", ")})`];
  });
  if (mark.heading !== null) facts.push(["facing", `${Math.round(mark.heading)}°`]);
  const comment = el("input", { placeholder: "Add a comment", name: "comment", autocomplete: "off" });
  /** @param {Event} event */
  const post = (event) => {
    event.preventDefault();
    const text = comment.value.trim();
    if (text) saveChange({ mark: mark.id, comment: text }, undefined, () => showMark(marks.named(mark.id) || mark));
  };
  panel.show(
    "mark",
    [marks.badge(mark), mark.title],
    mark.status && el("p", { className: mark.isAvailable ? "" : "warning" }, mark.status.toUpperCase()),
    mark.statusDoubt && el("p", { className: "warning" }, `${mark.statusDoubt}. Set the status to settle it.`),
    mark.unplacedFrom &&
      el("p", { className: "warning" }, `UNPLACED: it was put on an earlier ${mark.unplacedFrom}, not on these maps.`),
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
      !isExport && button("Edit", () => new MarkForm(mark, null).show()),
      !isExport && button("Move", () => markEditor.move(mark)),
      mark.lon !== null && mark.lat !== null && directionsLink(mark.lat, mark.lon),
    ),
    !isExport && el("form", { className: "comment", onsubmit: post }, comment, el("button", {}, "Send")),
    ...mark.comments.map(({ text, author, time }) =>
      el("p", { className: "said" }, text, el("small", {}, `${author}, ${age(time)}`)),
    ),
  );
}
