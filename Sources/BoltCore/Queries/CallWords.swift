/// What dispatch says around a place. The streets decide where the place is; these words only tell that a word beside
/// it is no part of it.
enum CallWords {
  /// What happened, and to whom.
  static let events = set(
    """
    accident activation aid alarm alarms arcing arrest assault assist auto bleeding breathing brush burn burning call \
    caller car cardiac cars chest choking co collapse collision commercial crash detector difficulty down dumpster \
    electrical elevator emergency ems entrapment explosion extrication fall female fire flames flood flooding gas grass \
    hazard hazmat ill incident injured injuries injury investigation is leak lift lockout male medical mva mvc odor outside \
    overdose pain patient pedestrian person possible problem reported reports rescue residential respond rollover rp \
    seizure showing sick smell smoke spill stroke struck structure trapped trauma unconscious units unknown unresponsive \
    veh vehicle vehicles wires working brand einsatz feuer rauch rauchentwicklung unfall verkehrsunfall bma feu incendie \
    fumee incendio fuego humo accidente ongeval
    """)

  /// These are also a street's suffix or direction, but not when the sentence goes on.
  static let ambiguous = set("no so pt key light lock station field service")

  static let fillers = set("a an at and by for from in into near of on the to with w/ approx approximately about")

  /// What is counted or numbered by the number that follows.
  static let counted = set(
    """
    age aged box ch chan channel code district engine eng exit grid ladder level map medic mile milepost mm mp page pri \
    prio priority rescue squad sta station tac tanker tender truck zone
    """)

  /// What is counted by the number before.
  static let quantities = set("yom yof yo y/o yr yrs year years min mins minutes cars vehicles patients pts people")

  /// These may stand just before a house number, as in "smoke in building 214 Cedar St".
  static let premises = set("apartment building floor lot room unit")

  /// They join two streets.
  static let joints = set("& / @ + and at x und ecke")

  /// They lead to the streets that cross near a place.
  static let crossStreetMarkers = set(
    """
    xs xst xsts xstr xstreet xstreets xroad cross crossing crossstreet crossstreets c/s x/s between btwn btw btn bet \
    b/w near nr zwischen
    """)

  /// A place after one of these is beside the place of the call, or is where someone else is.
  static let asides = set(
    """
    caller rp complainant calling neighbor witness behind opposite across next near past beside staging transport \
    destination dest
    """)

  /// After a number, it is a block's.
  static let blocks = set("block blk bl")

  /// They label the name of a town.
  static let towns = set("city town cty mun muni municipality community ort")

  private static func set(_ words: String) -> Set<String> { Set(words.parts(" ")) }
}
