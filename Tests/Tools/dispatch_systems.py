"""Makes up dispatch systems, each with a layout of its own, and the messages that they would send."""
import random
import re

NATURES = ["STRUCTURE FIRE", "DIFF BREATHING", "FALL", "MVA W/ INJURIES", "CO DETECTOR", "LIFT ASSIST", "ALS", "BLS 2",
           "FIRE ALARM-COMMERCIAL", "WIRES DOWN", "SICK PERSON", "MEDICAL", "SERVICE CALL", "26A05", "2ND ALARM",
           "WATER FLOW", "PARK FIRE", "RESCUE", "EMS TRANSPORT", "GAS LEAK INSIDE", "UNKNOWN PROBLEM MAN DOWN"]
PREMISES = ["SUNRISE DELI", "HILLSIDE MANOR", "ST MARYS CHURCH", "PS 33", "7 ELEVEN", "PARK VIEW APTS", "STATION 12"]
TOWNS = ["BELLMONT", "LAKE CITY", "NORTH HILLS", "ST ALBANS", "GLEN OAKS", "FORT LEE", "QV", "SPRING TWP", "PT LOOKOUT"]
NOTES = ["{age} YOF FELL ON 2ND FLOOR, CB {phone}", "{age} YEAR OLD MALE, CONSCIOUS, BREATHING. CHEST PAIN 20 MIN",
         "SMOKE FROM 1ST AND 2ND FLOOR", "2 CARS, 1 PT IN THE STREET, NB LANE BLOCKED", "ZONE 12 SMOKE, ACCT 88-214",
         "PT CANT WALK, DR IS ON THE WAY", "CALLER IS THE DAUGHTER. USE THE REAR DOOR, CODE 4412#", "BP 180/110 P 92",
         "ENGINES 4 AND 7 TO RESPOND ON TAC 3", "POLE 112 IS LEANING OVER THE ROAD", "3RD PARTY CALLER, NOT ON SCENE"]
LABELS = {"nature": ["TYPE", "CALL", "Nature"], "address": ["LOC", "ADDR", "Address", "AD", "Site"],
          "cross": ["X", "XST", "Cross Streets", "BTWN", "XS"], "town": ["CITY", "MUN"], "premise": ["PL", "Name"],
          "note": ["INFO", "CMT"], "time": ["TIME"], "id": ["INC#", "CFS"], "units": ["UNITS", "UNIT"], "box": ["BOX"]}
SHORT_SUFFIXES = [{}, {"STREET": "ST", "AVENUE": "AVE", "ROAD": "RD", "BOULEVARD": "BLVD", "PLACE": "PL", "LANE": "LN"},
                  {"STREET": "ST", "AVENUE": "AV", "ROAD": "RD", "BOULEVARD": "BL", "PARKWAY": "PY", "LANE": "LA"}]


class DispatchSystem:
    def __init__(self, choose: random.Random) -> None:
        self.choose = choose
        self.separator = choose.choice([" ", " ", "  ", "; ", ";", ", ", ",", "|", " * ", "/", " / ", "~", " - ", ":"])
        self.labels = {field: choose.choice(names) for field, names in LABELS.items()} if choose.random() < 0.5 else {}
        self.colon = choose.choice([": ", ":", "=", " "])
        before = choose.sample(["nature", "time", "id", "units", "premise", "box"], choose.randint(0, 4))
        after = [field for field in ("town", "cross", "nature", "premise", "time", "id", "units", "box", "note")
                 if field not in before and (field == "cross" or choose.random() < 0.6)]
        self.fields = before + ["address"] + after
        self.sender = choose.choice(["", "", "", "CAD:", "COUNTY911:", "1:", "(Dispatch) ", "1 of 2 MSG:"])
        self.joint = choose.choice([" / ", "/", " & ", " AND ", "//", " "])
        self.suffixes = choose.choice(SHORT_SUFFIXES)
        self.number_form = choose.choice(["{} "] * 12 + ["{:0>6} ", "{}", "{}, ", "{}~"])
        self.keeps_hyphens, self.keeps_ordinals = choose.random() < 0.5, choose.random() < 0.7

    def street(self, name: str) -> str:
        spelled = " ".join(self.suffixes.get(word, word) for word in name.upper().split())
        return spelled if self.keeps_ordinals else re.sub(r"(?<=\d)(ST|ND|RD|TH)\b", "", spelled)

    def address(self, number: str, street: str) -> str:
        if not self.keeps_hyphens and number.replace("-", "").isdigit():
            number = number.replace("-", "")
        is_plain = number.isdigit() and not (self.number_form == "{}" and street[0].isdigit())
        unit = self.choose.choice([""] * 6 + [" APT 2B", " #12", " LOT 7"])
        return (self.number_form if is_plain else "{} ").format(number) + self.street(street) + unit

    def message(self, place: str, cross: list[str] | None = None, note: str = "") -> str:
        choose = self.choose
        phone = f"555-{choose.randrange(10_000):04}"
        values = {
            "address": place, "cross": self.joint.join(map(self.street, cross or [])), "nature": choose.choice(NATURES),
            "town": choose.choice(TOWNS), "premise": choose.choice(PREMISES), "box": str(choose.randrange(1, 9000)),
            "time": choose.choice(["{:02}:{:02}", "{:02}{:02}", "3/9/26 {}:{:02}:07"]).format(
                choose.randrange(24), choose.randrange(60)),
            "id": choose.choice(["F26-{:05}", "2026{:06}", "{}"]).format(choose.randrange(100_000)),
            "units": choose.choice(["E{} L{}", "ENG{},M{}", "{} {}"]).format(*choose.sample(range(1, 330), 2)),
            "note": choose.choice(NOTES).format(age=choose.randrange(1, 99), phone=phone)}
        fields = [(self.labels[field] + self.colon if self.labels else "") + values[field]
                  for field in self.fields if values[field]]
        return self.sender + self.separator.join(fields + [note] * bool(note))
