"""Runs seeded mutations of the sample PDFs, and of scans of them, through every reading command: mutate.py BOLT COUNT.

A worker may die of one, which becomes a finding on that sheet. Bolt itself may neither crash nor hang.
"""
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = Path("SamplePDFs").resolve()
EXTREMES = [b"0", b"-1", b"2147483648", b"99999999999999999999", b"0.0000001", b"null", b"[]", b"(x)", b"1 0 R"]
COMMANDS = [
    "links", "list --grid", "labels --json", "validate --json", "index", "search 214 Cedar St --image hit.png",
    "streets --out streets.pdf", f"audit --addresses {SAMPLES}/addresses.csv", "render --dpi 20 --out pictures",
    f"diff {SAMPLES}/Atlas", "link --neighbors --repair --dry-run", "import --dry-run", "book --out book.pdf", "status",
    "nearest 214 Cedar St", "symbols", "roads --image roads.png", "place --anew",
]


def mutated(original: bytes, choose: random.Random) -> bytes:
    data = bytearray(original)
    # Half go for the few bytes that hold boxes, links and georeferencing.
    span = choose.choice([len(data), data.index(b"stream")])
    for _ in range(choose.choice([1, 1, 3, 12])):
        at, kind = choose.randrange(max(1, min(span, len(data)))), choose.randrange(10)
        number = re.compile(rb"-?[0-9.]+").search(data, at)
        if kind < 5 and number:
            data[number.start():number.end()] = choose.choice(EXTREMES)
        elif kind < 8:
            data[at:at + 1] = choose.randbytes(1)
        else:
            data[at:at + choose.randrange(200)] = original[choose.randrange(len(original)):][:choose.randrange(200)]
    return bytes(data[:choose.randrange(len(data))] if choose.random() < 0.03 else data)


def write_scans(folder: Path) -> list[Path]:
    """A corner of one sheet in each format, small enough to be read in a moment."""
    for flags in ("-png", "-jpeg", "-tiff -tiffcompression lzw", "-tiff -mono -tiffcompression ccittfax4"):
        name = folder / f"scan{len(flags)}"
        subprocess.run(["pdftoppm", *flags.split(), *"-r 200 -x 300 -y 300 -W 400 -H 300 -singlefile".split(),
                        SAMPLES / "Atlas/A1.pdf", name], check=True)
    return sorted(folder.iterdir())


def mutated_scan(original: bytes, choose: random.Random) -> bytes:
    data = bytearray(original)
    for _ in range(choose.choice([1, 2, 8])):
        # Sizes and resolutions stand at the start, or in a TIFF at the end.
        data[choose.choice([choose.randrange(200), -1 - choose.randrange(300), choose.randrange(len(data))])] = \
            choose.choice([0, 255, choose.randrange(256)])
    return bytes(data)


def main() -> None:
    bolt, count = Path(sys.argv[1]).resolve(), int(sys.argv[2])
    sheets, statuses = sorted((SAMPLES / "Atlas").glob("*.pdf")), []
    rounds = -(-count // len(sheets))
    with tempfile.TemporaryDirectory() as name:
        scans = {scan.name: scan.read_bytes() for scan in write_scans(Path(name))}
    for seed in range(rounds):
        with tempfile.TemporaryDirectory() as name:
            scratch, choose = Path(name), random.Random(seed)
            (scratch / "Maps").mkdir()
            (scratch / "Maps/bolt.ini").write_text("[limits]\nworker_seconds = 5\nrender_megapixels = 50")
            for sheet in sheets:
                (scratch / "Maps" / sheet.name).write_bytes(mutated(sheet.read_bytes(), choose))
            commands = [f"{command} Maps" for command in COMMANDS]
            for scan, data in scans.items():
                (scratch / scan).write_bytes(mutated_scan(data, choose))
                commands += [f"import {scan} --out {scan}.book", f"labels {scan}.book"]
            for command in commands:
                statuses.append(subprocess.run(["timeout", "120", bolt, *command.split()], cwd=scratch,
                                               env={**os.environ, "BOLT_CACHE": "cache"},
                                               capture_output=True).returncode)
                if statuses[-1] not in (0, 1, 2):
                    kept = shutil.copytree(scratch, f".build/mutation-{seed}", dirs_exist_ok=True)
                    print(f"in {kept}, bolt {command}: status {statuses[-1]}", flush=True)
    failures = sum(status not in (0, 1, 2) for status in statuses)
    print(f"{rounds * len(sheets)} mutated PDFs and {rounds * len(scans)} pictures, {len(statuses)} runs, "
          f"{failures} crashes or hangs")
    sys.exit(failures > 0)


main()
