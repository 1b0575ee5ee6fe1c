// Asks the server to wake this device for urgent alerts, and for the water sources that it follows.

import { fromBase64, messageOf } from "../basics.js";
import { connection } from "../connection.js";
import { toast, toggle, words } from "../dom.js";
import { preferences } from "../preferences.js";
import { postJSON } from "../server.js";
import { store } from "../store.js";

/** In seconds. */
const PAUSE_AFTER_FAILURE = 60;

/** @returns {string[]} The ids of the water sources that this device follows. */
export const followedSources = () => preferences.recall("followed") || [];

export const push = {
  /** What the server has had from this page. */
  told: "",
  nextTry: 0,
  /** Why the last try failed. */
  problem: "",

  /** Null unless the department has turned pushing on. */
  get key() {
    return (store.isPossible && "PushManager" in window && connection.status && connection.status.push_key) || null;
  },

  /** Runs with each poll, so that what was chosen out of reach gets to the server later. */
  async update() {
    const [{ key }, isWanted] = [this, preferences.recall("push")];
    const state = JSON.stringify([key, isWanted, followedSources()]);
    if (!key || isWanted === null || state === this.told || Date.now() < this.nextTry) return;
    this.told = state;
    try {
      await tellServer(key, isWanted);
      this.problem = "";
    } catch (error) {
      const problem = `This device is not woken for alerts. ${messageOf(error)}`;
      Object.assign(this, { told: "", nextTry: Date.now() + PAUSE_AFTER_FAILURE * 1000, problem });
    }
  },
};

/** @param {string} key In Base64 for URLs. @param {boolean} isWanted */
async function tellServer(key, isWanted) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && (!isWanted || preferences.recall("push key") !== key)) {
    await postJSON("api/push", { endpoint: old.endpoint });
    await old.unsubscribe();
  }
  if (!isWanted) return;
  const applicationServerKey = fromBase64(key.replace(/-/g, "+").replace(/_/g, "/"));
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  preferences.remember("push key", key);
  await postJSON("api/push", { ...subscription.toJSON(), followed: followedSources() });
}

/** Safari asks its user only straight after a tap. */
async function askToNotify() {
  if ("Notification" in window && Notification.permission === "default") await Notification.requestPermission();
}

export function pushToggle() {
  const turn = async (/** @type {boolean} */ isOn) => {
    if (isOn) await askToNotify();
    preferences.remember("push", isOn);
    push.nextTry = 0;
    await push.update();
    if (push.problem) toast(push.problem);
  };
  const label = words("Wake this device", "For urgent alerts and the water that you follow, even when Bolt is closed");
  return push.key !== null && toggle(preferences.recall("push") === true, turn, label);
}

/** @param {Mark} mark */
export function followToggle({ id }) {
  const turn = (/** @type {boolean} */ isOn) => {
    const others = followedSources().filter((other) => other !== id);
    preferences.remember("followed", isOn ? [...others, id] : others);
    if (isOn) askToNotify();
  };
  return toggle(followedSources().includes(id), turn, words("Follow", "Tell me when it changes band"));
}
