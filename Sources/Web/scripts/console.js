// What the browser's console, the tests and the benchmark can reach, as `bolt`.

import { call } from "./call.js";
import { connection } from "./connection.js";
import { byId } from "./dom.js";
import { finder } from "./finder.js";
import { handoverText } from "./handover.js";
import { survey } from "./jobs/survey.js";
import { leafing } from "./leafing.js";
import { library } from "./library.js";
import { mapView } from "./map-view.js";
import { outbox } from "./outbox.js";
import { panel } from "./panel.js";
import { preferences } from "./preferences.js";
import { sheetRoute } from "./routes.js";
import { saveChange } from "./saving.js";
import { closePanel, go, showRoute } from "./screens.js";
import { applyNightMode } from "./settings.js";
import { sheetLayer } from "./sheet-layer.js";
import { store } from "./store.js";

Object.assign(window, {
  bolt: {
    applyNightMode,
    byId,
    call,
    closePanel,
    connection,
    finder,
    go,
    handoverText,
    leafing,
    library,
    mapView,
    outbox,
    panel,
    preferences,
    saveChange,
    sheetLayer,
    sheetRoute,
    showRoute,
    store,
    survey,
  },
});
