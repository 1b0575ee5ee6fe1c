"""Made-up dispatch messages around real addresses, and how often Bolt finds the house in them."""
import json
import math
import random
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

WORDINGS = [
    "F26-0{n:04} 14:32 STRUCTURE FIRE {address} {cross} E2 L1",
    "CALL: DIFF BREATHING; LOC: {address} APT 2B; {cross}; INFO: 67 YOF, CB 555-0142",
    "Sunrise Deli, {address} {cross} - water flow, keyholder en route",
    "12/03/2026 0915 PRI 2 {address} {cross} DOG LOCKED OUT ON ROOF",
]
CROSS_STREETS = ["X: {} / {}", "({}/{})", "BTWN {} AND {}"]


def message(address: str, choose: random.Random, cross: list[str] | None = None) -> str:
    """As dispatch sends it, without the number's hyphen."""
    corners = choose.choice(CROSS_STREETS).format(*cross) if cross else ""
    number, street = address.split(" ", 1)
    spelled = f"{number.replace('-', '')} {street}" if number.replace("-", "").isdigit() else address
    return choose.choice(WORDINGS).format(n=choose.randrange(10_000), address=spelled, cross=corners).upper()


def cross_streets(roads: list[dict], street: str, place: tuple[float, float]) -> list[str] | None:
    """Those at the two ends of the street's nearest stretch, if both have names."""
    def distance(road: dict) -> float:
        line = road["geometry"]["coordinates"]
        samples = ((x0 + (x1 - x0) * step / 8, y0 + (y1 - y0) * step / 8)
                   for (x0, y0), (x1, y1) in zip(line, line[1:]) for step in range(9))
        return min(math.dist(sample, place) for sample in samples)

    own = [road for road in roads if road["properties"]["name"] == street]
    if not own:
        return None
    nearest = min(own, key=distance)["properties"]
    at_junction = defaultdict(list)
    for other in (road["properties"] for road in roads):
        if other["name"] not in (None, street):
            at_junction[other["from"]].append(other["name"])
            at_junction[other["to"]].append(other["name"])
    ends = [at_junction[nearest[end]] for end in ("from", "to")]
    return [names[0] for names in ends] if all(ends) else None


def measure_messages(bolt: Path, binder: Path, known: list[tuple], addresses: Path, centerlines: Path) -> None:
    def run(*words: object, text: str = "") -> str:
        return subprocess.run([bolt, *map(str, words), binder], input=text, capture_output=True, text=True).stdout

    def firsts(queries: list[str], *words: object) -> list[dict | None]:
        answers = run("search", "--json", "--batch", "-", *words, text="\n".join(queries)).splitlines()
        return [next(iter(json.loads(line)["hits"]), None) for line in answers]

    def verdict(hit: dict | None, truth: dict) -> str:
        if hit is None or hit["certainty"] == "possible":
            return "not sure"
        is_right = (hit["sheet"], hit["rect"]) == (truth["sheet"], truth["rect"])
        return "right and likely" if is_right else "wrong and likely"

    choose = random.Random(1)
    sample = choose.sample(known, min(2000, len(known)))
    roads = json.loads(run("roads", "--geojson", "--centerlines", centerlines))["features"]
    placed = firsts([" ".join(address) for address in sample], "--addresses", addresses)
    plain = firsts([" ".join(address) for address in sample])
    cases = [(" ".join(address), truth, cross) for address, truth, alone in zip(sample, placed, plain)
             if truth and alone and truth["rect"] == alone["rect"]
             if (cross := cross_streets(roads, address[1], (truth["lon"], truth["lat"])))]
    trials = {
        "the address alone": [address for address, _, _ in cases],
        "in a message": [message(address, choose) for address, _, _ in cases],
        "with its cross streets": [message(address, choose, cross) for address, _, cross in cases],
        "with another house's": [message(address, choose, choose.choice([
            other for _, _, other in cases if not set(other) & set(cross)])) for address, _, cross in cases],
    }
    for name, queries in trials.items():
        counts = Counter(verdict(hit, truth) for hit, (_, truth, _) in zip(firsts(queries), cases))
        print(f"of {len(cases)} houses, {name}:", ", ".join(f"{count} {what}" for what, count in counts.most_common()))
