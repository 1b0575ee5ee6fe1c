"""The viewer's share of the benchmark: how fast it responds in Chromium, and how it stands many clients."""
import http.client
import json
import random
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

# Each figure runs from the event to the frame after the one that shows its result.
IN_BROWSER = """
const frame = () => new Promise(requestAnimationFrame);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const until = async (holds) => { while (!holds()) await frame(); await frame(); await frame(); };
return (async () => {
  await until(() => document.body.dataset.shown && offline.isReady);
  const steps = [], keys = [], streetKeys = [];
  const coreTime = performance.getEntriesByName("core")[0].duration;
  for (const { name } of library.binder.sheets.filter((sheet) => sheet.neighbors.e).slice(0, 20)) {
    go(sheetRoute(name));
    await until(() => document.body.dataset.shown === name);
    await pause(700);
    let start = performance.now();
    const next = sheetView.neighbor("e");
    sheetView.step("e");
    await until(() => document.body.dataset.shown === next);
    steps.push(performance.now() - start);
    const startingWith = (digit) => library.search(digit, { sheet: next, prefix: true });
    const found = await Promise.all([..."123456789"].map(startingWith));
    const [label] = found.flatMap(({ hits }) => hits);
    if (!label) continue;
    await pause(400);
    start = performance.now();
    finder.field.value = label.text[0];
    await finder.typed();
    await until(() => document.querySelector(".match"));
    keys.push(performance.now() - start);
    start = performance.now();
    finder.field.value = label.title.slice(0, -4);
    await finder.typed();
    await until(() => true);
    streetKeys.push(performance.now() - start);
    closePanel();
  }
  return [steps, keys, streetKeys, [coreTime]];
})();
"""


def fetch(connection: http.client.HTTPConnection, method: str, path: str, body: object = None) -> bytes:
    connection.request(method, path, None if body is None else json.dumps(body), {"Content-Type": "application/json"})
    response = connection.getresponse()
    data = response.read()
    if response.status != 200:
        raise OSError(f"{path}: {response.status} {data[:200]!r}")
    return data


def measure_browser(port: int) -> None:
    driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
    line = next(line for line in driver.stdout or [] if "successfully" in line)
    connection = http.client.HTTPConnection("127.0.0.1", int(re.findall(r"\d+", line)[0]))
    options = {
        "args": ["--headless=new", "--no-sandbox", "--disable-background-networking", "--no-proxy-server",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        "mobileEmulation": {"deviceMetrics": {"width": 1180, "height": 820, "pixelRatio": 1, "touch": True}}}
    wishes = {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options, "timeouts": {"script": 300_000}}}}
    session = "/session/" + json.loads(fetch(connection, "POST", "/session", wishes))["value"]["sessionId"]
    try:
        fetch(connection, "POST", session + "/url", {"url": f"http://127.0.0.1:{port}/"})
        result = fetch(connection, "POST", session + "/execute/sync", {"script": IN_BROWSER, "args": []})
        names = ("step to a neighbor", "keystroke to highlights", "keystroke to a list", "loading the core")
        for name, times in zip(names, json.loads(result)["value"]):
            if times:
                print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    finally:
        fetch(connection, "DELETE", session)
        driver.terminate()


def measure_load(port: int, queries: list[str]) -> None:
    pages = json.loads(fetch(http.client.HTTPConnection("127.0.0.1", port), "GET", "/api/binder"))["pages"]
    end = time.monotonic() + 60

    def client(seed: int) -> tuple[int, int]:
        choose, connection, done, failed = random.Random(seed), http.client.HTTPConnection("127.0.0.1", port), 0, 0
        while time.monotonic() < end:
            paths = ["/" + choose.choice(pages)["picture"], "/api/search?q=" + quote(choose.choice(queries))]
            try:
                fetch(connection, "GET", choose.choice(paths + ["/api/status", "/api/marks", "/api/binder"]))
                done += 1
            except (OSError, http.client.HTTPException):
                failed += 1
                connection.close()
            time.sleep(0.02)
        return done, failed

    with ThreadPoolExecutor(50) as pool:
        done, failed = map(sum, zip(*pool.map(client, range(50))))
    print(f"50 clients for a minute: {done} requests, {failed} errors")


def measure_viewer(bolt: Path, binder: Path, queries: list[str]) -> None:
    server = subprocess.Popen([bolt, "serve", "--port", "0", binder], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True)
    try:
        port = int(re.findall(r":(\d+)/", next(iter(server.stdout or [])))[0])
        measure_browser(port)
        measure_load(port, queries)
    finally:
        server.terminate()
