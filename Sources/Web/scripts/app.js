// Routes, the connection to the server, and starting up. Every view has an address after the #.

/** @type {Route} */
let route = { view: "", name: "", options: new URLSearchParams() };

const connection = {
  isReachable: true,
  /** @type {Status | null} */
  status: null,
};

/** @param {string} name @param {number | null} page */
const sheetRoute = (name, page = 1) => `#/sheet/${encodeURIComponent(name)}${page && page > 1 ? `?page=${page}` : ""}`;
/** @param {string} id */
const markRoute = (id, sheet = "") => `#/mark/${id}${sheet ? `?sheet=${encodeURIComponent(sheet)}` : ""}`;

/**
 * A chosen hit is named by its place, so that the link cannot come to mean another house.
 * @param {string} text
 * @param {Hit | null} hit
 */
function findRoute(text, hit = null, isPrefix = false) {
  const chosen = hit && new URLSearchParams({ sheet: hit.sheet, at: centerOf(hit.rect).map(Math.round).join() });
  return `#/find/${encodeURIComponent(text)}${chosen ? `?${chosen}${isPrefix ? "&prefix" : ""}` : ""}`;
}

/** @param {unknown} error */
function report(error) {
  toast(
    error instanceof TypeError ? "The server is out of reach." : String(error instanceof Error ? error.message : error),
  );
}

/** @param {string} hash */
function go(hash, replaces = false) {
  if (markEditor.hasDraft && !confirm("Leave this mark unsaved?")) return;
  if (replaces || hash === location.hash) history.replaceState(history.state, "", hash);
  else history.pushState({ hasBack: true }, "", hash);
  showRoute();
}

function closePanel() {
  const { page } = sheetView;
  finder.turn++;
  go(page && page.kind !== "overview" ? sheetRoute(page.sheet, page.page) : "#/", true);
}

/** @param {string} name In any letter case. */
function sheetNamed(name) {
  return (
    library.sheets.get(name) || library.binder.sheets.find((sheet) => sheet.name.toLowerCase() === name.toLowerCase())
  );
}

/** @param {string | null} name */
function showSheet(name, number = 1) {
  const sheet = sheetNamed(name || "");
  const missing = name
    ? `This binder has no sheet ${name}.`
    : "This binder has no overview. Choose a sheet under Maps.";
  const problem =
    sheet &&
    (sheet.problem ? `${sheet.name} cannot be read: ${sheet.problem}.` : `${sheet.name} has no page ${number}.`);
  sheetView.show(sheet && library.page(sheet.name, number), problem || missing);
  const isHome = !sheet || sheet.kind === "overview";
  fill(byId("title"), isHome ? library.binder.title : sheet.name + (number > 1 ? ` p.${number}` : ""));
  byId("title").classList.toggle("long", (byId("title").textContent || "").length > 8);
  byId("locate").hidden = !library.binder.pages.some((page) => page.is_georeferenced);
  document.title = isHome ? library.binder.title : `${sheet.name} · ${library.binder.title}`;
}

function showRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [view, ...rest] = path.split("/");
  const name = new URLSearchParams(`name=${rest.join("/").replace(/&/g, "%26")}`).get("name") || "";
  route = { view: view || "home", name, options: new URLSearchParams(query) };
  markEditor.moving = null;
  sheetView.highlight([]);
  /** @type {HTMLButtonElement} */ (byId("back")).disabled = !(history.state && history.state.hasBack);
  if (view === "find") return finder.open(route).then(() => sheetView.showMarks(), report);
  finder.field.value = "";
  panel.hide();
  const mark = view === "mark" && marks.named(name);
  if (view === "sheet") showSheet(name, Number(route.options.get("page")) || 1);
  else if (mark) openMark(mark);
  else if (!view || !sheetView.page) showSheet(library.binder.overview);
  if (view === "mark" && !mark) toast("That mark is not in this binder.");
  if (view === "maps") showMaps();
  if (view === "marks") showLegend();
  if (view === "settings") showSettings();
  sheetView.showMarks();
}

/** @param {Mark} mark */
function openMark(mark) {
  const before = sheetView.page;
  const wanted = route.options.get("sheet") || (before && before.sheet);
  const spot = mark.spots.find(({ sheet }) => sheet === wanted) || mark.spots[0];
  if (spot || !before) showSheet(spot ? spot.sheet : library.binder.overview, spot ? spot.page : 1);
  showMark(mark);
  if (!spot || spot.x === null || spot.y === null || !sheetView.page) return;
  sheetView.highlight([{ ...spot, rect: squareAround([spot.x, spot.y], 10) }], "target");
  sheetView.focus([spot.x, spot.y]);
}

/** Redraws what shows marks, but never a form that someone is filling in. */
function marksChanged() {
  sheetView.showMarks();
  const mark = panel.kind === "mark" && !panel.isTouched && marks.named(route.name);
  if (mark) showMark(mark);
}

function showStatus() {
  const waiting = outbox.waiting.length;
  const parts = [
    !connection.isReachable && "Offline",
    connection.isReachable && offline.isReady && "Ready offline",
    !offline.isReady && offline.isStoring && offline.progress,
    waiting > 0 && `${waiting} waiting`,
  ];
  const text = parts.filter(Boolean).join(" · ");
  fill(byId("status"), text);
  byId("status").className = !connection.isReachable || waiting > 0 ? "attention" : "";
  byId("status").hidden = !text;
  const facts = JSON.stringify([connection, offline.summary, outbox.waiting.map(({ refusal }) => refusal)]);
  if (panel.kind !== "settings" || byId("facts").dataset.shown === facts) return;
  fill(byId("facts"), ...statusFacts());
  byId("facts").dataset.shown = facts;
}

/** Picks up a new edition and others' marks, and sends what waits. */
async function poll() {
  /** @type {Status | null} */
  const status = await request("api/status", {}, 8).catch(() => null);
  connection.isReachable = status !== null;
  if (status) {
    connection.status = status;
    const isNew = status.edition !== library.binder.edition && !panel.isTouched;
    const hasNewMarks = isNew || status.marks_stamp !== marks.stamp;
    if (isNew) library.open(await loadData("binder"));
    if (hasNewMarks) await marks.load();
    if (isNew) {
      const { page } = sheetView;
      if (page) showSheet(page.sheet, page.page);
      showRoute();
      toast("A new edition of the maps has arrived.");
    }
    await outbox.send();
    if (hasNewMarks || !offline.isReady) offline.refresh().catch(console.warn);
  }
  showStatus();
}

async function start() {
  applyNightMode();
  matchMedia("(prefers-color-scheme: dark)").addListener(applyNightMode);
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  if (location.protocol !== "file:")
    document.head.append(el("link", { rel: "manifest", href: "manifest.json", crossOrigin: "use-credentials" }));
  sheetView.start();
  gestures.start();
  finder.start();
  byId("back").onclick = () => history.back();
  byId("locate").onclick = () => position.find();
  byId("zoom-in").onclick = () => sheetView.map.zoomIn();
  byId("zoom-out").onclick = () => sheetView.map.zoomOut();
  byId("panel").addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form");
    if (form) form.dataset.touched = "yes";
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    const hash = link.getAttribute("href") || "";
    if (hash === location.hash && hash === `#/${route.view}`) closePanel();
    else go(hash);
  });
  const [binder] = await Promise.all([loadData("binder"), core.start(), outbox.load()]);
  library.open(binder);
  await marks.load().catch(() => toast("The marks could not be loaded."));
  window.addEventListener("popstate", showRoute);
  showRoute();
  setTimeout(() => offline.start().catch(console.warn), 1000);
  if (isExport) return;
  window.addEventListener("online", () => poll().catch(console.warn));
  for (;;) {
    await poll().catch(console.warn);
    await new Promise((resolve) => setTimeout(resolve, 4000));
  }
}

start().catch((error) => sheetView.notice(`The binder could not be opened. ${error.message}`));
