"""Every route of the server and every screen of the viewer, on a small town and on one ten times as large."""
import http.client
import io
import json
import re
import shutil
import statistics
import time
from pathlib import Path
from typing import Callable
from urllib.parse import quote

from bench_commands import SIZES, Town
from bench_tools import BOLT, answer, timed
from bench_viewer import TOKENS, chromium, fetch, first_link, serving
from PIL import Image

ROUNDS = 7
# From another screen, until the frame after the one that shows it.
OPENING = """
const times = [];
for (let round = 0; round < ROUNDS; round++) {
  call.clear();
  go(ADDRESS === "#/" ? "#/help" : "#/");
  await pause(0.3);
  const start = performance.now();
  go(ADDRESS);
  await until(() => document.body.dataset.shown && (READY));
  times.push(performance.now() - start);
}
return times;
"""


def median(ask: Callable[[int], object]) -> float:
    def once(round: int) -> float:
        start = time.perf_counter()
        ask(round)
        return (time.perf_counter() - start) * 1000

    return statistics.median(map(once, range(ROUNDS)))


def measure_routes(town: Town, port: int) -> dict[str, float]:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    binder = json.loads(fetch(connection, "GET", "/api/binder"))
    (lon, lat), build, picture = town.cells[len(town.cells) // 2]["corners"][0], binder["build"], io.BytesIO()
    Image.effect_noise((1600, 1200), 20).save(picture, "JPEG")

    def post_photo(_: int) -> str:
        connection.request("POST", "/api/photos", picture.getvalue(),
                           {"Content-Type": "image/jpeg", "Authorization": "Bearer " + TOKENS[port]})
        return json.load(connection.getresponse())["photo"]

    pictures = ["/" + page["picture"] for page in binder["pages"]]
    paths = {f"/api/{name}": f"/api/{name}?build={build}&edition={binder['edition']}"
             for name in ("binder", "status", "positions", "marks", "packed-marks", "index")}
    paths |= {"/api/search": "/api/search?q=" + quote(town.house), "/photos/": "/photos/" + post_photo(0),
              "/pictures/, drawn before": pictures[0]}
    bodies = {
        "marks": lambda n: {"id": f"change-{n:04}", "mark": f"mark-{n:04}", "kind": "note", "text": "Gate",
                            "place": {"lon": lon, "lat": lat}},
        "calls": lambda n: {"id": f"F{n}", "text": f"STRUCTURE FIRE {town.house} SMOKE SHOWING"},
        "positions": lambda n: {"unit": "E1", "lon": lon + n * 1e-4, "lat": lat},
        "push": lambda n: {"endpoint": f"https://push.example/{n}"},
        "sync": lambda _: {}}
    return {
        **{f"GET {name}": median(lambda _: fetch(connection, "GET", path)) for name, path in paths.items()},
        "GET /pictures/, drawn now": median(lambda n: fetch(connection, "GET", pictures[1 + n])),
        **{f"POST /api/{name}": median(lambda n: fetch(connection, "POST", f"/api/{name}", body(n)))
           for name, body in bodies.items()},
        "POST /api/photos": median(post_photo)}


def measure_screens(town: Town, port: int) -> dict[str, float]:
    sheet = town.cells[len(town.cells) // 2]["name"]
    mark = answer("mark", "list", "--sheet", sheet, "--kind", "hydrant", "--limit", 1, town.maps)["marks"][0]["id"]
    on_call, in_panel = 'document.querySelector("#call:not([hidden]) .hydrant")', "panel.kind"
    screens = {
        "the overview": ("#/", "true"), "a sheet": (f"#/sheet/{sheet}", f"mapView.page.sheet === '{sheet}'"),
        "the map": (f"#/map/{sheet}", "mapView.isSurface"), "a call": ("#/find/" + quote(town.house), on_call),
        "a mark": (f"#/mark/{mark}", in_panel), "a form": (f"#/fill/{mark}?form=flow-test", in_panel),
        "a list of hydrants": ("#/list/hydrant", in_panel), "a round": ("#/report/round", in_panel),
        "the report of all hydrants": ("#/report/hydrants", in_panel),
        "the totals of hydrants": ("#/totals/hydrant", in_panel),
        "a survey": ("#/survey/" + answer("survey", "Lanes", town.maps)["mark"]["id"], "true"),
        **{f"#/{name}": (f"#/{name}", in_panel)
           for name in ("calls", "maps", "marks", "settings", "help", "new-alert", "new-survey")}}
    with chromium() as browser:
        browser.open(first_link(port))
        browser.run("await until(() => document.body.dataset.shown);"
                    "await until(() => library.binder.pages.length > MOST_PAGES_UNASKED || store.edition);")
        return {name: statistics.median(browser.run(
            f"const ADDRESS = {json.dumps(address)}, ROUNDS = {ROUNDS};" + OPENING.replace("READY", ready)))
            for name, (address, ready) in screens.items()}


def measure(town: Town) -> dict[str, float]:
    timed([BOLT, "mark", "import", town.hydrants, "--kind", "hydrant", town.maps])
    (town.folder / "remote").mkdir()
    timed([BOLT, "publish", town.folder / "remote", town.maps])
    # The server is to draw these itself.
    for sheet in town.files[:2 * ROUNDS]:
        (town.maps / "Renders" / f"{sheet.stem}.png").unlink()
    start = time.perf_counter()
    with serving(BOLT, town.maps) as (server, port):
        figures = {"`serve`, until it listens": (time.perf_counter() - start) * 1000}
        figures |= measure_routes(town, port) | measure_screens(town, port)
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
    shutil.rmtree(town.folder)
    return figures | {"the server's peak memory, MB": int(peak) / 1024}


def screens(_: Path, scratch: Path) -> None:
    small, large = (measure(Town(scratch / f"town{sheets}", sheets)) for sheets in SIZES)
    print("| route or screen | small, ms | large, ms | growth |\n|---|---|---|---|")
    for name in small:
        print(f"| {name} | {small[name]:.1f} | {large[name]:.1f} | {large[name] / small[name]:.1f} |")
