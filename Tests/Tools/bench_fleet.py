"""The benchmark of a live fleet: vehicles that report, viewers that follow them, and calls that come meanwhile."""
import http.client
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench_viewer import chromium, fetch, first_link, report, serving

VEHICLES, VIEWERS = 100, 50
SECONDS_BETWEEN_REPORTS, SECONDS_BETWEEN_CALLS = 5, 20


class Drill:
    def __init__(self, port: int, seconds: int, middle: list[float], queries: list[str]) -> None:
        self.port, self.middle, self.queries = port, middle, queries
        self.end = time.monotonic() + seconds
        self.answers: list[float] = []
        self.errors: list[str] = []

    def ask(self, connection: http.client.HTTPConnection, path: str, body: object = None) -> dict:
        start = time.monotonic()
        try:
            answer = json.loads(fetch(connection, "GET" if body is None else "POST", path, body))
        except (OSError, http.client.HTTPException) as error:
            self.errors.append(str(error))
            connection.close()
            return {}
        if "after=" not in path:
            self.answers.append(time.monotonic() - start)
        return answer

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=8)

    def vehicle(self, number: int) -> None:
        connection, (lon, lat), step = self.connect(), self.middle, 0
        time.sleep(SECONDS_BETWEEN_REPORTS * number / VEHICLES)
        while time.monotonic() < self.end:
            step += 1
            place = {"lon": lon + abs(step % 40 - 20) * 5e-4, "lat": lat + (number - VEHICLES / 2) * 1e-4}
            self.ask(connection, "/api/positions", {"unit": f"E{number}", **place})
            time.sleep(SECONDS_BETWEEN_REPORTS)

    def viewer(self, _: int) -> None:
        """Asks what the viewer's scripts ask."""
        connection, marks, positions, parts = self.connect(), "", "", ""
        build = self.ask(connection, "/api/binder").get("build")
        while time.monotonic() < self.end:
            status = self.ask(connection, f"/api/status?after={marks}")
            if status.get("marks_stamp", marks) != marks:
                packed = self.ask(connection, f"/api/packed-marks?build={build}&has={parts}")
                marks, parts = status["marks_stamp"], ",".join(part["hash"] for part in packed.get("parts", []))
            if status.get("positions_stamp") not in (None, positions):
                positions = self.ask(connection, f"/api/positions?since={positions}").get("stamp", "")
            time.sleep(0.2)

    def calls(self, server: int) -> tuple[list[float], list[float]]:
        """Milliseconds from posting each call to its offer in a real browser, and the server's memory at each."""
        delays, megabytes = [], []
        with chromium() as browser:
            browser.open(first_link(self.port))
            browser.run("await until(() => store.edition);")
            while time.monotonic() < self.end:
                start, ref = time.monotonic(), f"F-{len(delays):04}"
                text = "FIRE " + self.queries[len(delays) % len(self.queries)]
                self.ask(self.connect(), "/api/calls", {"id": ref, "text": text})
                browser.run(f'await until(() => byId("offers").textContent.includes("{ref}"));')
                delays.append((time.monotonic() - start) * 1000)
                megabytes.append(int(Path(f"/proc/{server}/statm").read_text().split()[1]) * 4096 / 1e6)
                time.sleep(SECONDS_BETWEEN_CALLS)
        return delays, megabytes


def measure_fleet(bolt: Path, binder: Path, middle: list[float], queries: list[str], seconds: int) -> None:
    with serving(bolt, binder) as (server, port), ThreadPoolExecutor(VEHICLES + VIEWERS) as pool:
        drill = Drill(port, seconds, middle, queries)
        running = [pool.map(drill.vehicle, range(VEHICLES)), pool.map(drill.viewer, range(VIEWERS - 1))]
        delays, megabytes = drill.calls(server.pid)
        for group in running:
            list(group)
    print(f"{VEHICLES} vehicles and {VIEWERS} viewers for {seconds} s: {len(drill.answers)} answers, median "
          f"{statistics.median(drill.answers) * 1000:.1f} ms, {len(drill.errors)} errors", *drill.errors[:3])
    report(f"{len(delays)} calls, from the post to the offer", delays)
    print("the server's memory in MB, each minute:", *(round(size) for size in megabytes[::3]))
