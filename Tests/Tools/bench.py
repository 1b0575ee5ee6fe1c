"""Times bolt beside its peers, on a given binder or a generated one. `make bench` runs it."""
import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import bench_reading
import bench_years
from bench_accuracy import measure_accuracy, measure_routes, read_addresses
from bench_commands import commands
from bench_fleet import measure_fleet
from bench_imagery import write_imagery_book
from bench_messages import measure_messages, message
from bench_screens import screens
from bench_tools import BOLT, CORES, answer, queries, quick, redraw, timed, writable_copy, write_hydrants
from bench_viewer import measure_viewer

PDFIUM = """
import sys, pathlib, pypdfium2
for file in sys.argv[2:]:
    for number, page in enumerate(pypdfium2.PdfDocument(file)):
        picture = page.render(scale=200 / 72).to_pil()
        picture.save(f"{sys.argv[1]}/{pathlib.Path(file).stem}-{number}.png", compress_level=1)
"""


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*.png")) / 1e6


def race(binder: Path, scratch: Path) -> None:
    """Of the tools in Debian and PyPI that were tried, these two peers are the fastest."""
    files, out = sorted(binder.rglob("*.pdf")), scratch / "pictures"
    runs = {
        "bolt render": [[BOLT, "render", "--dpi", 200, "--out", out, binder]],
        "bolt render --palette": [[BOLT, "render", "--dpi", 200, "--palette", "--out", out, binder]],
        "PDFium with Pillow": [[sys.executable, "-c", PDFIUM, out, *files[core::CORES]] for core in range(CORES)],
        "mutool draw": [["mutool", "draw", "-q", "-r", 200, "-o", out / f"{f.stem}-%d.png", f] for f in files],
    }
    # The best of three rounds, taken in turns, so that a slow spell of the machine does not fall on one tool.
    results: dict[str, list[tuple[float, float, float]]] = {name: [] for name in runs}
    for name in 3 * list(runs):
        out.mkdir()
        results[name].append((*timed(*runs[name]), megabytes(out)))
        shutil.rmtree(out)
    print("| 200 dpi | seconds | times bolt's | PNGs, MB | peak memory, MB |\n|---|---|---|---|---|")
    ours = min(results["bolt render"])[0]
    for name, rounds in results.items():
        seconds, peak, size = min(rounds)
        print(f"| {name} | {seconds:.1f} | {seconds / ours:.1f} | {size:.1f} | {peak:.0f} |")


def peers(binder: Path, scratch: Path) -> None:
    race(binder, scratch)


def imagery(binder: Path, scratch: Path) -> None:
    print("\nOn imagery:\n")
    race(write_imagery_book(scratch / "imagery"), scratch)


def render(binder: Path, scratch: Path) -> None:
    words = ["render", "--dpi", 200, "--out", scratch / "renders", binder]
    print("render: {:.2f} s, {:.0f} MB".format(*timed([BOLT, *words])))
    print("second render: {:.3f} s".format(timed([BOLT, *words])[0]))
    print("render --verify: {:.3f} s".format(timed([BOLT, *words, "--verify"])[0]))
    shutil.rmtree(scratch / "renders")


def search(binder: Path, scratch: Path) -> None:
    shutil.rmtree(scratch / "cache", ignore_errors=True)
    print("index: {:.2f} s, {:.0f} MB".format(*timed([BOLT, "index", binder])), answer("index", binder))
    known = queries(binder)
    print("search:", quick("search", known[len(known) // 2], binder))
    choose = random.Random(1)
    addresses = choose.choices(known, k=10_000)
    for name, lines in (("queries", addresses), ("messages", [message(address, choose) for address in addresses])):
        (scratch / name).write_text("\n".join(lines))
        print(f"10,000 {name}: {timed([BOLT, 'search', '--json', '--batch', scratch / name, binder])[0]:.2f} s")


def roads(binder: Path, scratch: Path) -> None:
    shutil.rmtree(scratch / "cache", ignore_errors=True)
    known = queries(binder)
    # A search indexes the sheets, and leaves the network to the first command that needs it.
    timed([BOLT, "search", known[0], binder])
    print("road network: {:.2f} s, {:.0f} MB".format(*timed([BOLT, "index", binder])))
    choose = random.Random(1)
    trips = [choose.sample(known, 2) for _ in range(500)]
    (scratch / "trips").write_text("".join(f"{start}\t{end}\n" for start, end in trips))
    batch = [BOLT, "route", "--json", "--batch", scratch / "trips", binder]
    seconds, peak = timed(batch)
    lengths = [json.loads(line)["meters"] for line in subprocess.check_output(batch).splitlines()]
    found = sorted((meters, trip) for meters, trip in zip(lengths, trips) if meters)
    if not found:
        return print("routes: none was found")
    print(f"500 trips, {len(found)} with a route: {seconds / 500 * 1000:.1f} ms each, {peak:.0f} MB")
    meters, (start, end) = found[len(found) // 2]
    print(f"one route of {meters / 1000:.1f} km:", quick("route", end, "--from", start, binder))


def validate(binder: Path, scratch: Path) -> None:
    shutil.rmtree(scratch / "cache", ignore_errors=True)
    print("validate: {:.2f} s, {:.0f} MB".format(*timed([BOLT, "validate", binder])))
    print("second validate:", quick("validate", binder))


def large(binder: Path, scratch: Path) -> None:
    sheet = max(binder.rglob("*.pdf"), key=lambda file: file.stat().st_size)
    for width in (15_500, 40_000):
        seconds, peak = timed([BOLT, "render", "--width", width, "--out", scratch / "large", sheet])
        print(f"{sheet.name} at {width} pixels wide: {seconds:.1f} s, {peak:.0f} MB")


def update(binder: Path, scratch: Path) -> None:
    """Each way starts from an empty index. The second edition differs in one sheet."""
    export = writable_copy(binder, scratch / "export")
    sheet = min((file for file in export.glob("*.pdf") if file.stem != "grid"), key=lambda file: file.name)
    first, second, whole = scratch / "first", scratch / "second", scratch / "whole"

    def steps(last: Path | None, out: Path) -> list[list]:
        return [["link", *(["--from", last] if last else []), "--out", out, export], ["validate", out],
                ["index", out], *([["diff", last, out]] if last else []), ["render", out]]

    for edition, last, out in (("first", None, first), ("second", first, second)):
        for name, lines in (("update", [["update", export, whole]]), ("the single steps", steps(last, out))):
            runs = [timed(["env", f"BOLT_CACHE={scratch / name}", BOLT, *words]) for words in lines]
            seconds, peaks = zip(*runs)
            print(f"{edition} edition, {name}: {sum(seconds):.1f} s, {max(peaks):.0f} MB")
        redraw(sheet)


def marks(binder: Path, scratch: Path) -> None:
    copy = writable_copy(binder, scratch / "marked")
    cells = write_hydrants(copy, scratch / "hydrants.csv", 50_000, .15)
    if not cells:
        return print("marks: skipped, since the binder is not georeferenced")
    query = queries(copy)[0]
    timed([BOLT, "mark", "import", scratch / "hydrants.csv", "--kind", "hydrant", copy])
    print("nearest:", quick("nearest", query, copy))
    for words in (["--sheet", cells[0]["name"]], ["--text", "H-4321"], ["--field", "flow>=1995"], ["--limit", 20]):
        print("mark list", *words, quick("mark", "list", *words, copy))


def tables(binder: Path, scratch: Path) -> None:
    """The peer only copies the table into a GeoPackage."""
    table = scratch / "addresses.csv"
    cells = [sheet for sheet in answer("list", binder)["sheets"] if sheet["corners"] and sheet["kind"] == "cell"]
    if not cells:
        return print("tables: skipped, since the binder is not georeferenced")
    choose, (lon, lat) = random.Random(1), cells[0]["corners"][0]
    table.write_text("Add_Number,St_Name,St_PosTyp,Post_Comm,lon,lat\n" + "".join(
        f"{1 + n % 250},Name{n // 250},Street,Town,{lon + choose.random() / 5:.6f},{lat + choose.random() / 5:.6f}\n"
        for n in range(500_000)))
    timed([BOLT, "index", binder])
    peer = ["ogr2ogr", "-oo", "X_POSSIBLE_NAMES=lon", "-oo", "Y_POSSIBLE_NAMES=lat", f"{table}.gpkg", table]
    print("500,000 addresses: {:.1f} s, {:.0f} MB; ogr2ogr {:.1f} s, {:.0f} MB".format(
        *timed([BOLT, "index", "--addresses", table, binder]), *timed(peer)))


def place(_: Path, scratch: Path) -> None:
    for maps in (200, 2000):
        export, raw = scratch / f"export{maps}", scratch / f"raw{maps}"
        subprocess.run([BOLT.with_name("bolt-samples"), export, str(maps), "export"], check=True)
        timed([BOLT, "import", export, "--overview", "Book_Front", "--out", raw])
        seconds, peak = timed([BOLT, "place", raw])
        sheets = [sheet for sheet in answer("list", raw)["sheets"] if sheet["kind"] != "document"]
        placed = sum(bool(sheet["placed_by"]) for sheet in sheets)
        print(f"place, with reading: {placed} of {len(sheets)} maps, {seconds:.1f} s, {peak:.0f} MB")


def reading(binder: Path, scratch: Path) -> None:
    print("text: index {:.1f} s, {:.0f} MB".format(*timed([BOLT, "index", binder])))
    text = answer("labels", binder)["labels"]
    for form, convert in bench_reading.FORMS.items():
        folder = scratch / form
        folder.mkdir()
        names = [sheet.stem for sheet in binder.glob("*.pdf")] if form == "outlines" else bench_reading.busiest(text, 6)
        for name in names:
            convert(binder / f"{name}.pdf", folder / f"{name}.pdf")
        seconds, peak = timed([BOLT, "index", folder])
        found = bench_reading.score(answer("labels", folder)["labels"], [row for row in text if row["sheet"] in names])
        print(f"{form}: {len(names)} sheets, index {seconds:.1f} s, {peak:.0f} MB; {found}")


def viewer(binder: Path, scratch: Path) -> None:
    copy = writable_copy(binder, scratch / "served")
    known, sheets = queries(copy), len(list(copy.rglob("*.pdf")))
    if not write_hydrants(copy, scratch / "hydrants.csv", max(1000, 10 * sheets), .003 * sheets ** .5):
        return print("viewer: skipped, since the binder is not georeferenced")
    timed([BOLT, "mark", "import", scratch / "hydrants.csv", "--kind", "hydrant", copy])
    next(query for query in known if not subprocess.run(
        [BOLT, "mark", "add", "--kind", "station", "--address", query, copy], capture_output=True).returncode)
    measure_viewer(BOLT, copy, known)


def fleet(binder: Path, scratch: Path) -> None:
    copy = writable_copy(binder, scratch / "fleet")
    cells = write_hydrants(copy, scratch / "hydrants.csv", 1000, .02)
    if not cells:
        return print("fleet: skipped, since the binder is not georeferenced")
    timed([BOLT, "mark", "import", scratch / "hydrants.csv", "--kind", "hydrant", copy])
    measure_fleet(BOLT, copy, cells[len(cells) // 2]["corners"][0], queries(copy), seconds=600)


def years(binder: Path, scratch: Path) -> None:
    figures = []
    for name in ("new", "old"):
        copy = writable_copy(binder, scratch / name)
        if not write_hydrants(copy, scratch / "hydrants.csv", 1000, .02):
            return print("years: skipped, since the binder is not georeferenced")
        timed([BOLT, "mark", "import", scratch / "hydrants.csv", "--kind", "hydrant", copy])
        hydrants = [mark["id"] for mark in answer("mark", "list", copy)["marks"]]
        if name == "old":
            bench_years.write_history(copy, hydrants)
        query = next(query for query in queries(copy) if answer("nearest", query, copy)["marks"])
        figures.append(bench_years.measure_use(BOLT, copy, query, hydrants[0]))
    for job, new in figures[0].items():
        old = figures[1][job]
        print(f"{job}: {new:.0f} ms when new, {old:.0f} ms with {bench_years.FILES} files; {old / new:.1f} times")


def make(binder: Path, scratch: Path) -> None:
    """A made binder is made again from its own tables. For any other, the town is generated."""
    tables, county, made, atlas = scratch / "town", scratch / "county", scratch / "made", scratch / "atlas"
    for folder, sheets in ((tables, 49), (county, 1500)):
        subprocess.run([BOLT.with_name("bolt-samples"), folder, str(sheets), "tables"], check=True)

    def making(folder: Path) -> list:
        shutil.rmtree(made, ignore_errors=True)
        files = [(f"--{name}", folder / f"{name}.csv") for name in ("addresses", "centerlines", "hydrants", "basemap")]
        return [BOLT, "make", *(word for pair in files if pair[1].exists() for word in pair), "--paper", "tabloid",
                "--scale", "1:2400", "--out", made]

    def report(name: str, rounds: list[tuple[float, float]], folder: Path) -> None:
        files = list(folder.glob("*.pdf"))
        size = sum(file.stat().st_size for file in files) / 1e6
        print("{}: {} sheets of {:.1f} MB in {:.2f} s, {:.0f} MB".format(name, len(files), size, *min(rounds)))

    addresses = len((county / "addresses.csv").read_text().splitlines()) - 1
    report(f"a county of {addresses} addresses", [timed(making(county))], made)
    if (binder / "layout.json").exists():
        for table in tables.iterdir():
            table.unlink()
        for table in binder.glob("*.csv"):
            shutil.copy(table, tables)
        if answer("mark", "list", "--kind", "hydrant", binder)["marks"]:
            timed([BOLT, "mark", "export", "--kind", "hydrant", "--out", tables / "hydrants.csv", binder])
    report("bolt make", [timed(making(tables)) for _ in range(3)], made)
    # QGIS is handed its data ready, in its own format, and the cells.
    package = scratch / "town.gpkg"
    for table in tables.iterdir():
        buildings = ["-nln", "buildings", "-where", "kind = 'building'", "-nlt", "MULTIPOLYGON"]
        subprocess.run(["ogr2ogr", "-append", "-a_srs", "EPSG:4326", "-oo", "X_POSSIBLE_NAMES=lon*", "-oo",
                        "Y_POSSIBLE_NAMES=lat*", *(buildings if table.stem == "basemap" else []), package, table])
    cells = [sheet for sheet in answer("list", made)["sheets"] if sheet["corners"] and sheet["kind"] != "overview"]
    atlas.mkdir()
    for count in (1, CORES):
        for part in range(count):
            (scratch / f"{part}.json").write_text(json.dumps(cells[part::count]))
        script = Path(__file__).with_name("qgis_atlas.py")
        runs = [["/usr/bin/python3", script, package, scratch / f"{part}.json", atlas] for part in range(count)]
        report(f"QGIS, {count} at once", [timed(*runs) for _ in range(3)], atlas)


def main() -> None:
    parts = {part.__name__: part for part in (
        peers, imagery, commands, screens, render, search, roads, validate, place, reading, update, make,
        large, tables, marks, viewer, fleet, years)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binder", type=Path)
    parser.add_argument("--addresses", type=Path, help="measure the accuracy of search against this file instead")
    parser.add_argument("--centerlines", type=Path, help="with --addresses, also measure routes and messages")
    parser.add_argument("--sheets", type=int, default=49, help="how many to generate when no binder is given")
    parser.add_argument("parts", nargs="*", help=" ".join(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ.update(BOLT_CACHE=str(scratch / "cache"), XDG_STATE_HOME=str(scratch / "state"))
        binder = options.binder or scratch / "Maps"
        if not options.binder:
            subprocess.run([BOLT.with_name("bolt-samples"), binder, str(options.sheets)], check=True)
        print(f"{len(list(binder.rglob('*.pdf')))} sheets, {CORES} cores\n")
        if options.addresses and options.centerlines:
            measure_routes(BOLT, binder, options.addresses, options.centerlines)
            measure_messages(BOLT, binder, read_addresses(options.addresses), options.addresses, options.centerlines)
        if options.addresses:
            return measure_accuracy(BOLT, binder, options.addresses)
        for part in options.parts or parts:
            parts[part](binder.resolve(), scratch)
            sys.stdout.flush()


main()
