// Changes to marks apply at once, and wait here until the server has them. Each has its own id, so one that is sent
// twice is recorded once.

import { makeQueue, pause } from "./basics.js";
import { HANDED_PREFIX } from "./handover.js";
import { library } from "./library.js";
import { marks } from "./marks.js";
import { preferences } from "./preferences.js";
import { binderFolder, isExport, postJSON, Refusal, request } from "./server.js";

export const newID = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Change} change */
export const photoKey = (change) => (change.comment === undefined ? "photo" : "comment_photo");

/** Where waiting changes outlive the page. */
export const parcelShelf = {
  /** @type {Promise<IDBDatabase> | null} */
  database: null,
  /** In seconds. Safari's database sometimes never answers. */
  patience: 3,

  /**
   * Safari closes the database while a page sleeps, so a failure is tried once more on a new connection.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(parcels: IDBObjectStore) => IDBRequest<T>} action
   */
  use(mode, action) {
    const silence = () => pause(this.patience).then(() => Promise.reject(new Error("The storage does not answer.")));
    const attempt = () => Promise.race([this.transact(mode, action), silence()]);
    return attempt().catch(() => {
      this.database = null;
      return attempt();
    });
  },

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(parcels: IDBObjectStore) => IDBRequest<T>} action
   * @returns {Promise<T>}
   */
  async transact(mode, action) {
    if (!this.database) {
      this.database = new Promise((resolve, reject) => {
        const opening = indexedDB.open(isExport ? "bolt export" : "bolt", 1);
        opening.onupgradeneeded = () =>
          opening.result.createObjectStore("outbox", { keyPath: "order", autoIncrement: true });
        opening.onsuccess = () => resolve(opening.result);
        opening.onerror = () => reject(opening.error);
      });
    }
    const transaction = (await this.database).transaction("outbox", mode);
    const work = action(transaction.objectStore("outbox"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(work.result);
      transaction.onabort = () => reject(transaction.error);
    });
  },
};

/** In seconds. */
const PAUSE_AFTER_REFUSAL = 60;

export const outbox = {
  /**
   * Oldest first. One without an `order` is only in memory.
   * @type {Parcel[]}
   */
  waiting: [],
  /** The shelf has never answered, so changes from before this page opened may be missing. */
  isUnread: true,
  shelfTurn: makeQueue(),
  /** Sends run one after another, so that a comment never overtakes its mark. */
  sendTurn: makeQueue(),
  /** How many are under way or in line. */
  sending: 0,

  get hasUnsaved() {
    return this.waiting.some(({ order }) => order === undefined);
  },

  /** Shelves what is only in memory, and takes up what other tabs have shelved or sent. */
  reconcile() {
    return this.shelfTurn(async () => {
      for (const parcel of this.waiting.filter(({ order }) => order === undefined))
        parcel.order = Number(await parcelShelf.use("readwrite", (parcels) => parcels.add(parcel)));
      /** @type {Parcel[]} */
      const shelved = await parcelShelf.use("readonly", (parcels) => parcels.getAll());
      const own = shelved.filter(isForThisBinder);
      const isSame = own.map(({ order }) => order).join() === this.waiting.map(({ order }) => order).join();
      const isNews = !isSame || this.isUnread;
      if (!isSame) this.waiting = [...own, ...this.waiting.filter(({ order }) => order === undefined)];
      this.isUnread = false;
      if (isNews) marks.merge();
    }).catch(console.warn);
  },

  /** @param {ChangeValues} values @param {ArrayBuffer | null} photo */
  add(values, photo = null) {
    const known = marks.named(values.mark);
    const change = {
      ...(known && { follows: known.heads }),
      ...values,
      id: (isExport ? HANDED_PREFIX : "") + newID(),
      time: new Date().toISOString(),
      author: preferences.get("author") || "viewer",
    };
    this.waiting.push({ change, photo, ...(isExport && { folder: binderFolder, title: library.binder.title }) });
    marks.merge();
    return this.reconcile();
  },

  /** @param {Parcel[]} done */
  async remove(done) {
    if (done.length === 0) return;
    const ids = new Set(done.map(({ change }) => change.id));
    await this.shelfTurn(async () => {
      for (const { order, change } of this.waiting)
        if (order !== undefined && ids.has(change.id))
          await parcelShelf.use("readwrite", (parcels) => parcels.delete(order));
    }).catch(console.warn);
    this.waiting = this.waiting.filter(({ change }) => !ids.has(change.id));
    marks.merge();
  },

  /** @param {Parcel} parcel */
  async post({ change, photo }) {
    const stored =
      photo &&
      (await request("api/photos", { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: photo }, 90));
    await postJSON("api/marks", stored ? { ...change, [photoKey(change)]: stored.photo } : change);
  },

  async send() {
    if (isExport) return;
    this.sending++;
    await this.sendTurn(() => this.sendWaiting()).catch(console.warn);
    this.sending--;
  },

  async sendWaiting() {
    await this.reconcile();
    /** @type {Parcel[]} */
    const sent = [];
    const refused = new Set();
    for (const parcel of [...this.waiting]) {
      try {
        if (Date.now() < (parcel.nextTry || 0)) refused.add(parcel.change.mark);
        if (refused.has(parcel.change.mark)) continue;
        await this.post(parcel);
        sent.push(parcel);
      } catch (error) {
        if (!(error instanceof Refusal) || error.shutsOut) break;
        // It stays, and Settings shows it: a note is never dropped.
        refused.add(parcel.change.mark);
        parcel.refusal = error.message;
        parcel.nextTry = Date.now() + PAUSE_AFTER_REFUSAL * 1000;
      }
    }
    if (sent.length === 0) return;
    // Until the device's own copy of the marks has them, a restart out of reach would undo them.
    await marks.update();
    await this.remove(sent);
  },
};

/**
 * All exports on a device share one shelf. Either its folder or its title may change while changes wait.
 * @param {Parcel} parcel
 */
const isForThisBinder = ({ folder, title }) => !isExport || folder === binderFolder || title === library.binder.title;
