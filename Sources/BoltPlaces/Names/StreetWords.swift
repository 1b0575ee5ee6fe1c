import BoltBase

/// The words that street names are built from, each with the one spelling that Bolt compares.
package enum StreetWords {
  /// With common ones of other countries.
  package static let types = table(
    PostalSuffixes.types + """
      |ave avenida avda|cl close|esp esplanade|pde parade|prom promenade|quay|st saint|walkway|wynd|chemin|calle|via|rua|\
      weg|gasse|platz|allee|laan|straat
      """)

  package static let directions = table(
    "n north|s south|e east|w west|ne northeast|nw northwest|se southeast|sw southwest")

  /// The suffixes that are no types.
  package static let nameEndings = table(PostalSuffixes.partsOfNames)

  /// Each spelling of a word that is written in several ways. Directions stay as they are, since E St is not East St.
  static let spellings = {
    var all = table(
      """
      county co cnty cty|junior jr|sainte ste|business bus busn|north no nth|south so sth|st strasse|township twp|\
      nb northbound|sb southbound|eb eastbound|wb westbound
      """)
    for (spelling, standard) in types { all[spelling] = standard }
    for (spelling, standard) in nameEndings { all[spelling] = standard }
    return all
  }()

  /// The postal codes of the states.
  package static let states = Set(
    """
    al ak az ar ca co ct de dc fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or pa \
    ri sc sd tn tx ut vt va wa wv wi wy
    """.words)

  /// After a street's name these make it another street, where any other word may be the town.
  package static let continuations: Set<String> = [
    "access", "approach", "business", "connector", "cutoff", "entrance", "exit", "ext", "frontage", "service", "spur",
    "byp",
  ]

  /// Before a street's name these make it another street.
  package static let qualifiers = Set(
    """
    old new red white black green blue golden silver long high deep wild twin lone tall shady \
    little big great upper lower inner outer st mount alte alter neue neuer obere oberer untere unterer kleine \
    kleiner grosse grosser hintere vordere am an auf der zum zur oude nieuwe korte lange petite grande vieille
    """.words)

  /// Words after which a number names a page or a route, not a house.
  package static let references: Set<String> = [
    "see", "map", "page", "pg", "sheet", "plate", "grid", "inset", "exit", "hwy", "highway", "route", "rte", "sr", "us",
    "cr", "interstate",
  ]

  /// Words that start the number of a flat or a room.
  package static let units: Set<String> = [
    "#", "flat", "apt", "apts", "apartment", "unit", "ste", "suite", "fl", "floor", "rm", "room", "lot", "bldg",
    "building",
    "spc",
    "trlr",
  ]

  /// Those of them that hold apartments, so that Building 2 is not Apartment 2.
  package static let partsOfPremises = table("bldg building|fl floor")

  /// The units of USPS Publication 28, appendix C2, that take no number.
  package static let unitsWithoutNumber: Set<String> = [
    "basement", "bsmt", "front", "frnt", "lobby", "lbby", "lower", "lowr", "office", "ofc", "penthouse", "ph", "rear",
    "side",
    "upper", "uppr",
  ]

  package static func isType(_ word: String) -> Bool { types[word.lowercased().substituting(".", "")] != nil }

  /// In its standard spelling: one side of a divided road.
  package static func isBound(_ word: String) -> Bool { word == "nb" || word == "sb" || word == "eb" || word == "wb" }

  /// In its standard spelling: a type that ends a street's name, where Run or Ridge may also stand within one.
  package static func isFinal(_ type: String) -> Bool { finalTypes.contains(type) }
  private static let finalTypes = Set(
    "st ave rd dr ln blvd ct pl cir hwy pkwy ter tpke pike expy fwy aly trl way".words)

  /// Dispatch systems make their own, such as LA, BL and TL: a few of a type's letters, in their order.
  package static func types(abbreviatedAs word: String) -> [String] {
    guard word.utf8.count <= 4, let spellings = typesByInitial[word.utf8.first ?? 0] else { return [] }
    let isOtherWord = types[word] != nil || directions[word] != nil || (word.utf8.count > 2 && nameEndings[word] != nil)
    return isOtherWord ? [] : spellings.filter { word.isAbbreviation(of: $0.full) }.map { $0.type }
  }

  private static let typesByInitial = PostalSuffixes.types.parts("|").reduce(
    into: [UInt8: [(type: String, full: String)]]()
  ) {
    let spellings = $1.parts(" ")
    $0[$1.utf8.first ?? 0, default: []].append((spellings[0], spellings[min(1, spellings.count - 1)]))
  }

  package static func isState(_ word: String) -> Bool { states.contains(word.lowercased()) }

  package static func isEnglishType(_ word: String) -> Bool {
    word.squashed != "rue" && postalTypes[word.squashed] != nil
  }
  private static let postalTypes = table(PostalSuffixes.types)

  /// A type, or a word such as Creek that may stand in its place.
  package static func isSuffix(_ word: String) -> Bool { isType(word) || nameEndings[word.squashed] != nil }

  package static func table(_ text: String) -> [String: String] {
    var result: [String: String] = [:]
    for group in text.parts("|") {
      let spellings = group.parts(" ")
      for spelling in spellings { result[spelling] = spellings[0] }
    }
    return result
  }
}
