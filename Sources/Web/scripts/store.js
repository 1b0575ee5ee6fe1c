// The device's copy of the binder. An edition is entered last, after all its files, so the copy is always one whole
// edition. worker.js answers from the same cache for the viewer's own files and the pictures.

import { distinct, makeQueue, messageOf } from "./basics.js";
import { core } from "./core.js";
import { marks } from "./marks.js";
import { binderFolder, fetchWhole, isExport, LONG_WAIT, Refusal, request } from "./server.js";
import { showStatus } from "./status.js";

/** A larger binder is stored only when asked. */
export const MOST_PAGES_UNASKED = 1000;

/** @param {BinderData} binder */
export const indexURL = (binder) => `api/index?edition=${binder.edition}`;
/** What the core reads is kept by build, since only its own build can read it. */
const storeKeys = {
  /** @param {string} build */
  edition: (build) => `stored/edition?build=${build}`,
  /** @param {string} build */
  marks: (build) => `stored/marks?build=${build}`,
  /** @param {string} hash */
  part: (hash) => `stored/parts/${hash}`,
};

export const store = {
  isPossible: !isExport && "serviceWorker" in navigator && "caches" in window && window.isSecureContext,
  /** @type {StoredEdition | null} */
  edition: null,
  /** Or else the browser may clear it when space runs low. */
  isPersistent: false,
  /**
   * In percent, while an edition is being stored.
   * @type {number | null}
   */
  progress: null,
  /** Why the last try failed. */
  problem: "",
  inTurn: makeQueue(),

  open: () => caches.open(`bolt ${binderFolder}`),

  /** @param {string} key @returns {Promise<any>} Null if it is not there, or cannot be read. */
  async read(key) {
    try {
      const response = this.isPossible && (await (await this.open()).match(key));
      return response ? await response.json() : null;
    } catch (error) {
      console.warn(error);
      return null;
    }
  },

  async load() {
    this.edition = await this.read(storeKeys.edition(BUILD));
  },

  async start() {
    if (!this.isPossible) return;
    await navigator.serviceWorker.register("worker.js").catch(console.warn);
    if (navigator.storage && navigator.storage.persist) this.isPersistent = await navigator.storage.persist();
  },

  /** @returns {Promise<PackedMarks | null>} */
  async readMarks() {
    const list = await this.read(storeKeys.marks(BUILD));
    const parts = list && (await Promise.all(list.hashes.map(storeKeys.part).map(this.read, this)));
    return parts && !parts.includes(null) ? { stamp: list.stamp, parts } : null;
  },

  /** @param {PackedMarks} data @param {string} build */
  writeMarks({ stamp, parts }, build) {
    return this.inTurn(async () => {
      const cache = await this.open();
      const earlier = await this.read(storeKeys.marks(build));
      const hashes = parts.map(({ hash }) => hash);
      for (const part of parts) {
        const key = storeKeys.part(part.hash);
        if (!(await cache.match(key))) await cache.put(key, new Response(JSON.stringify(part)));
      }
      await cache.put(storeKeys.marks(build), new Response(JSON.stringify({ stamp, hashes })));
      for (const old of earlier ? earlier.hashes : [])
        if (!hashes.includes(old)) await cache.delete(storeKeys.part(old));
    });
  },

  /**
   * A file whose address names its content is fetched once.
   * @param {string} url
   */
  async keep(url) {
    const cache = await this.open();
    if (!(await cache.match(url))) await cache.put(url, await fetchWhole(url, { cache: "no-store" }, LONG_WAIT));
  },

  get photos() {
    return core.ask("photos", null).map((name) => `photos/${name}`);
  },

  async keepPhotos() {
    for (const url of this.photos) await this.keep(url).catch(console.warn);
  },

  /**
   * Says whether it is now stored.
   * @param {BinderData} binder
   */
  async take(binder) {
    if (this.progress !== null) return false;
    this.progress = 0;
    try {
      await this.enter({ binder, missing: await this.keepPictures(binder), time: Date.now() });
      this.problem = "";
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.progress = null;
    showStatus();
    return !this.problem;
  },

  /**
   * Returns the sheets that the server could not draw, which do not stop the rest.
   * @param {BinderData} binder
   */
  async keepPictures({ pages }) {
    const missing = [];
    for (const [done, page] of pages.entries()) {
      this.progress = Math.floor((100 * done) / pages.length);
      showStatus();
      try {
        for (const url of picturesOf(page)) await this.keep(url);
      } catch (error) {
        if (!(error instanceof Refusal) || error.status < 500) throw error;
        missing.push(page.sheet);
      }
    }
    return distinct(missing);
  },

  /** @param {StoredEdition} edition */
  async enter(edition) {
    const { binder } = edition;
    await this.keep(indexURL(binder));
    await marks.inTurn(async () => this.writeMarks(await marks.download(binder.build), binder.build));
    await this.keepPhotos();
    const shell = await Promise.all(binder.shell.map((name) => fetchWhole(name, {}, LONG_WAIT)));
    if ((await request("api/status")).edition !== binder.edition) throw new Error("A newer edition has arrived.");
    await navigator.serviceWorker.ready;
    const cache = await this.open();
    await cache.put(storeKeys.edition(binder.build), new Response(JSON.stringify(edition)));
    await Promise.all(binder.shell.map((name, i) => cache.put(name, shell[i])));
    this.edition = edition;
    await this.inTurn(() => this.removeAllBut(binder));
  },

  /** @param {BinderData} binder */
  async removeAllBut(binder) {
    const cache = await this.open();
    const { hashes } = await this.read(storeKeys.marks(binder.build));
    const keys = [storeKeys.edition(binder.build), storeKeys.marks(binder.build), ...hashes.map(storeKeys.part)];
    const files = [...binder.pages.flatMap(picturesOf), indexURL(binder), ...binder.shell, ...this.photos];
    const wanted = new Set([...keys, ...files].map((url) => new URL(url, location.href).href));
    for (const old of await cache.keys()) if (!wanted.has(old.url)) await cache.delete(old);
  },

  /** The way out for a device that has no room for two editions. The outbox is kept elsewhere. */
  async clear() {
    await caches.delete(`bolt ${binderFolder}`);
    location.reload();
  },
};

/** @param {Page} page */
function picturesOf(page) {
  if (page.problem) return [];
  return page.tiles ? page.tiles.all : [page.picture];
}
