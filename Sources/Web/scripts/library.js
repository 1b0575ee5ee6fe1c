// The binder's data: from the server's JSON routes, or from the script files of a static export.

const isExport = document.documentElement.dataset.mode === "export";

/** @type {Map<string, unknown>} */
const delivered = new Map();

/**
 * Called by an export's data files: a page opened from a folder may load scripts, but may not fetch.
 * @param {string} name
 * @param {unknown} data
 */
function deliver(name, data) {
  delivered.set(name, data);
}

/** The server answered, and said no. */
class Refusal extends Error {}

/** @param {string} url @param {RequestInit} options */
async function request(url, options = {}, seconds = 20) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    const body = await response.json();
    if (response.ok) return body;
    throw new Refusal(body.error);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} name */
function dataURL(name) {
  if (isExport) return `api/${name}.js`;
  if (name === "index") return `api/index?edition=${library.binder.edition}`;
  return name === "marks" ? `api/packed-marks?build=${BUILD}` : `api/${name}`;
}

/** @param {string} name */
async function loadData(name) {
  if (!isExport) return request(dataURL(name), {}, 600);
  await new Promise((resolve, reject) => {
    document.head.append(
      el("script", {
        src: dataURL(name),
        onload: resolve,
        onerror: () => reject(new Error(`${dataURL(name)} is missing.`)),
      }),
    );
  });
  return delivered.get(name);
}

/** Beyond this many rows a served binder is searched on the server, until the device is told to store it. */
const LARGEST_EAGER_INDEX = 300000;

const library = {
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

  /** @param {BinderData} binder */
  open(binder) {
    if (binder.build !== BUILD) throw this.reloadFor(binder.build);
    core.open("openEdition", binder);
    this.binder = binder;
    applyUnits();
    this.sheets = new Map(binder.sheets.map((sheet) => [sheet.name, sheet]));
    this.pagesBySheet = groupedBy(binder.pages, (page) => page.sheet);
    this.index = null;
    if (binder.index_size <= LARGEST_EAGER_INDEX) this.loadIndex().catch(console.warn);
  },

  /**
   * After an upgrade, only the server's own viewer can read its data. Once for each build, so that it cannot loop.
   * @param {string} build
   */
  reloadFor(build) {
    if (!history.state || history.state.reloadedFor !== build) {
      history.replaceState({ ...history.state, reloadedFor: build }, "");
      location.reload();
    }
    return new Error("Bolt has been upgraded. Reload this page.");
  },

  loadIndex() {
    if (this.index) return this.index;
    const { edition } = this.binder;
    const loading = loadData("index").then((data) => {
      if (edition === this.binder.edition) core.open("openIndex", data);
    });
    loading.catch(() => {
      if (this.index === loading) this.index = null;
    });
    this.index = loading;
    return loading;
  },

  /** @param {string} sheet @returns {Page | undefined} */
  page(sheet, number = 1) {
    return (this.pagesBySheet.get(sheet) || [])[number - 1];
  },

  /** @param {string} text @param {SearchOptions} options @returns {Promise<Answer>} */
  async search(text, options = {}) {
    if (!this.index && !isExport) {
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
