// Choices kept on this device. A browser that refuses storage just forgets them.

import { distinct } from "./basics.js";
import { binderFolder } from "./server.js";

export const preferences = {
  /** @type {Record<string, string>} */
  values: {},
  /** @param {string} name */
  get(name) {
    try {
      return name in this.values ? this.values[name] : localStorage.getItem(`bolt.${name}`) || "";
    } catch (error) {
      return "";
    }
  },
  get names() {
    try {
      const kept = Object.keys(localStorage).flatMap((key) => (key.startsWith("bolt.") ? [key.slice(5)] : []));
      return distinct([...kept, ...Object.keys(this.values)]);
    } catch (error) {
      return Object.keys(this.values);
    }
  },
  /** @param {string} name @param {string} value */
  set(name, value) {
    this.values[name] = value;
    try {
      localStorage.setItem(`bolt.${name}`, value);
    } catch (error) {
      console.warn(error);
    }
  },

  /** @param {string} name Of something that each binder has its own of. @returns {any} */
  recall(name) {
    return JSON.parse(this.get(`${name} ${binderFolder}`) || "null");
  },
  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    this.set(`${name} ${binderFolder}`, JSON.stringify(value));
  },
};
