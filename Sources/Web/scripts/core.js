// Bolt's Swift core, compiled to WebAssembly. Every rule about addresses, marks and places is asked of it.
// Sources/BoltViewModel/Browser is the other side: it reads and builds JavaScript values by their handles.

import { fromBase64, lookUp } from "./basics.js";

export const core = {
  /** @type {{answer: (name: number, question: number) => number, memory: WebAssembly.Memory} | null} */
  module: null,
  /**
   * The values of the question being answered. A handle is a position in this list.
   * @type {any[]}
   */
  values: [],

  async start() {
    performance.mark("loading the core");
    const { instance } = await WebAssembly.instantiate(fromBase64(CORE_MODULE), {
      host: hostFunctions,
      wasi_snapshot_preview1: systemFunctions,
    });
    this.module = /** @type {any} */ (instance.exports);
    performance.measure("core", "loading the core");
  },

  /**
   * @template {keyof CoreQuestions} Name
   * @param {Name} name
   * @param {CoreQuestions[Name]["question"]} question
   * @returns {CoreQuestions[Name]["answer"]}
   */
  ask(name, question) {
    if (!this.module) throw new Error("Bolt has not started yet.");
    this.values = [];
    return this.values[this.module.answer(handleOf(name), handleOf(question))];
  },

  /**
   * Hands over what the server packed for the core.
   * @param {"openEdition" | "openIndex" | "openMarks"} name
   * @param {{packed: string}} data
   */
  open(name, { packed }) {
    if (!this.ask(name, fromBase64(packed))) throw new Error("The data is from another release of Bolt. Reload.");
  },
};

/** @param {unknown} value */
const handleOf = (value) => core.values.push(value) - 1;

/**
 * Made anew for each use, since memory that grows leaves older views empty.
 * @param {number} start
 * @param {number} [count]
 */
const coreBytes = (start, count) =>
  new Uint8Array(/** @type {NonNullable<typeof core.module>} */ (core.module).memory.buffer, start, count);

/** As HostValue.Kind numbers them. */
const KINDS = { nothing: 0, no: 1, yes: 2, number: 3, text: 4, other: 5 };
const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const hostFunctions = {
  kind(handle) {
    const value = core.values[handle];
    if (value === null || value === undefined) return KINDS.nothing;
    if (typeof value === "boolean") return value ? KINDS.yes : KINDS.no;
    if (typeof value === "number") return KINDS.number;
    return typeof value === "string" ? KINDS.text : KINDS.other;
  },
  number: (handle) => core.values[handle],
  itemCount(handle) {
    const list = core.values[handle];
    return Array.isArray(list) || list instanceof Uint8Array ? list.length : 0;
  },
  item: (list, position) => handleOf(core.values[list][position]),
  keys: (object) => handleOf(Object.keys(core.values[object] || {})),
  member: (object, key) => handleOf(lookUp(core.values[object] || {}, core.values[key])),
  encode(handle) {
    const value = core.values[handle];
    if (value instanceof Uint8Array) return handle;
    return handleOf(utf8Encoder.encode(value === null || value === undefined ? "" : String(value)));
  },
  copyBytes: (bytes, target) => coreBytes(target).set(core.values[bytes]),

  makeNull: () => handleOf(null),
  makeFlag: (flag) => handleOf(flag !== 0),
  makeNumber: (number) => handleOf(number),
  makeText: (start, count) => handleOf(utf8Decoder.decode(coreBytes(start, count))),
  makeList: () => handleOf([]),
  append: (list, item) => core.values[list].push(core.values[item]),
  makeObject: () => handleOf({}),
  setMember(object, key, value) {
    core.values[object][core.values[key]] = core.values[value];
  },

  decompose(text, count, target) {
    const decomposed = utf8Decoder.decode(coreBytes(text, count)).normalize("NFKD");
    return utf8Encoder.encodeInto(decomposed, coreBytes(target)).written;
  },
  now: () => Date.now(),
  utcOffset: (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset(),
};

const WASI_SUCCESS = 0;
const WASI_NO_SUCH_FILE = 8;

/** What the C library asks of a system. The core has no files, and needs chance only to seed its hash tables. */
const systemFunctions = {
  /** @param {number} start @param {number} count */
  random_get(start, count) {
    crypto.getRandomValues(coreBytes(start, count));
    return WASI_SUCCESS;
  },
  fd_write: () => WASI_NO_SUCH_FILE,
  fd_seek: () => WASI_NO_SUCH_FILE,
  fd_close: () => WASI_NO_SUCH_FILE,
};
