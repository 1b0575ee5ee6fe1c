// Where the binder's data comes from: the server's JSON routes, or the script files of a static export.

import { el } from "./dom.js";

export const isExport = document.documentElement.dataset.mode === "export";

/** Where an export keeps its edition. */
export const dataFolder = document.documentElement.dataset.folder || "";

/** Several binders may share one origin, each in its own folder. */
export const binderFolder = new URL(".", location.href).pathname;

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Of the device as a whole, whatever it asks. */
  get shutsOut() {
    return this.status === 401 || this.status === 403;
  }
}

/**
 * Always from the network. The time covers the body too, since a server at the edge of its range may stop midway.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function fetchWhole(url, options = {}, seconds = 20) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { cache: "no-cache", ...options, signal: abort.signal });
    if (!response.ok) throw new Refusal((await response.json()).error, response.status);
    await response.clone().arrayBuffer();
    return response;
  } catch (error) {
    throw error instanceof Refusal ? error : new Error("The server is out of reach.");
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} url @param {RequestInit} options */
export const request = async (url, options = {}, seconds = 20) => (await fetchWhole(url, options, seconds)).json();

/** @param {string} url @param {unknown} value */
export const postJSON = (url, value, seconds = 20) =>
  request(
    url,
    { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) },
    seconds,
  );

/** In seconds: the server may have to read every sheet before it can answer. */
export const LONG_WAIT = 600;

/** @type {Map<string, unknown>} */
const delivered = new Map();

// An export's data files call this: a page opened from a folder may load scripts, but may not fetch.
Object.assign(window, { deliver: delivered.set.bind(delivered) });

/** @param {"binder" | "index" | "marks"} name @returns {Promise<any>} */
export async function exported(name) {
  const src = `${dataFolder}api/${name}.js`;
  await new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${src} is missing.`));
    // WebKit would go on using its copy of an earlier export's file.
    document.head.append(el("script", { src: `${src}?${Date.now()}`, onload: resolve, onerror }));
  });
  return delivered.get(name);
}
