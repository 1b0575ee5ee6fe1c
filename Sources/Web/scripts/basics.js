// Small helpers for lists and for the screen's geometry.

/**
 * Only a table's own entries, so that "constructor" is a word like any other.
 * @template T
 * @param {Record<string, T>} table
 * @param {string} key
 * @returns {T | undefined}
 */
export const lookUp = (table, key) => (Object.prototype.hasOwnProperty.call(table, key) ? table[key] : undefined);

/**
 * @template T
 * @param {T[]} items
 */
export const distinct = (items) => Array.from(new Set(items));

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
export function groupedBy(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** @param {number[]} rect @returns {Point} */
export const centerOf = (rect) => [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2];
/** @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {Point} point @param {number} side */
export const squareAround = ([x, y], side) => [x - side / 2, y - side / 2, x + side / 2, y + side / 2];
/** @param {number[]} rect @returns {Point[]} */
export const cornersOf = ([x0, y0, x1, y1]) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];
/** @param {number[]} a @param {number[]} b */
export const overlap = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** @param {Point[]} points */
export function boxAround(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** @param {number} seconds @returns {Promise<void>} */
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Makes a function that runs each job after the one before it has ended, however that went. */
export function makeQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(job: () => Promise<T>) => Promise<T>} */
  const enqueue = (job) => {
    const result = last.then(job);
    last = result.catch(() => null);
    return result;
  };
  return enqueue;
}

/**
 * "2026-03-14T09:30:00" in the device's zone.
 * @param {number} time In milliseconds.
 */
export const wallClock = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60000).toISOString().slice(0, 19);

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}
