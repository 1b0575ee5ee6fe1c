// The sheets' pictures under the map's other layers. Only what is in view is in the page, so little is ever decoded.

import { boxAround, cornersOf, distinct, overlap } from "./basics.js";
import { el } from "./dom.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";

/** In pixels: every picture is laid out as this square and then transformed, since layout would round its place. */
const PATCH_SIDE = 512;

/** @param {Matrix} matrix */
const scaleOf = ([a, b, c, d]) => Math.sqrt(Math.abs(a * d - b * c));

/** @param {Matrix} matrix @param {Point} point @returns {Point} */
function undone([a, b, c, d, e, f], [x, y]) {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

/**
 * The pictures that show a part of a page: its one whole picture, or its coarsest tile under those that are sharp enough.
 * @param {Page} page
 * @param {number[]} part
 * @param {number} pixelsPerPoint
 */
function patchesOf({ tiles, picture, bounds }, part, pixelsPerPoint) {
  if (!tiles) return [{ url: picture, rect: bounds }];
  const sharp = Math.max(0, Math.min(tiles.levels, tiles.levels + Math.ceil(Math.log2(pixelsPerPoint / tiles.scale))));
  return distinct([0, sharp]).flatMap((level) => {
    const side = (tiles.side / tiles.scale) * 2 ** (tiles.levels - level);
    const patches = [];
    for (let row = 0; row * side < bounds[3]; row++)
      for (let column = 0; column * side < bounds[2]; column++) {
        const rect = [column, row, column + 1, row + 1].map((count) => count * side);
        const url = tiles.url.replace("{z}/{x}_{y}", `${level}/${column}_${row}`);
        if (overlap(rect, part) && tiles.all.includes(url)) patches.push({ url, rect });
      }
    return patches;
  });
}

/** One page's pictures, cut to its outline. */
class SheetElement {
  /** @param {Page} page @param {Piece} piece */
  constructor(page, piece) {
    this.page = page;
    this.piece = piece;
    /** @type {Map<string, HTMLImageElement>} */
    this.patches = new Map();
    this.element = el("div", { className: "sheet" });
    this.element.dataset.sheet = page.sheet;
    const rings = [piece.outline, ...piece.holes].map(cornersOf);
    const path = rings.flatMap((ring) => [...ring, ring[0], rings[0][0]]).map(([x, y]) => `${x}px ${y}px`);
    Object.assign(this.element.style, {
      width: `${Math.ceil(page.bounds[2])}px`,
      height: `${Math.ceil(page.bounds[3])}px`,
      clipPath: `polygon(evenodd, ${path.join()})`,
    });
  }

  /** @param {number} scale In pixels for each unit of the stage. @param {{x: number, y: number}} origin */
  place(scale, origin) {
    const [a, b, c, d, e, f] = this.piece.transform.map((number) => number * scale);
    this.element.style.transform = `matrix(${[a, b, c, d, e - origin.x, f - origin.y].join()})`;
  }

  /** @param {number[]} view @param {number} scale */
  cover(view, scale) {
    const { transform } = this.piece;
    const part = boxAround(cornersOf(view).map((corner) => undone(transform, corner)));
    const wanted = patchesOf(this.page, part, scale * scaleOf(transform) * devicePixelRatio);
    for (const [url, picture] of this.patches) {
      if (wanted.some((patch) => patch.url === url)) continue;
      picture.remove();
      this.patches.delete(url);
    }
    for (const { url, rect } of wanted.filter((patch) => !this.patches.has(patch.url))) {
      const settle = () => sheetLayer.settle();
      const picture = el("img", { src: url, alt: "", draggable: false, onload: settle, onerror: settle });
      const [across, down] = [(rect[2] - rect[0]) / PATCH_SIDE, (rect[3] - rect[1]) / PATCH_SIDE];
      picture.width = picture.height = PATCH_SIDE;
      picture.style.transform = `matrix(${[across, 0, 0, down, rect[0], rect[1]].join()})`;
      this.patches.set(url, picture);
      this.element.append(picture);
    }
  }

  /** @param {CanvasRenderingContext2D} context In the stage's coordinates. */
  paint(context) {
    context.save();
    context.transform(...this.piece.transform);
    context.beginPath();
    for (const [x0, y0, x1, y1] of [this.piece.outline, ...this.piece.holes]) context.rect(x0, y0, x1 - x0, y1 - y0);
    context.clip("evenodd");
    for (const picture of this.patches.values()) {
      const { a, d, e, f } = new DOMMatrix(picture.style.transform);
      context.drawImage(picture, e, f, a * PATCH_SIDE, d * PATCH_SIDE);
    }
    context.restore();
  }

  get isLoading() {
    return Array.from(this.patches.values()).some((picture) => !picture.complete);
  }

  get hasFailed() {
    return Array.from(this.patches.values()).some((picture) => picture.complete && picture.naturalWidth === 0);
  }
}

export const sheetLayer = {
  /**
   * From the top down.
   * @type {SheetElement[]}
   */
  shown: [],
  /**
   * They stay under the others until those have come, so that a change of scale does not flash.
   * @type {SheetElement[]}
   */
  leaving: [],
  slowTimer: 0,

  clear() {
    for (const { element } of [...this.shown, ...this.leaving]) element.remove();
    this.shown = [];
    this.leaving = [];
  },

  /** @param {Piece[]} pieces @param {number[]} view */
  show(pieces, view) {
    const known = [...this.shown, ...this.leaving];
    const kept = this.shown.some((sheet) => sheet.isLoading) ? this.leaving : this.shown;
    this.shown = pieces.flatMap((piece) => {
      const page = library.page(piece.sheet, piece.page);
      if (!page || page.problem) return [];
      return [known.find((sheet) => sheet.page === page && !sheet.hasFailed) || new SheetElement(page, piece)];
    });
    this.leaving = kept.filter((sheet) => !this.shown.includes(sheet));
    const all = [...this.shown, ...this.leaving];
    for (const sheet of known) if (!all.includes(sheet)) sheet.element.remove();
    for (const [depth, { element }] of all.entries()) {
      element.style.zIndex = String(all.length - depth);
      if (!element.isConnected) mapView.map.getPane("sheet").append(element);
    }
    for (const sheet of this.shown) sheet.cover(view, mapView.scale);
    this.place();
    this.settle();
  },

  place() {
    for (const sheet of [...this.shown, ...this.leaving]) sheet.place(mapView.scale, mapView.map.getPixelOrigin());
  },

  settle() {
    const names = (/** @type {SheetElement[]} */ sheets) => distinct(sheets.map(({ page }) => page.sheet)).join(", ");
    const loading = this.shown.filter((sheet) => sheet.isLoading);
    clearTimeout(this.slowTimer);
    if (this.shown.length === 0) return;
    if (loading.length > 0) {
      delete document.body.dataset.shown;
      this.slowTimer = setTimeout(() => mapView.notice(`Drawing ${names(loading)}…`), 500);
      return;
    }
    for (const { element } of this.leaving.splice(0)) element.remove();
    const failed = names(this.shown.filter((sheet) => sheet.hasFailed));
    mapView.notice(failed && `${failed}: not on this device, and could not be fetched.`);
    if (!failed && mapView.page) document.body.dataset.shown = mapView.page.sheet;
  },
};
