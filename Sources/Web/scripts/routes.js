// Every view has an address after the #.

import { centerOf } from "./basics.js";
import { call } from "./call.js";

/** @type {Route} */
export let route = { view: "", name: "", options: new URLSearchParams() };

/** @param {string} name @param {number | null} page */
const pagePath = (name, page) => `${encodeURIComponent(name)}${page && page > 1 ? `?page=${page}` : ""}`;
/** @param {string} name @param {number | null} page */
export const sheetRoute = (name, page = 1) => `#/sheet/${pagePath(name, page)}`;
/** @param {OnPage} page */
export const surfaceRoute = ({ sheet, page }) => `#/map/${pagePath(sheet, page)}`;
/** @param {string} id */
export const markRoute = (id, sheet = "") => `#/mark/${id}${sheet ? `?sheet=${encodeURIComponent(sheet)}` : ""}`;

/** @param {string} id Of a mark to go to, as a call. */
export const toRoute = (id) => `#/to/${id}`;
/** @param {string} kind */
export const listRoute = (kind) => `#/list/${encodeURIComponent(kind)}`;
/** @param {string} id Of a report of the legend, or of a mark. */
export const reportRoute = (id) => `#/report/${encodeURIComponent(id)}`;
/** @param {string} mark @param {string} form @param {string} round The report to go back to. */
export const formRoute = (mark, form, round = "") =>
  `#/fill/${mark}?${new URLSearchParams({ form, ...(round && { round }) })}`;
/** @param {Route} asked */
export const opensCall = ({ view }) => view === "find" || view === "to";

/**
 * A chosen hit is named by its place, so that the link cannot come to mean another house.
 * During a call, it is only looked up.
 * @param {string} text
 * @param {Hit | null} hit
 */
export function findRoute(text, hit = null, isPrefix = false) {
  const chosen = hit && new URLSearchParams({ sheet: hit.sheet, at: centerOf(hit.rect).map(Math.round).join() });
  const view = call.isLive ? "look" : "find";
  return `#/${view}/${encodeURIComponent(text)}${chosen ? `?${chosen}${isPrefix ? "&prefix" : ""}` : ""}`;
}

/** @param {string} hash @returns {Route} */
export function parseRoute(hash) {
  const [path, query] = hash.replace(/^#\/?/, "").split("?");
  const [view, ...rest] = path.split("/");
  const name = new URLSearchParams(`name=${rest.join("/").replace(/&/g, "%26")}`).get("name") || "";
  return { view: view || "home", name, options: new URLSearchParams(query) };
}

/**
 * For a view that is already shown.
 * @param {string} hash
 */
export function setAddress(hash) {
  history.replaceState(history.state, "", hash);
  readAddress();
}

export function readAddress() {
  route = parseRoute(location.hash);
}
