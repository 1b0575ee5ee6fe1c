// Keeps up with the server, behind what is already on the screen.

import { messageOf, pause } from "./basics.js";
import { call } from "./call.js";
import { toast } from "./dom.js";
import { push } from "./jobs/push.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { marks, vehiclePositions } from "./marks.js";
import { outbox } from "./outbox.js";
import { panel } from "./panel.js";
import { opensCall, route } from "./routes.js";
import { showRoute, showSheet } from "./screens.js";
import { fetchWhole, LONG_WAIT, Refusal, request } from "./server.js";
import { noteFeeds, showStatus } from "./status.js";
import { MOST_PAGES_UNASKED, store } from "./store.js";

/** In seconds. */
const PAUSE_IN_REACH = 0.2;
const PAUSE_OUT_OF_REACH = 4;
const PAUSE_AFTER_FAILED_STORING = 60;

export const connection = {
  /** @type {"not asked yet" | "in reach" | "out of reach" | "refused"} */
  state: "not asked yet",
  refusal: "",
  /** @type {Status | null} */
  status: null,
  /**
   * The query of the link that opened the page, until the server has seen it. A stored page opens without the server,
   * which must still turn the link's token into a cookie.
   * @type {string | null}
   */
  greeting: location.search,
  isRenewing: false,
  /** Sheets that could not be drawn are asked for once more with each start. */
  hasTriedStoring: false,
  /** A failure is not tried again at every poll. */
  nextStoring: 0,

  get hasNewerEdition() {
    return this.status !== null && this.status.edition !== library.binder.edition;
  },

  async run() {
    window.addEventListener("online", () => this.poll());
    for (;;) {
      await this.poll(true);
      await pause(this.state === "in reach" ? PAUSE_IN_REACH : PAUSE_OUT_OF_REACH);
    }
  },

  /**
   * Sends what waits, and picks up others' marks, the vehicles and a new edition.
   * @param {boolean} waitsForNews The server then holds its answer for a moment, unless the marks change.
   */
  async poll(waitsForNews = false) {
    const status = await this.askStatus(waitsForNews);
    showStatus();
    if (!status) return outbox.reconcile();
    // A photo on a weak link must not hold up a call that is coming in.
    if (outbox.sending === 0) outbox.send();
    push.update();
    const isCurrent = marks.saved && marks.saved.stamp === status.marks_stamp;
    if (isCurrent) marks.noteCurrent();
    else
      await marks.update().then(
        () => void (store.edition && store.keepPhotos()),
        () => marks.noteBehind(),
      );
    await vehiclePositions.update(status.positions_stamp).catch(console.warn);
    if (!this.isRenewing) {
      this.isRenewing = true;
      this.renew()
        .catch(console.warn)
        .finally(() => (this.isRenewing = false));
    }
    showStatus();
  },

  /** @param {boolean} waitsForNews @returns {Promise<Status | null>} */
  async askStatus(waitsForNews) {
    const after = waitsForNews && this.status && this.state === "in reach" ? `?after=${this.status.marks_stamp}` : "";
    try {
      if (this.greeting !== null) await fetchWhole(`./${this.greeting}`, { method: "HEAD" }, 8);
      this.greeting = null;
      /** @type {Status} */
      const status = await request(`api/status${after}`, {}, 8);
      this.status = status;
      noteFeeds(status.feeds || []);
      this.state = "in reach";
      return status;
    } catch (error) {
      this.state = error instanceof Refusal && error.shutsOut ? "refused" : "out of reach";
      this.refusal = messageOf(error);
      return null;
    }
  },

  /** A device that has a whole edition keeps it until the next is whole too: the engine may leave at any moment. */
  async renew() {
    const wanted = this.status && this.status.edition;
    if (store.edition && store.edition.binder.edition === wanted) {
      if (this.hasNewerEdition) return openNewEdition(store.edition.binder);
      if (store.edition.missing.length === 0 || this.hasTriedStoring) return;
    }
    if (store.edition && Date.now() < this.nextStoring) return;
    const binder = this.hasNewerEdition ? await request("api/binder", {}, LONG_WAIT) : library.binder;
    if (!store.edition && this.hasNewerEdition) await openNewEdition(binder);
    const isWanted = store.edition !== null || binder.pages.length <= MOST_PAGES_UNASKED;
    if (!store.isPossible || !isWanted || Date.now() < this.nextStoring) return;
    this.hasTriedStoring = true;
    const isStored = await store.take(binder);
    if (isStored && binder.edition !== library.binder.edition) return openNewEdition(binder);
    if (!isStored && this.state === "in reach" && this.status && this.status.edition === binder.edition)
      this.nextStoring = Date.now() + PAUSE_AFTER_FAILED_STORING * 1000;
  },
};

/**
 * Not under someone's hands: the next poll offers it again.
 * @param {BinderData} binder
 */
async function openNewEdition(binder) {
  if (panel.isTouched || (binder.build !== BUILD && outbox.hasUnsaved)) return;
  library.open(binder);
  const { page } = mapView;
  mapView.reset();
  if (page && !opensCall(route)) showSheet(page.sheet, page.page);
  await call.restore();
  await showRoute();
  toast("A new edition of the maps has arrived.");
}
