// The edition that is open: its sheets, its pages and its index.

import { groupedBy } from "./basics.js";
import { call } from "./call.js";
import { core } from "./core.js";
import { applyUnits } from "./marks.js";
import { exported, isExport, LONG_WAIT, request } from "./server.js";
import { indexURL, store } from "./store.js";

/** Beyond this many rows a served binder is searched on the server, until the device is told to store it. */
const LARGEST_EAGER_INDEX = 300000;

export const library = {
  /** @type {BinderData} */
  binder: /** @type {BinderData} */ ({}),
  /** @type {Map<string, SheetData>} */
  sheets: new Map(),
  /** @type {Map<string, Page[]>} */
  pagesBySheet: new Map(),
  /**
   * Resolves once the core has this edition's index.
   * @type {Promise<void> | null}
   */
  index: null,
  hasIndex: false,

  /** What is stored comes first, so that a server that hangs delays nothing. @returns {Promise<BinderData>} */
  async fetchFirst() {
    if (isExport) return exported("binder");
    await store.load();
    return store.edition ? store.edition.binder : request("api/binder", {}, LONG_WAIT);
  },

  /** @param {BinderData} binder */
  open(binder) {
    if (binder.build !== BUILD) throw this.reloadFor(binder.build);
    core.open("openEdition", binder);
    this.binder = binder;
    applyUnits();
    this.sheets = new Map(binder.sheets.map((sheet) => [sheet.name, sheet]));
    this.pagesBySheet = groupedBy(binder.pages, (page) => page.sheet);
    this.index = null;
    this.hasIndex = false;
    if (binder.index_size <= LARGEST_EAGER_INDEX) this.loadIndex().catch(console.warn);
  },

  /**
   * After an upgrade, only the server's own viewer can read its data. Once for each build, so that it cannot loop.
   * @param {string} build
   */
  reloadFor(build) {
    if (!history.state || history.state.reloadedFor !== build) {
      history.replaceState({ ...history.state, reloadedFor: build }, "");
      // Without its edition, the stored page is only in the way of the new one.
      if (store.isPossible && !store.edition) store.clear();
      else location.reload();
    }
    return new Error("Bolt has been upgraded. Reload this page.");
  },

  loadIndex() {
    if (this.index) return this.index;
    const { binder } = this;
    const load = async () => {
      const url = indexURL(binder);
      const data = isExport ? await exported("index") : (await store.read(url)) || (await request(url, {}, LONG_WAIT));
      if (binder !== this.binder) return;
      core.open("openIndex", data);
      this.hasIndex = true;
      call.refresh();
      setTimeout(() => core.ask("rehearse", null), 1000);
    };
    const loading = load();
    loading.catch(() => {
      if (this.index === loading) this.index = null;
    });
    this.index = loading;
    return loading;
  },

  /** @param {string} name In any letter case. */
  sheetNamed(name) {
    return this.sheets.get(name) || this.binder.sheets.find((sheet) => sheet.name.toLowerCase() === name.toLowerCase());
  },

  /** @param {string} sheet @returns {Page | undefined} */
  page(sheet, number = 1) {
    return (this.pagesBySheet.get(sheet) || [])[number - 1];
  },

  /** @param {string} text @param {SearchOptions} options @returns {Promise<Answer>} */
  async search(text, options = {}) {
    if (!this.index && !isExport && !store.edition) {
      const asked = new URLSearchParams({
        q: text,
        sheet: options.sheet || "",
        prefix: options.prefix ? "1" : "",
        limit: String(options.limit || 50),
      });
      const answer = await request(`api/search?${asked}`, {}, 4).catch(() => null);
      if (answer) return core.ask("review", answer);
    }
    await this.loadIndex();
    // There is no answer if a new edition came while the index was on its way.
    return core.ask("search", { text, ...options }) || this.search(text, options);
  },
};
