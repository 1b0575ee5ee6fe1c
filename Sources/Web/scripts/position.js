// Where am I.

const position = {
  /** @type {GeolocationCoordinates | null} */
  fix: null,
  /** @type {number | null} */
  watch: null,
  isWanted: false,

  /** Opens the sheet that the device is on; from then on its dot follows it. */
  find() {
    if (!window.isSecureContext) return toast("A browser tells its position only over HTTPS or on localhost.");
    if (this.fix) return this.open(this.fix);
    this.isWanted = true;
    toast("Finding your position…");
    if (this.watch !== null) navigator.geolocation.clearWatch(this.watch);
    this.watch = navigator.geolocation.watchPosition(
      ({ coords }) => {
        this.fix = coords;
        if (this.isWanted) this.open(coords);
        this.isWanted = false;
        this.show();
      },
      (error) => {
        // A dot that has stopped moving would mislead.
        this.fix = null;
        this.show();
        toast(
          error.code === error.PERMISSION_DENIED
            ? "Allow this page to use your location."
            : "Your position is not available.",
        );
      },
      { enableHighAccuracy: true },
    );
  },

  /** @param {GeolocationCoordinates} fix */
  open({ longitude: lon, latitude: lat, accuracy }) {
    const [spot] = core.ask("spotsShowing", { lon, lat });
    if (!spot) return toast("You are outside these maps.");
    go(sheetRoute(spot.sheet, spot.page));
    sheetView.focus([spot.x, spot.y]);
    toast(`You are on ${spot.sheet}, within ${Math.round(accuracy)} m.`);
  },

  show() {
    const { page, layers } = sheetView;
    layers.position.clearLayers();
    if (!this.fix || !page) return;
    const spots = core.ask("spotsShowing", { lon: this.fix.longitude, lat: this.fix.latitude });
    const spot = spots.find((other) => isOn(page, other));
    if (!spot) return;
    const center = toLatLng([spot.x, spot.y]);
    const radius = this.fix.accuracy / spot.metersPerPoint;
    L.circle(center, { radius, className: "accuracy", interactive: false }).addTo(layers.position);
    L.circleMarker(center, { radius: 11, className: "me", interactive: false }).addTo(layers.position);
  },
};
