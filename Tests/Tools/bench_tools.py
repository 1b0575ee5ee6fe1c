"""What the parts of the benchmark share: timing, and the making of their inputs."""
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2

BOLT = Path(".build/release/bolt").resolve()
CORES = len(os.sched_getaffinity(0))


def timed(*commands: list, worst_status: int = 1) -> tuple[float, float]:
    """Seconds for all the commands, a core each, and the peak memory of the largest process in MB."""
    def run(command: list) -> float:
        done = subprocess.run(["time", "-f", "\n%M", *map(str, command)], stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True, errors="replace")
        if done.returncode > worst_status:
            sys.exit(f"{command[:3]} failed: {done.stderr}")
        return int(done.stderr.split()[-1]) / 1024

    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        peak = max(pool.map(run, commands))
    return time.perf_counter() - start, peak


def quick(*words: object) -> str:
    """The median of 21 whole runs of bolt."""
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([BOLT, *map(str, words)], capture_output=True)
        return time.perf_counter() - start

    once()
    return f"{statistics.median(once() for _ in range(21)) * 1000:.1f} ms"


def answer(*words: object) -> dict:
    return json.loads(subprocess.run([BOLT, *map(str, words), "--json"], capture_output=True).stdout)


def queries(binder: Path) -> list[str]:
    streets = answer("streets", binder)["streets"]
    ranges = [part for street in streets for part in street["ranges"]]
    return [f"{part['from']} {part['name']}" for part in ranges if part["from"]] or ["1 Main St"]


def writable_copy(binder: Path, folder: Path) -> Path:
    shutil.copytree(binder, folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    return folder


def write_hydrants(binder: Path, file: Path, count: int, reach: float) -> list[dict]:
    """Scatters them `reach` degrees around the middle cell. Returns the cells that are on the ground."""
    cells = [sheet for sheet in answer("list", binder)["sheets"] if sheet["corners"] and sheet["kind"] == "cell"]
    if cells:
        choose, (lon, lat) = random.Random(1), cells[len(cells) // 2]["corners"][0]
        file.write_text("id,lon,lat,flow\n" + "".join(
            f"H-{n},{lon + choose.uniform(-reach, reach):.6f},{lat + choose.uniform(-reach, reach) / 1.5:.6f},"
            f"{400 + n % 1600}\n" for n in range(count)))
    return cells


def redraw(sheet: Path) -> None:
    """Adds a box to it."""
    document = pypdfium2.PdfDocument(sheet.read_bytes())
    box = pypdfium2.raw.FPDFPageObj_CreateNewRect(300, 300, 20, 20)
    pypdfium2.raw.FPDFPath_SetDrawMode(box, pypdfium2.raw.FPDF_FILLMODE_WINDING, True)
    page = document[0]
    pypdfium2.raw.FPDFPage_InsertObject(page, box)
    page.gen_content()
    document.save(sheet)
