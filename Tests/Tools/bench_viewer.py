"""The viewer's share of the benchmark: how fast it responds in Chromium, and how it stands many clients."""
import http.client
import json
import random
import re
import signal
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import quote

# By the port of each server that has been started.
TOKENS: dict[int, str] = {}
# Each figure runs from the event to the frame after the one that shows its result.
WAITING = """
const frame = () => new Promise(requestAnimationFrame);
const until = async (holds) => { while (!holds()) await frame(); await frame(); await frame(); };
"""
STORING = """
await until(() => document.body.dataset.shown);
if (library.binder.pages.length > MOST_PAGES_UNASKED) return null;
await until(() => store.edition);
const cache = await store.open();
let bytes = 0;
for (const key of await cache.keys()) bytes += (await (await cache.match(key)).blob()).size;
return bytes;
"""
LEAFING = """
const steps = [], keys = [], streetKeys = [];
for (const { name } of library.binder.sheets.filter((sheet) => sheet.neighbors.e).slice(0, 20)) {
  go(sheetRoute(name));
  await until(() => document.body.dataset.shown === name);
  await pause(0.7);
  let start = performance.now();
  const next = leafing.neighbor("e");
  leafing.step("e");
  await until(() => document.body.dataset.shown === next);
  steps.push(performance.now() - start);
  const startingWith = (digit) => library.search(digit, { sheet: next, prefix: true });
  const [label] = (await Promise.all([..."123456789"].map(startingWith))).flatMap(({ hits }) => hits);
  if (!label) continue;
  await pause(0.4);
  // Every keystroke but the last three of an address, since a finished one opens the call.
  const typed = [...label.title.slice(0, -3)].map((_, end) => label.title.slice(0, end + 1));
  for (const text of [...typed, `F26-0114 14:32 STRUCTURE FIRE E2 L1 ${label.title.slice(0, -3)}`]) {
    start = performance.now();
    finder.field.value = text;
    await finder.typed();
    document.body.getBoundingClientRect();
    (text.includes(" ") ? streetKeys : keys).push(performance.now() - start);
    await until(() => true);
  }
  closePanel();
}
return {
  "step to a neighbor": steps, "keystroke to highlights": keys, "keystroke to a list": streetKeys,
  "loading the core": [performance.getEntriesByName("core")[0].duration],
};
"""
# From the start of loading the page. Null for a link that is not one place.
CALL = """
await until(() => document.body.dataset.shown && (panel.kind || document.querySelector("#call .hydrant")));
return panel.kind ? null : [performance.now(), document.querySelector("path.route") !== null];
"""
# From the moment that the page hears of a call, with "Go" tapped at once.
ARRIVAL = """
call.clear();
go("#/");
await pause(0.7);
let heard = 0;
const observer = new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) if (entry.name.includes("api/packed-marks")) heard ||= entry.startTime;
});
observer.observe({ type: "resource" });
const body = JSON.stringify({ id: `B${Date.now()}`, text: `STRUCTURE FIRE ${QUERY} SMOKE SHOWING` });
const posted = await fetch("api/calls", { method: "POST", headers: { "Content-Type": "application/json" }, body });
if (!(await posted.json()).mark.sheet) return null;
const isOffer = (row) => row.textContent.includes(JSON.parse(body).id);
let offer;
while (!(offer = Array.from(document.querySelectorAll(".offer")).find(isOffer))) await pause(0);
offer.querySelector(".take").click();
while (!document.querySelector("#call:not([hidden]) .hydrant")) await pause(0);
await frame();
await pause(0);
const shown = performance.now();
await pause(0.1);
observer.disconnect();
return shown - heard;
"""
PANNING = """
const moves = [];
let pictures = 0, pixels = 0;
for (let zoom = 0; zoom < 6; zoom++) {
  for (const side of "eesswwnn") {
    const start = performance.now();
    mapView.map.panBy([{ e: 300, w: -300 }[side] || 0, { s: 300, n: -300 }[side] || 0], { animate: false });
    await until(() => true);
    moves.push(performance.now() - start);
    await until(() => !sheetLayer.shown.some((sheet) => sheet.isLoading));
    const shown = Array.from(document.querySelectorAll(".sheet img"));
    pictures = Math.max(pictures, shown.length);
    pixels = Math.max(pixels, shown.reduce((sum, picture) => sum + picture.naturalWidth * picture.naturalHeight, 0));
  }
  mapView.zoomBy(-1);
}
return [moves, pictures, pixels];
"""


def fetch(connection: http.client.HTTPConnection, method: str, path: str, body: object = None) -> bytes:
    headers = {"Content-Type": "application/json"}
    if connection.port in TOKENS:
        headers["Authorization"] = "Bearer " + TOKENS[connection.port]
    connection.request(method, path, None if body is None else json.dumps(body), headers)
    response = connection.getresponse()
    data = response.read()
    if response.status != 200:
        raise OSError(f"{path}: {response.status} {data[:200]!r}")
    return data


class Browser:
    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        options = {
            "args": ["--headless=new", "--no-sandbox", "--disable-background-networking", "--no-proxy-server",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            "mobileEmulation": {"deviceMetrics": {"width": 1180, "height": 820, "pixelRatio": 1, "touch": True}}}
        wishes = {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options, "timeouts": {"script": 900_000}}}}
        self.session = "/session"
        self.session += "/" + self.ask("", wishes)["sessionId"]

    def ask(self, path: str, body: object) -> Any:
        return json.loads(fetch(self.connection, "POST", self.session + path, body))["value"]

    def open(self, url: str) -> None:
        for address in ("about:blank", url):
            self.ask("/url", {"url": address})

    def run(self, script: str) -> Any:
        call = f"(async () => {{{script}}})()"
        return self.ask("/execute/sync", {"script": f"{WAITING} with (window.bolt || {{}}) return {call};", "args": []})


@contextmanager
def chromium() -> Iterator[Browser]:
    driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
    line = next(line for line in driver.stdout or [] if "successfully" in line)
    browser = Browser(int(re.findall(r"\d+", line)[0]))
    try:
        yield browser
    finally:
        fetch(browser.connection, "DELETE", browser.session)
        driver.terminate()


def first_link(port: int) -> str:
    return f"http://127.0.0.1:{port}/?token={TOKENS[port]}"


def report(name: str, times: list[float]) -> None:
    if times:
        print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def measure_browser(server: subprocess.Popen, port: int, queries: list[str]) -> None:
    home = f"http://127.0.0.1:{port}/"
    with chromium() as browser:
        browser.open(first_link(port))
        stored = browser.run(STORING)
        for name, times in browser.run(LEAFING).items():
            report(name, times)

        def slow(rate: int) -> None:
            browser.ask("/goog/cdp/execute", {"cmd": "Emulation.setCPUThrottlingRate", "params": {"rate": rate}})

        slow(4)
        arrivals = [browser.run(f"const QUERY = {json.dumps(query)};" + ARRIVAL)
                    for query in random.Random(2).choices(queries, k=21)]
        report("from a call's arrival to its card, four times slowed", [took for took in arrivals if took])
        slow(1)
        if stored:
            print(f"stored on the device: {stored / 1e6:.1f} MB")
            server.send_signal(signal.SIGSTOP)
        calls = []
        for query in random.Random(1).choices(queries, k=21):
            browser.open(home + "#/find/" + quote(query))
            if measured := browser.run(CALL):
                calls.append(measured)
                link = home + "#/find/" + quote(query)
        report(f"{len(calls)} links to the house, {sum(routed for _, routed in calls)} with a route, "
               + ("stored, with the server hung" if stored else "from the server"), [took for took, _ in calls])
        if calls:
            browser.open(link)
            browser.run(CALL)
            moves, pictures, pixels = browser.run(PANNING)
            report("a move of the map", moves)
            print(f"most at once: {pictures} pictures, {pixels / 1e6:.0f} million pixels")
        server.send_signal(signal.SIGCONT)


def measure_load(port: int, queries: list[str]) -> None:
    pages = json.loads(fetch(http.client.HTTPConnection("127.0.0.1", port), "GET", "/api/binder"))["pages"]
    end = time.monotonic() + 60
    errors: list[str] = []

    def client(seed: int) -> int:
        choose, connection, done = random.Random(seed), http.client.HTTPConnection("127.0.0.1", port), 0
        while time.monotonic() < end:
            paths = ["/" + choose.choice(pages)["picture"], "/api/search?q=" + quote(choose.choice(queries))]
            try:
                fetch(connection, "GET", choose.choice(paths + ["/api/status", "/api/marks", "/api/binder"]))
                done += 1
            except (OSError, http.client.HTTPException) as error:
                errors.append(repr(error))
                connection.close()
            time.sleep(0.02)
        return done

    with ThreadPoolExecutor(50) as pool:
        done = sum(pool.map(client, range(50)))
    print(f"50 clients for a minute: {done} requests, {len(errors)} errors", *errors[:3])


@contextmanager
def serving(bolt: Path, binder: Path) -> Iterator[tuple[subprocess.Popen, int]]:
    server = subprocess.Popen([bolt, "serve", "--port", "0", binder], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True)
    try:
        port, token = re.findall(r":(\d+)/\S*token=([\w-]+)", next(iter(server.stdout or [])))[0]
        TOKENS[int(port)] = token
        yield server, int(port)
    finally:
        server.kill()


def measure_viewer(bolt: Path, binder: Path, queries: list[str]) -> None:
    with serving(bolt, binder) as (server, port):
        measure_browser(server, port, queries)
        measure_load(port, queries)
