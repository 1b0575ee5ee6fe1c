import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltSystem
import BoltTables

/// A binder's pages, numbers, streets, address points and roads, kept in line with its files.
package final class SearchIndex {
  package struct Counts { package let numbers: Int, streets: Int, points: Int }

  private let survey: Survey
  private var folder: BinderFolder { survey.folder }
  private var cache: Cache { survey.cache }
  private let roads: RoadIndex
  private var updated: (unread: [UnreadSheet], cacheGeneration: Int, isWhole: Bool)?
  /// Why the last search went without the address file that bolt.ini names.
  package private(set) var addressProblem: BoltError?
  private var addressReading: TableReading?
  private var network: (id: Int, cacheGeneration: Int)?

  /// `centerlines` take the place of the ones that bolt.ini names.
  package init(_ survey: Survey, centerlines: CenterlineFile? = nil) {
    self.survey = survey
    roads = RoadIndex(survey: survey, centerlines: centerlines)
  }

  // MARK: Keeping it current

  /// How much an update is to try.
  package enum Effort {
    /// For one lookup: pictures are read only if that is soon done.
    case brief
    /// For a job on the whole binder: every picture is read.
    case whole
    /// The sheets that a limit or a crash stopped are tried again too.
    case thorough
  }

  /// What a lookup may wait for: two sheets of 17 × 11 inches at 300 dpi.
  private static let briefMegapixels = 36.0

  /// Brings the index up to date, and returns the sheets that it does not wholly cover. While no file has changed
  /// this costs one look at the folder.
  @discardableResult package func update(_ effort: Effort = .brief) throws -> [UnreadSheet] {
    try gaps(effort).filter { $0.gap != .points }
  }

  /// The same, with the sheets that only address points cannot reach.
  package func gaps(_ effort: Effort = .brief) throws -> [UnreadSheet] {
    if let updated, updated.cacheGeneration == cache.generation,
      effort == .brief || (effort == .whole && updated.isWhole)
    {
      return updated.unread
    }
    let source = "\(Stamp(folder.sheetFiles + [folder.placementsFile]).text) \(folder.settings.shapeOfIndex)"
    let unread = try cache.use { database in
      guard effort != .thorough, let state = try PageStore(database).state(), state.source == source,
        try state.picturesReadSoFar.map({
          try effort == .brief && $0 == picturesRead(in: database).values.joined().count
        }) ?? true
      else { return try rebuild(in: database, from: source, effort: effort) }
      return state.unread
    }
    updated = (unread, cache.generation, effort != .brief)
    network = nil
    return unread
  }

  private func picturesRead(in database: Database) throws -> [String: [Int]] {
    try SheetStore(database).picturesRead(in: folder.settings.language)
  }

  /// Redoes only the pages near a change.
  private func rebuild(in database: Database, from source: String, effort: Effort) throws -> [UnreadSheet] {
    let store = PageStore(database)
    let series = try survey.series()
    let maps = series.sheets.indices.filter { series.kind(of: $0).isDetailedMap }
    let troubles = try survey.readPictures(
      of: series.sheets.count == 1 ? series.sheets : maps.map { series.sheets[$0] },
      mostMegapixels: effort == .brief ? Self.briefMegapixels : .infinity)
    let pictures = try picturesRead(in: database)
    var state = PageStore.State()
    state.source = source
    state.listed = folder.listing.time
    state.picturesReadSoFar = troubles.isEmpty ? nil : pictures.values.joined().count
    state.unread = maps.compactMap {
      UnreadSheet(
        series.sheets[$0], isCell: series.kind(of: $0) == .cell, pictureTrouble: troubles[series.sheets[$0].hash])
    }
    return try database.transaction {
      if let stored = try store.state(), stored.source != source {
        // A later listing stands, since a server may be answering from it. One from the future is a wrong clock.
        let isLater = stored.listed > state.listed && stored.listed <= Clock.nanoseconds
        if isLater { return stored.unread }
      }
      let indexer = Indexer(series, readings: pictures.mapValues { "\(folder.settings.language) \($0)" }) {
        [survey] page, hash in
        if let content = try SheetStore(database).content(of: hash, page: page.number) {
          return page.lettering == .pixels
            ? try survey.adding(pictureOf: hash, page: page.number, to: content) : content
        }
        // Only a damaged page can lack content. Any other was pruned by another process, and must be read again.
        guard page.isDamaged else { throw StaleCache() }
        return PageContent()
      }
      let rows = try store.replacePages(with: indexer.pages, contexts: indexer.contexts)
      let work = indexer.workOrder(Array(rows.keys))
      for (done, position) in zip(1..., work) {
        survey.reporter.onProgress(Progress("Matching numbers to streets", done: done, total: work.count))
        let (indexed, roads) = try indexer.index(position)
        if let row = rows[position] { try store.fill(page: row, with: indexed, roads: roads) }
      }
      state.drawing = SHA256.hex(of: indexer.pages.packed + indexer.contexts.packed + state.unread.packed)
      try store.setState(state)
      return state.unread
    }
  }

  // MARK: Reading it

  /// A function that answers any number of queries with the same options.
  /// Here and below, `addresses` take the place of the ones that bolt.ini names.
  package func finder(_ options: SearchOptions, addresses: AddressFile?) -> (String) throws -> SearchResult {
    var opened: (places: PlaceStore, cacheGeneration: Int)?
    return { [self] query in
      try cache.use { database in
        func answer(from places: PlaceStore) throws -> SearchResult {
          opened = (places, cache.generation)
          let unread = try gaps()
          return try places.reading { Searcher($0, options: options, unread: unread).search(query) }
        }
        let stillOpen = opened?.cacheGeneration == cache.generation ? opened?.places : nil
        // The drawn roads take time to join, so they wait for a query that needs them.
        let found = try answer(
          from: stillOpen ?? places(in: database, addresses: addresses, withRoads: roads.hasCenterlines))
        return found.needsRoads ? try answer(from: places(in: database, addresses: addresses, withRoads: true)) : found
      }
    }
  }

  /// Runs `body` with the pages, and perhaps the roads, for jobs that need no address points.
  package func withPages<Result>(andRoads: Bool = false, _ body: (Gazetteer) throws -> Result) throws -> Result {
    try cache.use { database in
      try update()
      return try PlaceStore(database, network: andRoads ? network(in: database) : nil).reading(body)
    }
  }

  package func withNetwork<Result>(_ body: (RoadNetwork, Gazetteer) throws -> Result) throws -> Result {
    try withPages(andRoads: true) { gazetteer in
      guard let network = gazetteer.roads else { throw StaleCache() }
      return try body(network, gazetteer)
    }
  }

  /// The longitudes and latitudes that the sheets span; nil without georeferencing.
  package func coveredArea() throws -> Rect? {
    try cache.use { database in
      try update()
      return try PageStore(database).coveredArea()
    }
  }

  /// Runs `body` with what the sheets say, for reading a table by.
  package func withMapEvidence<Result>(_ body: (MapEvidence) throws -> Result) throws -> Result {
    try cache.use { database in
      try update()
      return try database.withMapEvidence(body)
    }
  }

  /// How the tables that have been used so far were understood.
  package var tableReadings: [TableReading] { [addressReading, roads.reading].compactMap { $0 } }

  package func counts(addresses: AddressFile? = nil) throws -> Counts {
    try update(.whole)
    return try withPlaces(addresses: addresses) { places in
      try places.reading {
        Counts(numbers: try places.numberCount(), streets: $0.streets(in: .maps).count, points: try places.pointCount())
      }
    }
  }

  package func streets(addresses: AddressFile? = nil) throws -> StreetIndex {
    try update(.whole)
    return try withPlaces(addresses: addresses) { try $0.reading(StreetIndex.init) }
  }

  package func audit(addresses: AddressFile?, mayLackAddresses: Bool = false) throws -> AddressAudit {
    try update(.whole)
    guard let addresses = addresses ?? folder.settings.addresses else {
      if mayLackAddresses {
        return try withPages { AddressAudit($0, numberKeys: [], sheetCount: folder.listing.sheets.count, setAside: []) }
      }
      throw BoltError(
        "audit", "it needs address points", "Give --addresses FILE, or set file under [addresses] in bolt.ini.")
    }
    return try withPlaces(addresses: addresses) { places in
      try places.reading {
        AddressAudit(
          $0, numberKeys: try places.numberKeys(), sheetCount: folder.listing.sheets.count,
          setAside: try places.doubtfulPoints())
      }
    }
  }

  /// All of it, for the tablet.
  package func lists(addresses: AddressFile? = nil) throws -> PlaceLists {
    try update(.whole)
    return try withPlaces(addresses: addresses, withRoads: true) { places in
      var lists = try places.lists()
      lists.unread = try gaps()
      return lists
    }
  }

  private func withPlaces<Result>(
    addresses: AddressFile?, withRoads: Bool = false, _ body: (PlaceStore) throws -> Result
  )
    throws -> Result
  {
    try cache.use { try body(places(in: $0, addresses: addresses, withRoads: withRoads)) }
  }

  private func places(in database: Database, addresses: AddressFile?, withRoads: Bool) throws -> PlaceStore {
    try update()
    return try PlaceStore(
      database, points: points(addresses, in: database),
      network: withRoads ? network(in: database) : nil)
  }

  private func network(in database: Database) throws -> Int {
    if let network, network.cacheGeneration == cache.generation, try RoadStore(database).has(network.id) {
      return network.id
    }
    let id = try roads.network(in: database)
    network = (id, cache.generation)
    return id
  }

  private func points(_ addresses: AddressFile?, in database: Database) throws -> Int? {
    guard let file = addresses ?? folder.settings.addresses else { return nil }
    do {
      return try load(file, into: database)
    } catch let error as BoltError where addresses == nil {
      // A crew still needs an answer when the office's file is missing or spoiled.
      addressProblem = error
      survey.reporter.onWarning("\(error) Searching the maps alone.")
      return nil
    }
  }

  /// Returns the id of the file's points.
  private func load(_ file: AddressFile, into database: Database) throws -> Int {
    guard FileStatus(file.path) != nil else {
      throw BoltError(file.path, "there is no such address file", "Check the name.")
    }
    let limit = folder.settings.limits.addressPoints
    let path = Files.resolved(file.path)
    let columns = TableOptions.settings.map { file.columns[keyPath: $0.value] ?? "" }
    let name = ([path, String(limit)] + columns).joined(separator: "\n")
    let source = try PointStore(database).source(named: name, stamp: Stamp(TableFile(path: path).files()).text) {
      let covered = try PageStore(database).coveredArea()
      var list = try database.withMapEvidence { try file.read(by: $0, limit: limit) }
      survey.reporter.onTableRead(list.reading)
      let cause = "no sheet is georeferenced, so its points cannot be placed"
      if covered == nil { list.warnings.append("\(file.path): \(cause). Export them with it, or run `bolt place`.") }
      return list
    }
    for warning in source.warnings { survey.reporter.onWarning(warning) }
    addressReading = source.reading
    return source.id
  }
}

extension Database {
  func withMapEvidence<Result>(_ body: (MapEvidence) throws -> Result) throws -> Result {
    let area = try PageStore(self).coveredArea()
    return try PlaceStore(self).reading { try body(MapEvidence(area: area, gazetteer: $0)) }
  }
}

extension Settings {
  /// The settings that the index depends on, as text.
  fileprivate var shapeOfIndex: String {
    let doubleLetters = grid.doubleLetters.flatMap(CellNaming.DoubleLetters.allCases.firstIndex)
    let words = [
      grid.overview, grid.separator, grid.skipped, grid.lettersAreColumns?.description, metersPerPoint?.description,
      language,
    ]
    let numbers = [grid.padding, doubleLetters] + Limits.settings.map { limits[keyPath: $0.value] }
    return (words.packed + numbers.packed).hex
  }
}
