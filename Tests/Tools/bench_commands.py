"""Every command on a small town and on one ten times as large, beside a peer where there is one."""
import json
import shutil
import subprocess
import time
from pathlib import Path
from typing import Callable, NamedTuple

from bench_tools import BOLT, answer, queries, redraw, timed, writable_copy, write_hydrants

SIZES = (25, 250)
HYDRANTS_PER_SHEET = 200
REPORTING_DIFFERENCES = ("diff", "audit", "place")
ALERT = ("<alert><identifier>a</identifier><status>Actual</status><msgType>Alert</msgType><info><event>Flood</event>"
         "<area><polygon>0,-170 80,-170 80,0 0,0 0,-170</polygon></area></info></alert>")


class Figure(NamedTuple):
    seconds: float
    megabytes: float
    peer: str
    peer_seconds: float


class Town:
    """A binder as a GIS would export it, with the tables that it was drawn from."""

    def __init__(self, folder: Path, sheets: int) -> None:
        self.folder, self.sheets = folder, sheets
        self.maps, self.tables, self.hydrants = folder / "Maps", folder / "tables", folder / "hydrants.csv"
        self.generate(self.maps)
        self.generate(self.tables, "tables")
        self.files = sorted(self.maps.glob("*.pdf"))
        self.cells = write_hydrants(self.maps, self.hydrants, HYDRANTS_PER_SHEET * sheets, .006 * sheets ** .5)
        known = queries(self.maps)
        self.house, self.station = known[len(known) // 2], known[len(known) // 3]
        self.figures: dict[str, Figure] = {}

    def generate(self, folder: Path, *form: str) -> None:
        subprocess.run([BOLT.with_name("bolt-samples"), folder, str(self.sheets), *form], check=True)

    def time(self, name: str, *words: object, peer: list[list] | None = None,
             before: Callable[[], object] = lambda: None, rounds: int = 3) -> None:
        """The best of some rounds, or the first if that is slow. `before` is not timed."""
        def best(*commands: list, before: Callable[[], object]) -> tuple[float, float]:
            results: list[tuple[float, float]] = []
            while not results or len(results) < rounds and min(results)[0] < 1.5:
                before()
                results.append(timed(*commands, worst_status=int(words[0] in REPORTING_DIFFERENCES)))
            return min(results)

        theirs = (str(peer[0][0]), best(*peer, before=lambda: None)[0]) if peer else ("", 0.0)
        self.figures[name] = Figure(*best([BOLT, *words], before=before), *theirs)

    def each(self, *words: object) -> list[list]:
        return [[file if word is ... else word for word in words] for file in self.files]


def reading(town: Town, cache: Path) -> None:
    maps, addresses = town.maps, ["--addresses", town.tables / "addresses.csv"]

    def forget() -> None:
        shutil.rmtree(cache, ignore_errors=True)

    for command, peer in (("links", town.each("pdfinfo", ...)), ("list", town.each("pdfinfo", ...)),
                          ("validate", town.each("qpdf", "--check", ...)), ("labels", town.each("pdftotext", ..., "-")),
                          ("inspect", None), ("index", town.each("pdftotext", ..., "-"))):
        town.time(f"`{command}`, cold", command, maps, peer=peer, before=forget)
    changed = town.folder / "changed"
    answer("index", writable_copy(maps, changed))
    sheet = changed / town.files[len(town.files) // 2].name
    town.time("`index` after one sheet changed", "index", changed, before=lambda: redraw(sheet))
    town.time("`diff`", "diff", maps, changed)
    town.time("`symbols`", "symbols", maps)
    town.time("`roads`", "roads", "--geojson", maps)
    town.time("`streets`", "streets", maps)
    town.time("`search`", "search", town.house, maps)
    town.time("`route`", "route", town.house, "--from", town.station, maps)
    town.time("`audit`", "audit", *addresses, maps)


def writing(town: Town) -> None:
    maps, out, book, theirs = town.maps, town.folder / "out", town.folder / "book.pdf", town.folder / "peer"
    theirs.mkdir()

    def clear() -> None:
        shutil.rmtree(out, ignore_errors=True)

    town.time("`book`", "book", "--out", book, maps,
              peer=[["qpdf", "--empty", "--pages", *town.files, "--", theirs / "book.pdf"]])
    clear()
    town.time("`import` of that book", "import", book, "--out", out, rounds=1,
              peer=[["qpdf", "--split-pages", book, theirs / "%d.pdf"]])
    town.time("`link`", "link", "--neighbors", "--out", out, maps, before=clear)
    tables = [word for table in town.tables.iterdir() for word in (f"--{table.stem}", table)]
    town.time("`make`", "make", *tables, "--out", out, before=clear)
    town.time("`update`, a first edition", "update", maps, out, before=clear, rounds=1)
    drawings = [["mutool", "draw", "-q", "-r", 200, "-o", theirs / f"{file.stem}.png", file] for file in town.files]
    town.time("`render`", "render", "--force", maps, peer=drawings)
    town.time("`export`", "export", out, maps, before=clear)
    clear()
    town.generate(town.folder / "export", "export")
    timed([BOLT, "import", town.folder / "export", "--overview", "Book_Front", "--out", out])
    town.time("`place`", "place", out, rounds=1)
    remote, engine = town.folder / "remote", town.folder / "engine"
    remote.mkdir()
    town.time("`publish`, the first time", "publish", remote, maps, peer=[["rclone", "copy", maps, theirs / "1"]],
              rounds=1)
    town.time("`sync`, the first time", "sync", remote, engine, peer=[["rclone", "copy", remote, theirs / "2"]],
              rounds=1)
    town.time("`status`", "status", engine, peer=[["rclone", "check", remote, theirs / "2"]])


def marking(town: Town) -> None:
    maps, folder, package = town.maps, town.folder, town.folder / "peer.gpkg"
    town.time("`mark import`", "mark", "import", town.hydrants, "--kind", "hydrant", maps, rounds=1,
              peer=[["ogr2ogr", "-oo", "X_POSSIBLE_NAMES=lon", "-oo", "Y_POSSIBLE_NAMES=lat", package, town.hydrants]])
    town.time("`mark export`", "mark", "export", "--out", folder / "ours.geojson", maps,
              peer=[["ogr2ogr", "-f", "GeoJSON", "/vsistdout/", package]])
    town.time("`mark list`", "mark", "list", maps, peer=[["ogrinfo", "-al", package]])
    town.time("`nearest`", "nearest", town.house, maps)
    town.time("`runsheet`", "runsheet", town.house, "--from", town.station, "--out", folder / "run.pdf", maps)
    town.time("`report`", "report", "hydrants", maps)
    sheet = town.cells[len(town.cells) // 2]["name"]
    town.time("`report` of one sheet's round", "report", "round", "--sheet", sheet, maps)
    incident = answer("mark", "add", "--kind", "incident", "--sheet", sheet, "--at", "300,200", maps)["mark"]["id"]
    change = {"mark": "bench-mark", "id": "bench-change", "kind": "note", "text": "Gate",
              "place": {"sheet": sheet, "x": 300, "y": 200}}
    (folder / "changes.json").write_text(json.dumps({"bolt_changes": 1, "changes": [{"change": change}]}))
    for words in (["add", "--sheet", sheet, "--text", "Gate"], ["edit", "H-11", "--status", "out of service"],
                  ["comment", "H-12", "--text", "Stiff"], ["show", "H-12"], ["remove", "H-13"], ["check", "H-14"],
                  ["test", "H-15", "--static", 80, "--residual", 60, "--pitot", 36],
                  ["fill", incident, "--form", "attendance", "--field", "names=Ruiz"],
                  ["print", "H-15", "--out", folder / "mark.pdf"], ["take", folder / "changes.json"]):
        town.time(f"`mark {words[0]}`", "mark", *words, maps, rounds=1)
    (folder / "alert.xml").write_text(ALERT)
    town.time("`feed`", "feed", "--format", "cap", "--source", folder / "alert.xml", maps, rounds=1)
    town.time("`survey`", "survey", "Lanes", maps, rounds=1)
    town.time("`manual`", "manual", "man")


def following(town: Town) -> float:
    """Seconds from a reading in another band until `mark follow` ends."""
    (town.maps / "bolt.ini").write_text("[kind water-source]\nbands.level = 0 low red, 2 high blue\n")
    source = answer("mark", "add", "--kind", "water-source", "--sheet", town.cells[0]["name"], "--at", "300,200",
                    "--field", "level=1", town.maps)["mark"]["id"]
    follower = subprocess.Popen([BOLT, "mark", "follow", source, town.maps], stdout=subprocess.DEVNULL,
                                stderr=subprocess.DEVNULL)
    time.sleep(1.3)
    answer("mark", "edit", source, "--field", "level=3", town.maps)
    start = time.perf_counter()
    follower.wait(timeout=30)
    return time.perf_counter() - start


def commands(_: Path, scratch: Path) -> None:
    towns = [Town(scratch / f"town{sheets}", sheets) for sheets in SIZES]
    for town in towns:
        reading(town, scratch / "cache")
        writing(town)
        marking(town)
    print("| job | small, s | large, s | growth | peak memory, MB | times the peer's time |\n|---|---|---|---|---|---|")
    for name, small in towns[0].figures.items():
        large = towns[1].figures[name]
        ratios = [figure.seconds / figure.peer_seconds for figure in (small, large) if figure.peer]
        beside = "{:.2f} and {:.2f} of {}".format(*ratios, small.peer) if ratios else ""
        print(f"| {name} | {small.seconds:.3f} | {large.seconds:.3f} | {large.seconds / small.seconds:.1f} "
              f"| {small.megabytes:.0f} and {large.megabytes:.0f} | {beside} |")
    print(f"\nmark follow: {following(towns[1]):.2f} s")
    for town in towns:
        shutil.rmtree(town.folder)
