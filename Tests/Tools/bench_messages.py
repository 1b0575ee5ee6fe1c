"""Made-up dispatch messages around real addresses, and how often Bolt finds the house in them."""
import json
import math
import random
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from dispatch_systems import DispatchSystem


def message(address: str, choose: random.Random, cross: list[str] | None = None, note: str = "") -> str:
    system = DispatchSystem(choose)
    return system.message(system.address(*address.split(" ", 1)), cross, note)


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

    def search(queries: list[str], *words: object) -> list[dict]:
        lines = run("search", "--json", "--batch", "-", *words, text="\n".join(queries)).splitlines()
        return [json.loads(line) for line in lines]

    def verdict(answer: dict, truth: dict | None) -> str:
        right = [truth is not None and (hit["sheet"], hit["rect"]) == (truth["sheet"], truth["rect"])
                 for hit in answer["hits"]]
        if answer["sure"] and answer["hits"][0]["kind"] != "landmark":
            return "sure" if right[0] else "sure and wrong"
        return "offered" if any(right) else "not found"

    choose = random.Random(1)
    sample = [" ".join(address) for address in choose.sample(known, min(2000, len(known)))]
    roads = json.loads(run("roads", "--geojson", "--centerlines", centerlines))["features"]
    placed = [(address, answer["hits"][0]) for address, answer in zip(sample, search(sample, "--addresses", addresses))
              if answer["sure"]]
    cases = [(address, truth, cross) for address, truth in placed
             if (cross := cross_streets(roads, address.split(" ", 1)[1], (truth["lon"], truth["lat"])))]

    def other(unlike: list[str]) -> tuple:
        return choose.choice([case for case in choose.sample(cases, min(50, len(cases)))
                              if not set(case[2]) & set(unlike)] or cases)

    def made_up(address: str, truth: dict, cross: list[str]) -> dict[str, tuple[str, dict | None]]:
        """For each trial a query, with the house that it means if the book has that."""
        elsewhere, its_house, its_cross = other(cross)
        return {
            "the address alone": (address, truth),
            "in a message": (message(address, choose), truth),
            "with its cross streets": (message(address, choose, cross), truth),
            "with the caller's address": (message(address, choose, cross, f"CALLER AT {elsewhere}"), truth),
            "with another house's cross streets": (message(address, choose, its_cross), truth),
            "with a correction": (message(address, choose, cross, f"NOW AT {elsewhere}"), its_house),
            "on an unknown street": (message(address.split()[0] + " Quillon Road", choose, cross), None),
        }

    by_house = [made_up(*case) for case in cases]
    trials = {name: [made[name] for made in by_house] for name in by_house[0]}
    sources = {"the PDFs alone": [], "both tables": ["--addresses", addresses, "--centerlines", centerlines]}
    for source, options in sources.items():
        print(f"of {len(cases)} houses, from {source}:")
        for name, made in trials.items():
            queries = [query for query, _ in made]
            verdicts = [verdict(answer, truth) for answer, (_, truth) in zip(search(queries, *options), made)]
            print(f"  {name}:", ", ".join(f"{count} {what}" for what, count in Counter(verdicts).most_common()))
