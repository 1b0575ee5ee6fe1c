import BoltLayout
import BoltMarks
import BoltRouting

/// What a line is to an engine.
enum RoadVerdict: Equatable {
  case road(RoadAccess)
  /// A stream, a path, or a road that is closed or not built.
  case noRoad
}

/// The values of a road's class, status and access: OpenStreetMap's, the Census's, NENA's, and plain words in the
/// manual's languages.
enum RoadVocabulary {
  private static let noRoads: PhraseList = """
    trails, paths, 1m weg, 2m weg, footway, footpath, foot, path, pathway, cycleway, cycle*, bike*, bicycle, steps, stair*, bridle*, walk*, sidewalk, trail, \
    greenway, multi use, shared use, corridor, platform, elevator, ladder, via ferrata, raceway, bus guideway, bus stop, rest area, \
    services, escape, rail*, tram, subway, ferry, runway, taxiway, stream, creek, river, canal, ditch, drain, shoreline, \
    waterway, boundary, fence, hedge, wall, hydro*, power*, pipeline, utility, non road, connector line, \
    fussweg, gehweg, radweg, pfad, treppe, bahn, bach, sentier, escalier, piste cyclable, bac, ruisseau, sendero, senda, \
    escalera, carril bici, ciclovia, sentiero, scalinata, ciclabile, trilha, escadaria, voetpad, fietspad, ruiterpad, fp, vp, veer
    """
  private static let notBuilt: PhraseList = """
    proposed, planned, pending, future, potential, platted, paper, unbuilt, not built, unopened, unconstructed, undeveloped, \
    construction, abandoned, vacated, retired, razed, removed, demolished, disused, discontinued, inactive, closed, impassable, \
    deleted, geplant, im bau, gesperrt, stillgelegt, projet*, ferme*, previst*, en obras, construccion, cerrad*, costruzione, \
    progetto, chius*, construcao, fechad*, gepland, in aanleg, afgesloten
    """
  /// These can be said of nothing but the road, in whatever column.
  static let plainlyUnbuilt: PhraseList =
    "unbuilt, not built, unconstructed, unopened, paper street, impassable, road closed, bridge out, non road"
  private static let pedestrian: PhraseList =
    "pedestrian, fussgangerzone, pieton*, peatonal, pedonal*, voetgangersgebied"
  private static let privateRoads: PhraseList = "priv*, driveway, gated, customers, permit, residents, ayants droit"
  private static let emergencyLanes: PhraseList =
    "emergency, fire lane, fire road, fire access, feuerwehr*, pompier*, bombero*"
  private static let restricted: PhraseList = """
    restricted, restreint, delivery, agricultural, forestry, military, busway, bus, psv, authorized, official, discouraged
    """
  private static let tracks: PhraseList =
    "track*, logging, jeep, unimproved, feldweg, waldweg, wirtschaftsweg, empierree, chemin, pista"
  static let openStreetMapRoads: Set = [
    "motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential", "service", "living_street",
    "road",
    "motorway_link", "trunk_link", "primary_link", "secondary_link", "tertiary_link",
  ]
  private static let roads: PhraseList = """
    urbano, erf, motorway, trunk, primary, secondary, tertiary, unclassified, residential, service, living street, road, roads, roadway, street, \
    streets, local, collector, arterial, highway, freeway, expressway, interstate, parkway, turnpike, ramp, alley*, lane, laneway, \
    parking, roundabout, cul de sac, frontage, major, minor, avenue, boulevard, bridge, tunnel, crossover, \
    strasse, autobahn, bundesstrasse, landesstrasse, kreisstrasse, gemeindestrasse, route, rue, autorout*, bretelle, rond point, \
    locale, calle, carretera, autopista, autovia, avenida, strada, via, rua, estrada, rodovia, weg, straat, snelweg, rijbaan, rb, nrb, hr
    """
  private static let built: PhraseList =
    "built, existing, constructed, open, opened, current, accepted, unaccepted, public, complete*, valid, as built"
  private static let open: PhraseList = """
    yes, public*, permissive, designated, destination, open, all, full, free, toll, unrestricted, libre, peage, frei, \
    offentlich, anlieger, libero, livre, openbaar
    """

  /// The first that fits counts, so that a motorway's link is a ramp and a secondary arterial no collector.
  private static let classes: [(Centerline.Class, PhraseList)] = [
    (.ramp, "link, ramp, bretelle, s1630"),
    (
      .freeway,
      "motorway, freeway, expressway, interstate, turnpike, autobahn, autorout*, autopista, autovia, snelweg, s1100"
    ),
    (
      .arterial, "trunk, primary, arterial, principal, highway, bundesstrasse, landesstrasse, carretera, rodovia, s1200"
    ),
    (.collector, "secondary, tertiary, collector, kreisstrasse"),
    (.service, "service, alley*, laneway, parking, driveway, s1730, s1780"),
  ]

  /// Nil for a local street, and for a class that says nothing of how large a road is.
  static func roadClass(named value: String) -> Centerline.Class? {
    let words = value.plainWords.prefix(4)
    return words.contains("local") ? nil : classes.first { $0.1.isIn(Array(words)) }?.0
  }

  /// Nil if it is not understood. osmnx lists the classes of the ways that it has joined, and the worst of them counts.
  static func meaning(ofClass value: String) -> RoadVerdict? {
    if let code = censusMeaning(of: value.uppercased()) { return code }
    // NENA's descriptions go on to say what the class is not.
    let words = Array(value.plainWords.prefix { !["is", "are", "designates", "provides"].contains($0) })
    if noRoads.isIn(words) || notBuilt.isIn(words) { return .noRoad }
    if words.starts(with: ["any", "road"]) { return nil }
    if let access = access(namedIn: words) { return .road(access) }
    if pedestrian.isIn(words) { return .road(.pedestrian) }
    return tracks.isIn(words) ? .road(.track) : roads.isIn(words) ? .road(.open) : nil
  }

  static func meaning(ofStatus value: String) -> RoadVerdict? {
    let words = value.plainWords
    let condition = StatusWords().meaning(of: MarkWords.status(value))
    if notBuilt.isIn(words) || condition == .notWorking { return .noRoad }
    if let access = access(namedIn: words) { return .road(access) }
    guard !words.contains(where: RemarkVocabulary.denials.contains) else { return nil }
    return built.isIn(words) || condition == .working ? .road(.open) : nil
  }

  static func meaning(ofAccess value: String) -> RoadVerdict? {
    let words = value.plainWords
    if let isOpen = StatusColumn.flag(value) { return isOpen ? .road(.open) : .noRoad }
    if let access = access(namedIn: words) { return .road(access) }
    if words.contains("control") { return .road(.open) }
    if notBuilt.isIn(words) || words.contains(where: { ["no", "impossible", "prohibited"].contains($0) }) {
      return .noRoad
    }
    return open.isIn(words) ? .road(.open) : nil
  }

  /// Whether every word is of a class or a status, so that it is no street's name.
  static func isKnown(_ value: String) -> Bool {
    let words = value.plainWords
    guard words.count <= 5, !words.isEmpty else { return false }
    return words.allSatisfy { $0 == "or" || meaning(ofClass: $0) != nil || built.contains($0) }
      || notBuilt.isAllOf(words)
  }

  /// Whether a header says that a yes under it is no road.
  static func closes(_ name: ColumnName) -> Bool {
    let core = name.words.filter { !["is", "road", "street", "st", "rd", "flag", "yn"].contains($0) }
    return notBuilt.isAllOf(core) || ["area", "trail", "noaccess", "underconstruction"].contains(core.joined())
  }

  static let tellingNames = [notBuilt, built, "access, status, lifecyclestatus, drivable"]

  static func access(namedIn words: [String]) -> RoadAccess? {
    emergencyLanes.isIn(words)
      ? .emergency : privateRoads.isIn(words) ? .privateRoad : restricted.isIn(words) ? .restricted : nil
  }

  /// TIGER's MTFCC, and the CFCC before it.
  private static func censusMeaning(of code: String) -> RoadVerdict? {
    guard code.startsWithLetter, String(code.dropFirst()).isDigits else { return nil }
    if code.count == "S1400".count {
      if code == "S1740" { return .road(.privateRoad) }
      if ["S1100", "S1200", "S1400", "S1630", "S1640", "S1730", "S1780"].contains(code) { return .road(.open) }
      let isPath = ["S1500", "S1710", "S1720", "S1750", "S1810", "S1820", "S1830", "S2000"].contains(code)
      return isPath || !code.hasPrefix("S") ? .noRoad : nil
    }
    guard code.count == "A41".count, "ABCDEFH".contains(code.prefix(1)) else { return nil }
    guard code.hasPrefix("A") else { return .noRoad }
    return code.hasPrefix("A5") || ["A65", "A66", "A71", "A72"].contains(code)
      ? .noRoad : .road(code == "A74" ? .privateRoad : .open)
  }
}
