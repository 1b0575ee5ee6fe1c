import BoltBase
import BoltPlaces
import BoltRouting

/// Answers questions about a binder's pages, streets and numbers, and remembers the streets that it has looked up.
package final class Gazetteer {
  package let sheets: SheetIndex
  /// Nil unless they were asked for.
  package lazy var roads = tables.roads.map { RoadNetwork($0, sheets: sheets) }
  private let tables: any PlaceTables
  private var streetsByCore: [StreetSource: [String: [StreetName]]] = [:]
  /// Of all sources, by their first letters.
  private var coresByStart: [String: [String]] = [:]
  private var pageStreetsByKey: [String: [OnPage<PageStreet>]] = [:]
  var numberKeysByStreet: [String: [String]] = [:]
  private var recentHouseLabels: [OnPage<[NumberLabel]>] = []
  private static let mostRecentPages = 64
  /// Where two streets meet, by their keys.
  var meetings: [String: [OnPage<Point>]] = [:]
  /// By their standard words.
  private lazy var towns = tables.towns.reduce(into: [String: String]()) { $0[StreetName.words(of: $1).joined()] = $1 }

  /// So that a server's memory does not grow with all that it is asked.
  static let mostRemembered = 2000

  package init(_ tables: any PlaceTables) {
    self.tables = tables
    sheets = SheetIndex(tables)
  }

  package var hasAddressPoints: Bool { tables.hasAddressPoints }

  // MARK: Numbers

  package func labels(_ keys: KeyMatch, onSheet sheet: String? = nil, most: Int = .max) -> [OnPage<NumberLabel>] {
    tables.labels(keys, onSheet: sheet, most: most)
  }

  /// The numbers on a page that stand for one house each.
  package func houseLabels(on page: MapPage) -> [NumberLabel] {
    if let known = recentHouseLabels.last(where: { $0.page.isSame(as: page) }) { return known.item }
    let labels = tables.labels(on: page).filter { !$0.mayBeNoHouse && !$0.isWithinRange }
    if recentHouseLabels.count == Self.mostRecentPages { recentHouseLabels.removeFirst() }
    recentHouseLabels.append(OnPage(labels, on: page))
    return labels
  }

  /// The keys of those that a sheet prints by a place.
  package func numbers(printedNear place: LonLat) -> [String] {
    guard let spot = sheets.ownSpot(of: place), let scale = spot.page.georeference?.metersPerPoint else { return [] }
    let reach = AddressPoint.labelReach / scale
    return houseLabels(on: spot.page).filter { $0.rect.center.distance(to: spot.item) < reach }.map { $0.key }
  }

  package func points(_ keys: KeyMatch, most: Int = .max) -> [KeyedPoint] { tables.points(keys, most: most) }

  package func points(on street: StreetName) -> [AddressPoint] { tables.points(onStreet: street.key) }

  // MARK: Towns and landmarks

  var namesTowns: Bool { !towns.isEmpty }

  /// As the address points spell it.
  func town(_ standardWords: [String]) -> String? { towns[standardWords.joined()] }

  func landmarks(withWord word: KeyMatch) -> [OnPage<Landmark>] { tables.landmarks(withWord: word) }

  // MARK: Streets

  func has(_ source: StreetSource) -> Bool {
    switch source {
    case .maps: true
    case .addressPoints: hasAddressPoints
    case .centerlines: centerlines != nil
    }
  }

  func hasStreet(begunBy start: String) -> Bool {
    cores(startingLike: start).contains { $0.utf8.starts(with: start.utf8) }
  }

  func hasStreet(withCore core: String) -> Bool { cores(startingLike: core).contains(core) }

  /// A quick test, which nearly all the words of a message fail.
  func mayHaveStreet(_ name: StreetName) -> Bool { hasStreet(withCore: name.core) || name.namesake != nil }

  private func cores(startingLike text: String) -> [String] {
    let bytes = text.utf8.prefix(2)
    let start = bytes.contains { $0.isWide } ? String(text.prefix(1)) : String(utf8: bytes)
    if let known = coresByStart[start] { return known }
    guard !start.isEmpty else { return [] }
    let sources = StreetSource.allCases.filter(has)
    let cores = sources.flatMap { spellings(KeyMatch(start, isPrefix: true), in: $0) }.map { $0.core }.distinct
    if coresByStart.count > Self.mostRemembered { coresByStart = [:] }
    coresByStart[start] = cores
    return cores
  }

  /// One spelling of each street.
  package func streets(_ cores: KeyMatch = .any, in source: StreetSource) -> [StreetName] {
    if !cores.isPrefix, let known = streetsByCore[source]?[cores.text] { return known }
    let found = spellings(cores, in: source).sorted { $0.text.precedesByBytes($1.text) }.distinct { $0.key }
    if !cores.isPrefix { streetsByCore[source, default: [:]][cores.text] = found }
    return found
  }

  private func spellings(_ cores: KeyMatch, in source: StreetSource) -> [StreetName] {
    switch source {
    case .maps: tables.mapStreets(cores)
    case .addressPoints: tables.pointStreets(cores)
    case .centerlines: (centerlines?.streets(cores) ?? []).map { $0.name }
    }
  }

  /// The roads, if they are the department's own.
  var centerlines: RoadNetwork? { tables.roads?.summary.source == .centerlines ? roads : nil }

  /// As the maps name them, and then as the address points do.
  package func allStreets() -> [StreetName] { streets(in: .maps) + streets(in: .addressPoints) }

  /// A street on each page that it runs across.
  package func pageStreets(of street: StreetName) -> [OnPage<PageStreet>] {
    let key = street.key
    if let known = pageStreetsByKey[key] { return known }
    let found = tables.pageStreets(core: street.core).filter { $0.item.name.key == key }
    if pageStreetsByKey.count > Self.mostRemembered { pageStreetsByKey = [:] }
    pageStreetsByKey[key] = found.sorted { $0.precedes($1) { $0.rect.center } }
    return pageStreetsByKey[key] ?? []
  }
}
