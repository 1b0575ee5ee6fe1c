// Stores the whole binder on the device. The list of sheets is stored last, so what a device shows offline is always
// one whole edition.

/** A larger binder is stored only when asked. */
const MOST_PAGES_UNASKED = 1000;

const offline = {
  isPossible: "serviceWorker" in navigator && window.isSecureContext && location.protocol !== "file:",
  isReady: false,
  isStoring: false,
  progress: "",

  get summary() {
    if (location.protocol === "file:") return "Ready: this copy needs no network";
    if (!this.isPossible) return "Needs HTTPS or localhost";
    return this.isReady ? "Ready: the whole binder is on this device" : this.progress || "Not stored yet";
  },

  /** Each place that serves a binder has its own store. */
  open: () => caches.open(`bolt ${new URL(".", location.href).pathname}`),

  async start() {
    if (!this.isPossible) return;
    await navigator.serviceWorker.register("worker.js").catch(console.warn);
    await navigator.serviceWorker.ready;
    if (navigator.storage && navigator.storage.persist) navigator.storage.persist();
    await this.refresh();
  },

  async refresh() {
    if (!this.isPossible) return;
    const stored = await (await this.open()).match("stored-edition");
    this.isReady = stored !== undefined && (await stored.text()) === library.binder.edition;
    showStatus();
    if (this.isReady) await this.storeMarks();
    else if (stored || library.binder.pages.length <= MOST_PAGES_UNASKED) await this.store();
  },

  /**
   * Files whose address names their content are fetched once.
   * @param {Cache} cache
   * @param {string} url
   */
  async keep(cache, url) {
    if (!(await cache.match(url))) await cache.put(url, await fetchFresh(url));
  },

  get photos() {
    return core.ask("photos", null).map((name) => `photos/${name}`);
  },

  async storeMarks() {
    const cache = await this.open();
    await cache.put(dataURL("marks"), await fetchFresh(dataURL("marks")));
    for (const url of this.photos) await this.keep(cache, url).catch(console.warn);
  },

  async store() {
    if (this.isStoring) return;
    this.isStoring = true;
    const { edition, pages, shell } = library.binder;
    try {
      const cache = await this.open();
      const pictures = pages
        .filter((page) => !page.problem)
        .flatMap((page) => (page.tiles ? page.tiles.all : [page.picture]));
      const fixed = [...pictures, dataURL("index")];
      for (const [done, url] of fixed.entries()) {
        this.progress = `Storing, ${Math.floor((100 * done) / fixed.length)}%`;
        showStatus();
        await this.keep(cache, url);
      }
      await this.storeMarks();
      const last = [...shell, dataURL("binder")];
      const responses = await Promise.all(last.map(fetchFresh));
      if (!(await responses[last.length - 1].clone().text()).includes(edition))
        throw new Error("a newer edition has arrived");
      await Promise.all(last.map((url, i) => cache.put(url, responses[i])));
      await cache.put("stored-edition", new Response(edition));
      const wanted = new Set(
        [...fixed, ...last, ...this.photos, dataURL("marks"), "stored-edition"].map(
          (url) => new URL(url, location.href).href,
        ),
      );
      for (const old of await cache.keys()) if (!wanted.has(old.url)) await cache.delete(old);
      this.isReady = edition === library.binder.edition;
      this.progress = "";
    } catch (error) {
      this.progress = `Not stored: ${error instanceof Error ? error.message : error}`;
    }
    this.isStoring = false;
    showStatus();
  },
};

/**
 * From the network, never from the store.
 * @param {string} url
 */
async function fetchFresh(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${decodeURIComponent(url.split("?")[0])} could not be fetched`);
  return response;
}
