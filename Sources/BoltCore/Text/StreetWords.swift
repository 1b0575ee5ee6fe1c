/// The words that street names are built from, each with the one spelling that Bolt compares.
package enum StreetWords {
  /// Street types, after USPS Publication 28, with common ones of other countries.
  package static let types = table(
    """
    aly alley ally|arc arcade|ave avenue av aven avn avenida avda|bnd bend|blvd boulevard boul bd blv|br branch|\
    byp bypass|cswy causeway|cir circle circ crcl|cl close|cmn common|ct court crt|cv cove|cres crescent|\
    xing crossing|dr drive drv|esp esplanade|expy expressway expwy|ext extension|fwy freeway|gdns gardens|gln glen|\
    grv grove|hts heights|hwy highway hiway|holw hollow|jct junction|lndg landing|ln lane|loop|mews|\
    pde parade|pkwy parkway pky pkway|pass|path|pike|pl place|plz plaza|prom promenade|quay|rdg ridge|rd road|\
    rte route rt|row|run|sq square|st street str saint|ter terrace terr tce|trce trace|trl trail|\
    tpke turnpike tpk|walk|way wy|rue|chemin|calle|via|rua|weg|gasse|platz|allee|laan|straat
    """)

  package static let directions = table(
    "n north|s south|e east|w west|ne northeast|nw northwest|se southeast|sw southwest")

  /// Other words that are written both ways.
  package static let others = table(
    """
    mt mount|ft fort|pt point|lk lake|crk creek|ctr center centre|mtn mountain|vly valley|vw view|hl hill|pk park|\
    co county|jr junior|ste sainte|mnr manor|spg spring|mdw meadow|riv river|1 first|2 second|3 third|4 fourth|\
    5 fifth|6 sixth|7 seventh|8 eighth|9 ninth|10 tenth|11 eleventh|12 twelfth|13 thirteenth|14 fourteenth|\
    15 fifteenth|16 sixteenth|17 seventeenth|18 eighteenth|19 nineteenth|20 twentieth
    """)

  /// Short forms of two words.
  package static let pairs = ["cr": "co rd", "sr": "state rte"]

  /// After a street's name these make it another street, where any other word may be the town.
  package static let continuations: Set<String> = [
    "access", "annex", "approach", "bridge", "business", "connector", "cutoff", "entrance", "exit", "frontage", "lower",
    "overpass", "ramp", "rear", "service", "spur", "tunnel", "underpass", "upper", "viaduct",
  ]

  /// Words after which a number names a page or a route, not a house.
  package static let references: Set<String> = [
    "see", "map", "page", "pg", "sheet", "plate", "grid", "inset", "exit", "hwy", "highway", "route", "rte", "sr", "us",
    "cr", "interstate",
  ]

  /// Words that start the number of a flat or a room.
  package static let units: Set<String> = [
    "#", "apt", "apartment", "unit", "ste", "suite", "fl", "floor", "rm", "room", "lot", "bldg", "building", "spc",
    "trlr",
  ]

  package static func isType(_ word: String) -> Bool { types[word.lowercased().substituting(".", "")] != nil }

  private static func table(_ text: String) -> [String: String] {
    var result: [String: String] = [:]
    for group in text.parts("|") {
      let spellings = group.parts(" ")
      for spelling in spellings { result[spelling] = spellings[0] }
    }
    return result
  }
}
