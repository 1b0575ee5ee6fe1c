"""How often searches and routes from the maps alone are right, judged by a department's own GIS files."""
import csv
import json
import random
import subprocess
from collections import Counter
from pathlib import Path


def read_addresses(path: Path) -> list[tuple[str, str]]:
    """The file has NUMBER and STREET columns, as OpenAddresses writes them."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return sorted({(row["NUMBER"], row["STREET"]) for row in csv.DictReader(file)})


def measure_routes(bolt: Path, binder: Path, addresses: Path, centerlines: Path) -> None:
    """Routes between random addresses, from the drawing and from the centerlines, both without one-way streets."""
    choose, known = random.Random(1), [" ".join(address) for address in read_addresses(addresses)]
    trips = "".join("\t".join(choose.sample(known, 2)) + "\n" for _ in range(1000))

    def lengths(*words: object) -> list[float | None]:
        done = subprocess.run([bolt, "route", "--json", "--batch", "-", "--addresses", addresses, *words, binder],
                              input=trips, capture_output=True, text=True, check=True)
        return [json.loads(line)["meters"] for line in done.stdout.splitlines()]

    def verdict(drawn: float | None, true: float | None) -> str:
        if drawn is None:
            return "without a route by either" if true is None else "with a route only by the centerlines"
        if true is None:
            return "with a route only by the drawing"
        if abs(drawn - true) <= max(15, true / 20):
            return "within 5% or 15 m"
        return "longer" if drawn > true else "shorter"

    verdicts = Counter(map(verdict, lengths(), lengths("--centerlines", centerlines, "--ignore-oneway")))
    print("of 1,000 trips:", ", ".join(f"{count} {name}" for name, count in verdicts.most_common()))


def measure_accuracy(bolt: Path, binder: Path, addresses: Path) -> None:
    def search(queries: list[str], *words: object) -> list[list[dict]]:
        done = subprocess.run([bolt, "search", "--json", "--batch", "-", *map(str, words), binder],
                              input="\n".join(queries), capture_output=True, text=True, check=True)
        return [json.loads(line)["hits"] for line in done.stdout.splitlines()]

    def spot(hit: dict) -> tuple:
        return hit["sheet"], hit["page"], *hit["rect"]

    known = read_addresses(addresses)
    labels = subprocess.run([bolt, "labels", "--json", binder], capture_output=True).stdout
    printed = {spot(label) for label in json.loads(labels)["labels"]}
    queries = [" ".join(address) for address in known]
    right = likely = wrong = unlabeled = mistaken = 0
    by_sheet: dict[str, list[tuple[str, str]]] = {}
    for address, placed, found in zip(known, search(queries, "--addresses", addresses), search(queries)):
        truth = [hit for hit in placed if hit["certainty"] == "confirmed" and spot(hit) in printed]
        is_likely = bool(found) and found[0]["certainty"] == "likely"
        if not truth:
            unlabeled, mistaken = unlabeled + 1, mistaken + is_likely
            continue
        by_sheet.setdefault(truth[0]["sheet"], []).append(address)
        is_right = bool(found) and spot(found[0]) in map(spot, truth)
        right, likely, wrong = right + is_right, likely + (is_right and is_likely), wrong + (is_likely and not is_right)
    print(f"of {sum(map(len, by_sheet.values()))} labeled addresses: {right} right first, {likely} right and likely, "
          f"{wrong} wrong and likely")
    print(f"of {unlabeled} addresses without a label: {mistaken} taken for another house, as likely")

    # A real number with another street of the same sheet is the hardest kind of address that does not exist.
    choose = random.Random(1)
    mixed = {(number, choose.choice(group)[1]) for group in by_sheet.values() for number, _ in group} - set(known)
    answers = search([" ".join(address) for address in sorted(mixed)])
    invented = sum(bool(hits) and hits[0]["certainty"] == "likely" for hits in answers)
    print(f"of {len(mixed)} made-up addresses: {invented} likely")
