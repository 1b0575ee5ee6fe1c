// Answers from the device's store first, so that a server that hangs delays nothing. The page fills the store, and
// renews it.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = new URL(scope.registration.scope).pathname;

/** @param {Request} request */
async function answer(request) {
  const isViewer = request.mode === "navigate" && new URL(request.url).pathname.replace(/index\.html$/, "") === folder;
  const cache = await caches.open(`bolt ${folder}`);
  return (await cache.match(isViewer ? "index.html" : request)) || fetch(request);
}

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  const { method, destination, mode } = event.request;
  // What the page's scripts ask for themselves has no destination, and is meant for the server.
  if (method === "GET" && (destination !== "" || mode === "navigate")) event.respondWith(answer(event.request));
});
scope.addEventListener("push", (event) => {
  const { heading, text, key, mark } = /** @type {PushMessageData} */ (event.data).json();
  // An open viewer gives its own notification the same tag, so the two make one.
  event.waitUntil(scope.registration.showNotification(heading, { body: text, tag: key, icon: "icon.png", data: mark }));
});
scope.addEventListener("notificationclick", (event) => {
  const { data: mark } = event.notification;
  event.notification.close();
  // A viewer that is open stays as it is, since it may be on a call.
  const open = (/** @type {readonly WindowClient[]} */ [page]) =>
    page ? page.focus() : scope.clients.openWindow(mark ? `./#/mark/${encodeURIComponent(mark)}` : "./");
  event.waitUntil(scope.clients.matchAll({ type: "window" }).then(open));
});
