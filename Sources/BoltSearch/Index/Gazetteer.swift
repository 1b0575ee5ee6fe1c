import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting

/// Answers questions about a binder's pages, streets and numbers, and remembers the streets that it has looked up.
package final class Gazetteer {
  package let sheets: SheetIndex
  /// Nil unless they were asked for.
  package lazy var roads = tables.roads.map { RoadNetwork($0, sheets: sheets) }
  private(set) var marks: AddressMarks
  private let tables: any PlaceTables
  private let guesses = Memo<StreetName?>()
  private var givenMarks: [Mark] = []
  private var streetsByCore: [StreetSource: [String: [StreetName]]] = [:]
  /// Of all sources, by their first letters.
  private var coresByStart = Memo<[String]>()
  private let pageStreetsByKey = Memo<[OnPage<PageStreet>]>()
  private var streetsBySpelling = Memo<(name: StreetName, choice: StreetChoice?)>()
  private(set) var numbersByStreet = Memo<StreetNumbers>()
  private let pointsByStreet = Memo<[AddressPoint]>(most: 500)
  private let labelsByKey = Memo<[OnPage<NumberLabel>]>(most: 5000)
  private var terms = Memo<Term>()
  private var recentHouseLabels: [OnPage<[NumberLabel]>] = []
  private static let mostRecentPages = 64
  /// Where two streets meet, by their keys.
  let meetings = Memo<[OnPage<Point>]>()
  /// By their standard words.
  private lazy var towns = tables.towns.reduce(into: [String: String]()) { $0[StreetName.words(of: $1).joined()] = $1 }

  package init(_ tables: any PlaceTables) {
    self.tables = tables
    sheets = SheetIndex(tables)
    marks = AddressMarks([], on: sheets)
  }

  /// From now on these marks of the kind `address` outrank the maps and the address points.
  package func correct(by current: [Mark]) {
    guard !current.elementsEqual(givenMarks, by: { $0.id == $1.id && $0.text == $1.text && $0.place == $1.place })
    else { return }
    givenMarks = current
    marks = AddressMarks(current, on: sheets)
    // They may bring streets and numbers of their own.
    streetsByCore = [:]
    coresByStart = Memo()
    streetsBySpelling = Memo()
    numbersByStreet = Memo()
    terms = Memo()
  }

  package var hasAddressPoints: Bool { tables.hasAddressPoints }

  // MARK: Numbers

  package func labels(_ keys: KeyMatch, onSheet sheet: String? = nil, most: Int = .max) -> [OnPage<NumberLabel>] {
    guard sheet == nil, !keys.isPrefix, most == .max else { return tables.labels(keys, onSheet: sheet, most: most) }
    return labelsByKey.value(for: keys.text) { tables.labels(keys, onSheet: nil, most: .max) }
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
    return houseLabels(on: spot.page).filter { $0.site.distance(to: spot.item) < reach }.map { $0.key }
  }

  package func points(_ keys: KeyMatch, most: Int = .max) -> [KeyedPoint] { tables.points(keys, most: most) }

  package func points(on street: StreetName) -> [AddressPoint] {
    pointsByStreet.value(for: street.key) { tables.points(onStreet: street.key) }
  }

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

  func term(_ word: String) -> Term { terms.value(for: word) { Term(word, in: self) } }

  /// The words as a name, and the known streets that answer to it, if any do.
  func street(spelled text: String, isPrefix: Bool) -> (name: StreetName, choice: StreetChoice?) {
    func lookUp() -> (name: StreetName, choice: StreetChoice?) {
      let name = StreetName(text)
      let mayBeKnown = isPrefix || name.namesake != nil || cores(startingLike: name.core).contains(name.core)
      let choice = mayBeKnown ? StreetChoice(name, isPrefix: isPrefix, in: self) : nil
      return (name, choice?.quality == nil ? nil : choice)
    }
    return isPrefix ? lookUp() : streetsBySpelling.value(for: text, make: lookUp)
  }

  private func cores(startingLike text: String) -> [String] {
    let bytes = text.utf8.prefix(2)
    let start = bytes.contains { $0.isWide } ? String(text.prefix(1)) : String(utf8: bytes)
    guard !start.isEmpty else { return [] }
    return coresByStart.value(for: start) {
      StreetSource.allCases.filter(has).flatMap { spellings(KeyMatch(start, isPrefix: true), in: $0) }.map { $0.core }
        .distinct
    }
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
    case .maps: tables.mapStreets(cores) + marks.onStreet(cores).map { $0.street }.filter(isOnlyMarked)
    case .addressPoints: tables.pointStreets(cores)
    case .centerlines: (centerlines?.streets(cores) ?? []).map { $0.name }
    }
  }

  /// A street that is newer than the edition.
  private func isOnlyMarked(_ street: StreetName) -> Bool { !isInEdition(street) && guess(at: street) == nil }

  private func editionStreets(_ cores: KeyMatch) -> [StreetName] {
    tables.mapStreets(cores) + spellings(cores, in: .addressPoints) + spellings(cores, in: .centerlines)
  }

  private func isInEdition(_ street: StreetName) -> Bool {
    editionStreets(KeyMatch(street.core)).contains { street.match($0).map { $0 < .doubtful } ?? false }
  }

  /// The edition's street that a mark's may be, if that is none itself: one that it starts with, or misspells.
  package func guess(at street: StreetName) -> StreetName? {
    guesses.value(for: street.text) {
      guard !isInEdition(street) else { return nil }
      let words = street.text.words
      let starts = words.indices.dropFirst().reversed().map { StreetName(words[..<$0].joined(separator: " ")) }
      if let start = starts.first(where: { $0.soundsLikeStreet && isInEdition($0) }) { return start }
      // Cedar Ct and 87th St are streets of their own, beside Cedar St and 86th St.
      let others = editionStreets(KeyMatch(String(street.core.prefix(1)), isPrefix: true)).filter {
        $0.core != street.core && !$0.core.startsWithDigit && (street.type.isEmpty || $0.type == street.type)
      }
      return street.suggestions(among: others).first
    }
  }

  /// The roads, if they are the department's own.
  var centerlines: RoadNetwork? { tables.roads?.summary.source == .centerlines ? roads : nil }

  /// As the maps name them, and then as the address points do.
  package func allStreets() -> [StreetName] { streets(in: .maps) + streets(in: .addressPoints) }

  /// A street on each page that it runs across.
  package func pageStreets(of street: StreetName) -> [OnPage<PageStreet>] {
    pageStreetsByKey.value(for: street.key) {
      tables.pageStreets(core: street.core).filter { $0.item.name.key == street.key }.sorted {
        $0.precedes($1) { $0.rect.center }
      }
    }
  }
}
