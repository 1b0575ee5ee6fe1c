// What the browser's console, the tests and the benchmark can reach, as `bolt`.

export { pause } from "./basics.js";
export { call } from "./call.js";
export { connection } from "./connection.js";
export { byId } from "./dom.js";
export { finder } from "./finder.js";
export { handoverText } from "./handover.js";
export { compass } from "./jobs/compass.js";
export { push } from "./jobs/push.js";
export { survey } from "./jobs/survey.js";
export { leafing } from "./leafing.js";
export { library } from "./library.js";
export { mapView } from "./map-view.js";
export { outbox, parcelShelf } from "./outbox.js";
export { panel } from "./panel.js";
export { pictureView } from "./picture-view.js";
export { preferences } from "./preferences.js";
export { sheetRoute } from "./routes.js";
export { saveChange } from "./saving.js";
export { closePanel, go, showRoute } from "./screens.js";
export { applyNightMode } from "./settings.js";
export { sheetLayer } from "./sheet-layer.js";
export { voice } from "./voice.js";
export { position } from "./position.js";
export { MOST_PAGES_UNASKED, store } from "./store.js";
