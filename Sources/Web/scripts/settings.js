// The settings, and what they say of the device's copy.

import { call } from "./call.js";
import { connection } from "./connection.js";
import {
  actions,
  age,
  button,
  byId,
  chooser,
  el,
  form,
  labeled,
  redraw,
  report,
  toast,
  toggle,
  warning,
  words,
} from "./dom.js";
import { saveHandover } from "./handover.js";
import { ownVehicleChooser } from "./jobs/fleet.js";
import { push, pushToggle } from "./jobs/push.js";
import { library } from "./library.js";
import { applyUnits, marks } from "./marks.js";
import { outbox } from "./outbox.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { isExport, postJSON } from "./server.js";
import { statusFacts, statusWarnings } from "./status.js";
import { store } from "./store.js";
import { voice } from "./voice.js";

export function applyNightMode() {
  const chosen = preferences.get("night");
  document.documentElement.classList.toggle(
    "night",
    chosen ? chosen === "yes" : matchMedia("(prefers-color-scheme: dark)").matches,
  );
}

async function syncNow() {
  toast("Syncing…");
  try {
    const done = await postJSON("api/sync", {}, 3600);
    toast(done.problems[0] || `Synced: ${done.downloaded.length} down, ${done.uploaded.length} up.`);
  } catch (error) {
    report(error);
  }
  await connection.poll();
}

/** @param {Parcel} parcel */
function parcelRow(parcel) {
  const { change, refusal } = parcel;
  const mark = marks.named(change.mark);
  const said = [mark && mark.title, change.status, change.text, change.comment].filter(Boolean).join(": ");
  const discard = () => confirm("Discard this change for good?") && outbox.remove([parcel]);
  const state = refusal ? `Refused: ${refusal}` : age(Date.parse(change.time));
  return el(
    "div",
    { className: "row" },
    words(said || "A change to a mark", state),
    refusal && button("Discard", discard, "danger"),
  );
}

/** An app on a Home Screen has no address bar, so this is the only way to give it a new token. */
function tokenForm() {
  const name = "New link or token";
  const input = el("input", { name: "token", placeholder: name, ariaLabel: name, autocomplete: "off" });
  const signIn = async () => {
    connection.greeting = `?token=${encodeURIComponent(input.value)}`;
    await connection.poll();
    if (connection.state === "refused") toast("That is not the server's token.");
  };
  return form(() => void signIn(), "comment", input, el("button", {}, "Sign in"));
}

/** The part of Settings that changes by itself. */
export function showFacts() {
  const { status } = connection;
  const [facts, warnings] = [statusFacts(), [...statusWarnings(), push.problem]];
  const mayStore = store.isPossible && !store.edition && store.progress === null;
  const isStuck = store.edition !== null && store.problem !== "" && connection.state === "in reach";
  byId("sign-in").hidden = connection.state !== "refused";
  redraw(byId("push"), push.key, () => [pushToggle()]);
  const waiting = outbox.waiting.map(({ change, refusal }) => [change.id, refusal]);
  redraw(byId("facts"), [facts, warnings, mayStore, isStuck, waiting], () => [
    ...warnings.map(warning),
    el("dl", {}, ...facts.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)])),
    el(
      "div",
      { className: "actions" },
      status && status.remote && button("Sync now", syncNow, "primary"),
      mayStore && button("Store on this device", () => store.take(library.binder)),
      isStuck && button("Drop the stored maps", () => store.clear(), "danger"),
    ),
    waiting.length > 0 && el("h3", {}, "Changes that wait on this device"),
    waiting.length > 0 && el("div", { className: "actions" }, button("Save the changes", saveHandover)),
    ...outbox.waiting.map(parcelRow),
  ]);
}

export function showSettings() {
  const setNight = (/** @type {boolean} */ isOn) => {
    preferences.set("night", isOn ? "yes" : "no");
    applyNightMode();
  };
  const author = el("input", { name: "author", value: preferences.get("author"), placeholder: "Such as Engine 2" });
  author.oninput = () => preferences.set("author", author.value.trim());
  const unitChoices = [
    ["", "As the binder says"],
    ["feet", "Feet"],
    ["meters", "Meters"],
  ];
  const units = chooser("Units", unitChoices, preferences.get("units"), (chosen) => {
    preferences.set("units", chosen);
    applyUnits();
    call.refresh();
  });
  const mayAsk = "Notification" in window && window.isSecureContext && Notification.permission === "default";
  const ask = () => Promise.resolve(Notification.requestPermission()).then(showSettings);
  panel.show(
    "settings",
    ["Settings"],
    toggle(document.documentElement.classList.contains("night"), setNight, words("Night mode")),
    toggle(voice.isOn, (isOn) => voice.turn(isOn), words("Sound", "A tone and a voice for calls and turns")),
    labeled("Units", units),
    labeled("Sign as", author),
    ownVehicleChooser(),
    el("div", { id: "push" }),
    mayAsk && !isExport && actions(button("Notify me of calls and alerts", ask)),
    el("h3", {}, library.binder.title),
    el("div", { id: "sign-in" }, tokenForm()),
    el("div", { id: "facts" }),
  );
  showFacts();
}
