// Saving a change to a mark.

import { messageOf } from "./basics.js";
import { el, toast } from "./dom.js";
import { newID, outbox } from "./outbox.js";
import { showStatus } from "./status.js";

/**
 * A JPEG small enough for one request.
 * @param {File} file
 * @returns {Promise<ArrayBuffer>}
 */
async function shrunk(file) {
  const picture = el("img", { src: URL.createObjectURL(file) });
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  for (let side = 1800; ; side *= 0.75) {
    const scale = Math.min(1, side / Math.max(picture.width, picture.height));
    const canvas = el("canvas", { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // A plan's black lines on a clear ground would otherwise come out all black.
    context.fillStyle = "#fff";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    /** @type {Blob | null} */
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
    if (!jpeg) throw new Error("That picture cannot be read.");
    if (jpeg.size < 1000000) return new Response(jpeg).arrayBuffer();
  }
}

/**
 * Applies a change, keeps it on the device, and then sends it.
 * @param {ChangeValues} values
 * @param {File | undefined} photo
 * @param {() => void} then
 */
export async function saveChange(values, photo, then) {
  let picture = null;
  try {
    if (photo) picture = await shrunk(photo);
  } catch (error) {
    return toast(`Not saved: ${messageOf(error)}`);
  }
  const keeping = outbox.add(values, picture);
  then();
  await keeping;
  showStatus();
  await outbox.send();
}

/**
 * Saves the changes with which the core answered an order. Returns the id of the first one's mark.
 * @param {Order[]} orders
 */
export function carryOut(orders) {
  const changes = orders.map((order) => ({ ...order, mark: order.mark || newID() }));
  for (const change of changes) saveChange(change, undefined, () => null);
  return changes.length > 0 ? changes[0].mark : "";
}
