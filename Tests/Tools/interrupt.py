"""Kills `make` and `update` at random moments, and runs them out of disk space: interrupt.py BOLT COUNT.

The binder must be wholly the old edition or wholly the new, with its notes, and running the command again must finish
the job and leave nothing behind. The disk is a tmpfs, so this needs a mount namespace of its own.
"""
import hashlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOLT, COUNT, SAMPLES = Path(sys.argv[1]).resolve(), int(sys.argv[2]), Path("SamplePDFs").resolve()
TABLES = " ".join(f"--{name} {SAMPLES}/{name}.csv" for name in ("addresses", "centerlines", "hydrants", "basemap"))
NOTE = "bolt mark add --lon -123.417 --lat 45.307 --text 'Gate is chained' Maps"
# What is there before, and the command.
JOBS = {
    "make": ("true", f"make {TABLES} --out Maps"),
    "update from a table": (f"bolt make {TABLES} --out Maps && {NOTE} && sed 2,5d {SAMPLES}/addresses.csv > new.csv",
                            "update --addresses new.csv Maps"),
    "update from an export": (f"cp -r {SAMPLES}/Atlas Export && bolt update Export Maps && {NOTE}"
                              " && gs -q -sDEVICE=pdfwrite -o box.pdf -c '300 300 9 9 rectfill showpage'"
                              " && qpdf --replace-input --overlay box.pdf -- Export/A1.pdf",
                              "update Export Maps"),
}
PLENTY = 500_000_000


def shell(line: str) -> subprocess.CompletedProcess:
    return subprocess.run(line, shell=True, capture_output=True, text=True)


def edition(folder: Path) -> dict[str, str]:
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest()
            for file in folder.glob("*") if file.suffix in (".pdf", ".csv")}


def leftovers() -> list[str]:
    return [str(path) for path in Path().rglob(".*") if path.name != ".bolt" and ".bolt" not in path.parts]


def resize(size: int) -> None:
    subprocess.run(["mount", "-o", f"remount,size={size}", Path.cwd()], check=True)


def restore(saved: Path) -> None:
    resize(PLENTY)
    subprocess.run(f"find . -mindepth 1 -delete && cp -a {saved}/. .", shell=True, check=True)


def killed(command: str, after: float) -> list[str]:
    process = subprocess.Popen(f"exec bolt {command}", shell=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                               start_new_session=True)
    time.sleep(after)
    process.kill()
    process.wait()
    time.sleep(0.3)
    return ["a worker runs on"] if shell(f"pgrep --runstates R,S,D --session {process.pid}").stdout else []


def starved(command: str, room: int) -> list[str]:
    resize(shutil.disk_usage(".").used + room + 1)
    done = shell(f"bolt {command}")
    resize(PLENTY)
    is_clear = done.returncode == 0 or done.returncode in (1, 2) and "Free some space" in done.stdout + done.stderr
    return [] if is_clear else [f"exit {done.returncode}: {done.stdout[-300:]} {done.stderr[-300:]}"]


def trouble_after(command: str, old: dict, new: dict) -> list[str]:
    found, trouble = edition(Path("Maps")), []
    if found not in (old, new):
        trouble.append("the binder is neither edition")
    if old and "Gate is chained" not in shell("bolt mark list --kind note Maps").stdout:
        trouble.append("the note is missing")
    if old or not found:
        again = shell(f"bolt {command}")
        if again.returncode or edition(Path("Maps")) != new:
            trouble.append(f"running it again does not finish: {again.stdout[-300:]} {again.stderr[-300:]}")
    if old and old not in map(edition, Path("Maps-Archive").rglob("*/")):
        trouble.append("the old edition is not in the archive")
    if old and "Gate is chained" not in shell("bolt mark list --kind note Maps").stdout:
        trouble.append("the note is lost")
    if shell("bolt validate Maps").returncode or shell("bolt search 214 Cedar St Maps").returncode:
        trouble.append("the binder does not work")
    return trouble + [f"{path} is left" for path in leftovers()]


def try_job(name: str, saved: Path, choose: random.Random) -> int:
    setup, command = JOBS[name]
    subprocess.run(f"find . -mindepth 1 -delete && {setup} && cp -a . {saved}", shell=True, check=True,
                   capture_output=True)
    restore(saved)
    old, used, start = edition(Path("Maps")), shutil.disk_usage(".").used, time.perf_counter()
    subprocess.run(f"bolt {command}", shell=True, check=True, capture_output=True)
    new, needed, seconds = edition(Path("Maps")), shutil.disk_usage(".").used - used, time.perf_counter() - start
    assert new != old
    faults = 0
    for mishap, most in COUNT * [(killed, seconds), (starved, needed * 1.2)]:
        restore(saved)
        amount = most * choose.random()
        amount = amount if mishap is killed else int(amount)
        for fault in mishap(command, amount) + trouble_after(command, old, new):
            print(f"{name}, {mishap.__name__} at {amount} of {most}: {fault}")
            faults += 1
    print(f"{name}: killed {COUNT} times and out of space {COUNT} times, {faults} faults", flush=True)
    return faults


with tempfile.TemporaryDirectory() as scratch:
    disk = Path(scratch) / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={PLENTY}", "tmpfs", disk], check=True)
    os.chdir(disk)
    os.environ.update(PATH=f"{BOLT.parent}:{os.environ['PATH']}", BOLT_CACHE=f"{disk}/cache",
                      XDG_STATE_HOME=f"{scratch}/state")
    try:
        faults = sum(try_job(name, Path(scratch) / name.replace(" ", "-"), random.Random(1)) for name in JOBS)
    finally:
        os.chdir("/")
        subprocess.run(["umount", "--lazy", disk], check=True)
sys.exit(bool(faults))
