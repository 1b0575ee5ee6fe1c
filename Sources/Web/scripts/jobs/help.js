// Help at hand: the nearest exit, defibrillator or medical center, numbers to dial, the binder's guides and a torch.

import { core } from "../core.js";
import { actions, button, el, fill, report, words } from "../dom.js";
import { library } from "../library.js";
import { badgeElement } from "../marks.js";
import { panel } from "../panel.js";
import { sheetRoute } from "../routes.js";
import { goToNearest } from "./list.js";

export const HELP_KINDS = ["exit", "defibrillator", "medical-center"];

const helpKinds = () => core.ask("kinds", null).filter(({ id, count }) => HELP_KINDS.includes(id) && count > 0);
const guideSheets = () => library.binder.sheets.filter(({ kind }) => kind === "document");
export const hasHelp = () => helpKinds().length + guideSheets().length + core.ask("phoneNumbers", null).length > 0;

export function showHelp() {
  const numbers = core
    .ask("phoneNumbers", null)
    .map(({ name, written, dialed }) =>
      el("a", { className: "row", href: `tel:${dialed}` }, words(name), el("strong", {}, written)),
    );
  const nearest = helpKinds().map(({ id, name, badge }) =>
    el(
      "button",
      { type: "button", className: "row", onclick: () => goToNearest(id) },
      badgeElement(badge),
      words(`Nearest ${name.toLowerCase()}`),
    ),
  );
  panel.show(
    "help",
    ["Help and guides"],
    ...nearest,
    actions(button("Torch", () => torch.light())),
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

/** The lamp where the browser allows it, and a white screen until then. */
const torch = {
  async light() {
    /** @type {MediaStreamTrack[]} */
    let tracks = [];
    const screen = button(
      "Tap to turn the torch off",
      () => {
        for (const track of tracks) track.stop();
        screen.remove();
      },
      "torch",
    );
    document.body.append(screen);
    screen.focus();
    try {
      tracks = (await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } })).getVideoTracks();
      if (!screen.isConnected || !("torch" in tracks[0].getCapabilities()))
        throw new Error("No lamp is wanted or there.");
      await tracks[0].applyConstraints(
        /** @type {MediaTrackConstraints} */ ({ advanced: [/** @type {{}} */ ({ torch: true })] }),
      );
      screen.classList.add("lamp");
    } catch (error) {
      for (const track of tracks) track.stop();
    }
  },
};
