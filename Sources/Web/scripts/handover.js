// Waiting changes as a file for `bolt mark take`. HandedChanges.swift reads it.

import { saveFile, toast } from "./dom.js";
import { marks } from "./marks.js";
import { outbox } from "./outbox.js";

/** A later export lists the changes with this prefix that the binder has taken. */
export const HANDED_PREFIX = "export-";

/** @param {ArrayBuffer} buffer */
export const toBase64 = (buffer) =>
  btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

export function handoverText() {
  const changes = outbox.waiting.map(({ change, photo }) => ({ change, photo: photo && toBase64(photo) }));
  return JSON.stringify({ bolt_changes: 1, changes }, null, 1);
}

/** They stay on the device too, until it sees them in the binder. */
export function saveHandover() {
  const download = saveFile("bolt-changes.json", handoverText(), "application/json");
  toast(`Give ${download} to whoever keeps the binder, for “bolt mark take”.`);
}

export function forgetTakenChanges() {
  const taken = (marks.saved && marks.saved.taken) || [];
  return outbox.remove(outbox.waiting.filter(({ change }) => taken.includes(change.id)));
}
