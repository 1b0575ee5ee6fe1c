// The camera on the device's back: as a view that points to a mark, and as a torch.

import { pause } from "../basics.js";
import { button, byId, el, toast } from "../dom.js";

export const hasCamera = () => Boolean(navigator.mediaDevices && navigator.mediaDevices.getUserMedia);

/**
 * Runs the camera for as long as an element is on the screen.
 * @param {HTMLElement} screen
 */
async function filmWhileShown(screen) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
  const stopLater = async () => {
    while (screen.getClientRects().length > 0) await pause(0.2);
    for (const track of stream.getTracks()) track.stop();
  };
  stopLater();
  return stream;
}

/**
 * It lies in the panel, which knows the way that the device faces, and ends with it.
 * @param {HTMLElement} pointer
 */
export async function showCamera(pointer) {
  const video = el("video", { muted: true, autoplay: true, playsInline: true });
  const close = button("Close the camera", () => screen.remove());
  const screen = el("div", { className: "camera" }, video, pointer, close);
  byId("panel").append(screen);
  close.focus();
  try {
    video.srcObject = await filmWhileShown(screen);
  } catch (error) {
    screen.remove();
    toast("Allow this page to use the camera. The arrow works without it.");
  }
}

/** The lamp where the browser allows it, and a white screen until then. */
export async function lightTorch() {
  const screen = button("Tap to turn the torch off", () => screen.remove(), "torch");
  document.body.append(screen);
  screen.focus();
  const stream = hasCamera() && (await filmWhileShown(screen).catch(console.warn));
  if (!stream) return;
  const [track] = stream.getVideoTracks();
  try {
    if (!("torch" in track.getCapabilities())) throw new Error("It has no lamp.");
    await track.applyConstraints({ advanced: [/** @type {{}} */ ({ torch: true })] });
    screen.classList.add("lamp");
  } catch (error) {
    track.stop();
  }
}
