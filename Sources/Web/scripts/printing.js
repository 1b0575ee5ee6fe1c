// The call as a run sheet on paper, or the report that is open. The browser prints it, so it needs no server.

import { pause } from "./basics.js";
import { call } from "./call.js";
import { putReportOnPaper } from "./jobs/report.js";
import { sheetLayer } from "./sheet-layer.js";

/**
 * The map takes its size on paper, and is framed for that.
 * @param {boolean} isPrinting
 */
function prepare(isPrinting) {
  if (!call.hit || document.body.classList.contains("printing") === isPrinting) return;
  document.body.classList.toggle("printing", isPrinting);
  call.showOnMap();
}

export async function printCall() {
  prepare(true);
  for (let tries = 0; tries < 30 && sheetLayer.shown.some((sheet) => sheet.isLoading); tries++) await pause(0.1);
  window.print();
  // Safari does not always tell that it is done.
  window.addEventListener("pointerdown", () => prepare(false), { once: true });
}

export function listenForPrinting() {
  window.addEventListener("beforeprint", () => {
    putReportOnPaper();
    prepare(true);
  });
  window.addEventListener("afterprint", () => prepare(false));
}
