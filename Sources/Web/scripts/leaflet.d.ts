// The part of Leaflet 1.7 that the viewer uses.

declare namespace L {
  interface LatLng {
    lat: number;
    lng: number;
  }
  interface Bounds {
    pad(share: number): Bounds;
  }
  interface Layer {
    addTo(parent: Map | Group): this;
    on(event: string, handler: () => void): this;
    getElement(): SVGElement;
    remove(): void;
  }
  interface Group extends Layer {
    clearLayers(): void;
  }

  interface Map {
    options: { maxBounds: Bounds | null };
    dragging: { enable(): void; disable(): void };
    on(event: string, handler: (event: { latlng: LatLng }) => void): void;
    remove(): void;
    createPane(name: string): void;
    getSize(): { x: number; y: number };
    getCenter(): LatLng;
    getZoom(): number;
    getMinZoom(): number;
    getMaxZoom(): number;
    setView(center: LatLng, zoom: number, options: object): void;
    setZoomAround(kept: LatLng, zoom: number, options: object): void;
    panTo(center: LatLng, options: object): void;
    panBy(pixels: number[], options?: object): void;
    stop(): void;
    invalidateSize(options: object): void;
    getPane(name: string): HTMLElement;
    getPixelOrigin(): { x: number; y: number };
    containerPointToLatLng(pixel: number[]): LatLng;
    mouseEventToLatLng(event: MouseEvent): LatLng;
  }

  const CRS: { Simple: object };
  const Util: { throttle(action: () => void, milliseconds: number, context: null): () => void };
  function map(id: string, options: object): Map;
  function latLng(lat: number, lng: number): LatLng;
  function latLngBounds(first: LatLng, second: LatLng): Bounds;
  function layerGroup(): Group;
  function polygon(corners: LatLng[], options: object): Layer;
  function polyline(points: LatLng[], options: object): Layer;
  function circle(center: LatLng, options: object): Layer;
  function imageOverlay(src: string, bounds: Bounds, options: object): Layer;
  function marker(place: LatLng, options: object): Layer;
  function divIcon(options: object): object;
}
