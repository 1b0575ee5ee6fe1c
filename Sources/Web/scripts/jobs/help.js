// Help at hand: the nearest exit, defibrillator or medical center, numbers to dial, the binder's guides and a torch.

import { core } from "../core.js";
import { actions, button, chooser, el, fill, labeled, report, words } from "../dom.js";
import { library } from "../library.js";
import { phoneRow } from "../mark-panel.js";
import { badgeElement } from "../marks.js";
import { panel } from "../panel.js";
import { sheetRoute } from "../routes.js";
import { lightTorch } from "./camera.js";
import { goToNearest } from "./list.js";

export const HELP_KINDS = ["exit", "defibrillator", "medical-center"];

const helpKinds = () => core.ask("kinds", null).filter(({ id, count }) => HELP_KINDS.includes(id) && count > 0);
const guideSheets = () => library.binder.sheets.filter(({ kind }) => kind === "document");
export const hasHelp = () => helpKinds().length + guideSheets().length + core.ask("phoneNumbers", null).length > 0;

export function showHelp() {
  const numbers = core.ask("phoneNumbers", null).map(phoneRow);
  // It is asked for each time, since a floor that was remembered may be one that its user has left.
  const floors = core.ask("floors", null).map((name) => [name, name]);
  const floor = chooser("Floor", [["", "Not known"], ...floors], "");
  const nearest = helpKinds().map(({ id, name, badge }) =>
    el(
      "button",
      { type: "button", className: "row", onclick: () => goToNearest(id, floor.value) },
      badgeElement(badge),
      words(`Nearest ${name.toLowerCase()}`),
    ),
  );
  panel.show(
    "help",
    ["Help and guides"],
    floors.length > 0 && labeled("My floor", floor),
    ...nearest,
    actions(button("Torch", lightTorch)),
    numbers.length > 0 && el("h3", {}, "Emergency numbers"),
    ...numbers,
    ...(guideSheets().length > 0 ? guideSearch() : []),
  );
}

/** Kept, so that Back finds the pages that were listed. */
let guideQuery = "";

function guideSearch() {
  const results = el("div");
  const field = el("input", {
    type: "search",
    name: "guides",
    value: guideQuery,
    placeholder: "Search the guides",
    ariaLabel: "Search the guides",
    autocomplete: "off",
  });
  const row = (/** @type {Hit} */ { text, sheet, page, rect }) => {
    const href = `#/sheet/${encodeURIComponent(sheet)}?${new URLSearchParams({ page: String(page), line: rect.join() })}`;
    return el("a", { className: "row", href }, words(text, `${sheet}, page ${page}`));
  };
  const search = async () => {
    guideQuery = field.value.trim();
    if (!guideQuery)
      return fill(
        results,
        ...guideSheets().map(({ name }) => el("a", { className: "row", href: sheetRoute(name) }, words(name))),
      );
    await library.loadIndex();
    const hits = core.ask("searchGuides", guideQuery) || [];
    fill(
      results,
      ...hits.map(row),
      hits.length === 0 && el("p", {}, "No page has those words as text. Scanned pages are not searched."),
    );
  };
  field.oninput = () => search().catch(report);
  search().catch(report);
  return [el("h3", {}, "Guides"), field, results];
}
