// Posting an alert for the whole binder. One for a place is added as any mark is.

import { actions, chooser, el, form, labeled } from "../dom.js";
import { panel } from "../panel.js";
import { listRoute } from "../routes.js";
import { carryOut } from "../saving.js";
import { go } from "../screens.js";

const ALERT_PRIORITIES = [
  ["high", "High"],
  ["medium", "Medium"],
  ["low", "Low"],
];
/** In hours. */
const ALERT_LIVES = [
  ["1", "In 1 hour"],
  ["4", "In 4 hours"],
  ["12", "In 12 hours"],
  ["24", "In a day"],
  ["168", "In a week"],
  ["", "When it is resolved"],
];

export function showAlertForm() {
  const text = el("textarea", { name: "text", rows: 2, required: true });
  const [priority, life] = [chooser("Priority", ALERT_PRIORITIES, "high"), chooser("Ends", ALERT_LIVES, "4")];
  const post = () => {
    const until = life.value && new Date(Date.now() + Number(life.value) * 3600000).toISOString().slice(0, 19) + "Z";
    carryOut([{ kind: "alert", text: text.value.trim(), fields: { priority: priority.value, until } }]);
    panel.hide();
    go(listRoute("alert"), true);
  };
  panel.show(
    "editor",
    ["Post an alert"],
    form(
      post,
      "",
      labeled("Text", text),
      labeled("Priority", priority),
      labeled("Ends", life),
      el("p", {}, "It shows on every device and every call. For one place, press and hold the map instead."),
      actions(el("button", { className: "primary" }, "Post")),
    ),
  );
}
