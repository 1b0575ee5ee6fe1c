/// Answers questions about a binder's pages, streets and numbers, and remembers the streets that it has looked up.
package final class Gazetteer {
  /// Nil unless they were asked for.
  package lazy var roads = tables.roads.map { RoadNetwork($0, pages: tables.allPages) }
  private let tables: any PlaceTables
  private var streetsByCore: [StreetSource: [String: [StreetName]]] = [:]
  private var sheetsByStreet: [String: [String]] = [:]

  /// In points. Coordinates are rounded, so a place on a shared edge may fall a hair outside both frames.
  private static let edgeSlack = 2.0

  package init(_ tables: any PlaceTables) { self.tables = tables }

  package var hasAddressPoints: Bool { tables.hasAddressPoints }

  // MARK: Pages

  package func allPages() -> [MapPage] { tables.allPages() }

  package func pages(ofSheet name: String) -> [MapPage] { tables.pages(ofSheet: name) }

  package func page(_ number: Int, ofSheet name: String) -> MapPage? {
    pages(ofSheet: name).first { $0.number == number }
  }

  /// Where each page shows a place; the page that owns it first, and the overview last.
  package func spots(showing place: LonLat) -> [OnPage<Point>] {
    let spots = tables.pages(around: place).compactMap { page -> OnPage<Point>? in
      guard let point = page.georeference?.point(of: place) else { return nil }
      let isOnEdge = abs(page.frame.depth(of: point)) < Self.edgeSlack
      return page.shows(point) || isOnEdge ? OnPage(point, on: page) : nil
    }
    return spots.sorted {
      ($0.page.ownership(of: $0.item), $0.page.sheet) < ($1.page.ownership(of: $1.item), $1.page.sheet)
    }
  }

  /// Where the cell or plate that owns a place shows it.
  package func ownSpot(of place: LonLat) -> OnPage<Point>? {
    spots(showing: place).first { $0.page.kind != .overview }
  }

  // MARK: Numbers

  package func labels(_ keys: KeyMatch, onSheet sheet: String? = nil, most: Int = .max) -> [OnPage<NumberLabel>] {
    tables.labels(keys, onSheet: sheet, most: most)
  }

  package func points(_ keys: KeyMatch, most: Int = .max) -> [KeyedPoint] { tables.points(keys, most: most) }

  package func points(on street: StreetName) -> [AddressPoint] { tables.points(onStreet: street.key) }

  // MARK: Streets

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
    return tables.pageStreets(core: street.core).filter { $0.item.name.key == key }.sorted { $0.page.precedes($1.page) }
  }

  func sheets(of street: StreetName) -> [String] {
    let key = street.key
    if let known = sheetsByStreet[key] { return known }
    let sheets = pageStreets(of: street).map { $0.page.sheet }
    sheetsByStreet[key] = sheets
    return sheets
  }
}
