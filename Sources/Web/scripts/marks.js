// The marks as this device knows them: the server's, with the changes that are still waiting laid over them.

const marks = {
  stamp: "",

  async load() {
    const data = await loadData("marks");
    core.open("openMarks", data);
    this.stamp = data.stamp;
    this.merge();
  },

  merge() {
    core.ask(
      "setWaiting",
      outbox.waiting.map(({ change }) => ({ ...change, time: Date.parse(change.time) })),
    );
    marksChanged();
  },

  /** @param {string} id */
  named: (id) => core.ask("mark", id),

  /** @param {string} kind */
  isShown: (kind) => preferences.get(`hide.${kind}`) !== "yes",

  /** @param {Page} page */
  on(page) {
    const shown = core.ask("marksOnSheet", page.sheet).filter((mark) => this.isShown(mark.kind));
    return shown.flatMap((mark) => mark.spots.filter((spot) => isOn(page, spot)).map((spot) => ({ mark, spot })));
  },

  /** @param {Mark} mark */
  badge(mark) {
    const badge = badgeElement(mark.badge);
    badge.classList.toggle("out", !mark.isAvailable);
    badge.classList.toggle("waiting", mark.isWaiting);
    return badge;
  },
};

/** @param {OnPage} page @param {OnPage} other */
const isOn = (page, other) => other.sheet === page.sheet && other.page === page.page;

/** @param {Badge} badge */
function badgeElement({ symbol, color, ink }) {
  const element = el("span", { className: "badge" }, symbol);
  element.style.backgroundColor = color;
  element.style.color = ink;
  return element;
}

/** By this device's choice, else the binder's, else the browser's language. */
function applyUnits() {
  const units = preferences.get("units") || library.binder.units;
  core.ask("useFeet", units ? units === "feet" : navigator.language === "en-US");
}
