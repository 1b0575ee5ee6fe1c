// New calls, messages and alerts offer themselves in a strip above the map. None takes the screen.

import { distinct } from "../basics.js";
import { call } from "../call.js";
import { core } from "../core.js";
import { button, byId, el, iconButton, redraw, words } from "../dom.js";
import { outbox } from "../outbox.js";
import { preferences } from "../preferences.js";
import { markRoute, route, toRoute } from "../routes.js";
import { carryOut } from "../saving.js";
import { go } from "../screens.js";
import { store } from "../store.js";
import { voice } from "../voice.js";
import { followedSources } from "./push.js";

const MOST_OFFERS = 2;
/** More than can be news at one time. */
const MOST_REMEMBERED_NEWS = 2000;

export const offers = {
  /**
   * The keys that have been news since the page opened. Null until it has.
   * @type {Set<string> | null}
   */
  announced: null,

  get news() {
    const vehicle = preferences.recall("vehicle");
    return core.ask("news", { vehicle, followed: call.incident, watched: followedSources() });
  },

  /** Alerts that were there before are on Home and on the card. */
  start() {
    const { news } = this;
    const keepPanelBelow = () => byId("panel").style.setProperty("--offers", `${byId("offers").offsetHeight}px`);
    new ResizeObserver(keepPanelBelow).observe(byId("offers"));
    this.announced = new Set(news.map(({ key }) => key));
    this.dismiss(news.filter(({ topic }) => topic === "alert"));
  },

  /** @param {NewsItem[]} items */
  remember(items) {
    const seen = distinct([...(preferences.recall("seen") || []), ...items.map(({ key }) => key)]);
    if (items.length > 0) preferences.remember("seen", seen.slice(-MOST_REMEMBERED_NEWS));
  },

  /** @param {NewsItem[]} items */
  dismiss(items) {
    this.remember(items);
    this.show();
  },

  /** The call's own incident, as it is now, is no news. */
  noteTaken() {
    this.dismiss(this.news.filter(({ topic, mark }) => topic === "call" && mark === call.incident));
  },

  show() {
    const { announced } = this;
    if (!announced) return;
    const { news } = this;
    this.remember(news.filter(isOwnNews));
    const seen = new Set(preferences.recall("seen") || []);
    const fresh = news.filter(({ key, topic }) => topic === "message" || !seen.has(key));
    const unheard = fresh.filter(({ key }) => !announced.has(key));
    for (const item of unheard) notify(item).catch(console.warn);
    const spoken = unheard.flatMap((item) => item.spoken || []);
    if (spoken.length > 0) voice.alert(spoken.slice(0, MOST_OFFERS).join(". "));
    this.announced = new Set(news.map(({ key }) => key));
    // Home has banners, and the card has its alarm.
    const isShownElsewhere = (/** @type {NewsItem} */ { topic, mark }) =>
      topic === "call"
        ? mark === call.incident && call.dispatched && call.dispatched.alarm
        : topic !== "message" && route.view === "home";
    const offered = fresh.filter((item) => !isShownElsewhere(item));
    offered.sort((a, b) => Number(b.mark === call.incident) - Number(a.mark === call.incident));
    const shown = offered.slice(0, call.record ? 1 : MOST_OFFERS);
    redraw(byId("offers"), [shown, offered.length], () =>
      shown.map((item, i) => this.row(item, i === shown.length - 1 ? offered.length - shown.length : 0)),
    );
  },

  /** @param {NewsItem} item @param {number} moreCount */
  row(item, moreCount) {
    const { topic, mark, incident } = item;
    const settle = () => (topic === "message" ? carryOut(core.ask("acknowledge", mark)) : this.dismiss([item]));
    const open = () => {
      settle();
      go(incident ? toRoute(incident) : markRoute(mark));
    };
    return el(
      "div",
      { className: `row offer ${topic}` },
      words(item.heading + (moreCount > 0 ? ` (and ${moreCount} more)` : ""), item.text),
      (incident || topic !== "message") && mark !== call.incident && button(incident ? "Go" : "Show", open, "take"),
      topic === "message" ? button("Acknowledge", settle) : iconButton("close", "Dismiss", settle),
    );
  },
};

/** @param {NewsItem} item */
const isOwnNews = ({ mark }) =>
  outbox.waiting.some(({ change }) => change.mark === mark && (change.text || change.place || change.status));

/**
 * An iPad and Android allow it only through the service worker.
 * @param {NewsItem} item
 */
async function notify({ heading, text, key }) {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  const worker = store.isPossible && (await navigator.serviceWorker.getRegistration());
  const options = { body: text, tag: key, icon: "icon.png" };
  return worker && worker.active ? worker.showNotification(heading, options) : new Notification(heading, options);
}
