// What a list holds, as a picture of the map.

import { pause } from "../basics.js";
import { core } from "../core.js";
import { byId, el, saveFile, toast } from "../dom.js";
import { library } from "../library.js";
import { mapView } from "../map-view.js";
import { showSurface } from "../screens.js";
import { sheetLayer } from "../sheet-layer.js";

/** In pixels of the screen. The picture has twice as many each way. */
const PICTURE = { sharpness: 2, badge: 12, caption: 36 };

/** @param {ListQuery} query @param {string} title */
export async function saveListPicture(query, title) {
  if (!mapView.isSurface && mapView.page && mapView.isOnSurface(mapView.page))
    showSurface(mapView.page.sheet, mapView.page.page);
  const all = mapView.page ? core.ask("listAsPins", { ...query, stage: mapView.stage }) : [];
  if (all.length === 0) return toast("None of them has a place on this map.");
  const closest = 1 / mapView.unitsPerPoint(/** @type {Page} */ (mapView.page), [0, 0]);
  // The panel is not in the picture, so the marks need not keep clear of it.
  byId("panel").hidden = true;
  mapView.arrange(() =>
    mapView.frame(
      all.map(({ point }) => point),
      closest,
    ),
  );
  byId("panel").hidden = false;
  for (let tries = 0; tries < 200 && sheetLayer.shown.some((sheet) => sheet.isLoading); tries++) await pause(0.1);
  if (sheetLayer.shown.some((sheet) => sheet.isLoading || sheet.hasFailed))
    throw new Error("The map is not on this device.");
  const shown = all.filter(({ point }) => mapView.holds(point));
  const caption = `${library.binder.title} · ${title}: ${shown.length} of ${core.ask("list", query).count} · ${new Date().toLocaleString()}`;
  const canvas = paintMap(shown, caption);
  /** @type {Blob | null} */
  const picture = await new Promise((resolve) => canvas.toBlob(resolve)).catch(() => null);
  if (!picture) throw new Error("A page that is opened from a folder may not save its pictures. Take a screenshot.");
  saveFile(`${query.kind}.png`, picture, "image/png");
}

/** @param {Pin[]} shown @param {string} caption */
function paintMap(shown, caption) {
  const [{ x: width, y: height }, { scale, view }] = [mapView.map.getSize(), mapView];
  const canvas = el("canvas", {
    width: width * PICTURE.sharpness,
    height: (height + PICTURE.caption) * PICTURE.sharpness,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(PICTURE.sharpness, PICTURE.sharpness);
  context.fillStyle = "#dfe3e8";
  context.fillRect(0, 0, width, height);
  context.save();
  context.transform(scale, 0, 0, scale, -view[0] * scale, -view[1] * scale);
  for (const sheet of [...sheetLayer.shown].reverse()) sheet.paint(context);
  context.restore();
  Object.assign(context, { font: "bold 14px sans-serif", textAlign: "center", textBaseline: "middle", lineWidth: 3 });
  for (const pin of shown) paintPin(context, pin, (pin.point[0] - view[0]) * scale, (pin.point[1] - view[1]) * scale);
  context.fillStyle = "#fff";
  context.fillRect(0, height, width, PICTURE.caption);
  context.fillStyle = "#000";
  context.fillText(caption, width / 2, height + PICTURE.caption / 2, width);
  return canvas;
}

/** @param {CanvasRenderingContext2D} context @param {Pin} pin @param {number} x @param {number} y */
function paintPin(context, { badge, isCrossedOut }, x, y) {
  context.beginPath();
  context.arc(x, y, PICTURE.badge, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: badge.color, strokeStyle: "#fff" });
  context.stroke();
  context.fill();
  context.fillStyle = badge.ink;
  if (badge.figure) paintFigure(context, badge.figure, x, y);
  else context.fillText(badge.symbol, x, y + 1);
  if (!isCrossedOut) return;
  context.beginPath();
  context.moveTo(x - PICTURE.badge, y + PICTURE.badge);
  context.lineTo(x + PICTURE.badge, y - PICTURE.badge);
  context.strokeStyle = "#e11d1d";
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Figure} figure @param {number} x @param {number} y */
function paintFigure(context, { path, side, width }, x, y) {
  const scale = (PICTURE.badge * 1.6) / side;
  context.save();
  context.transform(scale, 0, 0, scale, x - (side * scale) / 2, y - (side * scale) / 2);
  Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.stroke(new Path2D(path));
  context.restore();
}
