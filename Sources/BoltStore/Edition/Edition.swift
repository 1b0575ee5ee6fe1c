import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltSystem
import BoltTables

/// A binder's sheets, settings, address points and roads at one moment. It only reads: what is large comes from the
/// cache as it is asked for, and all of that was put there by `EditionLoader.load`.
package final class Edition {
  /// What a job needs of an edition. Each part takes time to load, so a job names its own and may use no other.
  package struct Parts: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    /// Every sheet's links, frames and labels, and the grid.
    package static let sheets = Parts(rawValue: 1)
    /// The pages with their house numbers and streets. Scanned maps are read only if that is soon done.
    package static let index = Parts(rawValue: 2)
    package static let addresses = index.union(Parts(rawValue: 4))
    package static let roads = index.union(Parts(rawValue: 8))
    /// The index with every scan read, as a job on the whole binder wants it.
    package static let wholeIndex = index.union(Parts(rawValue: 16))
    package static let search: Parts = [.addresses, .roads]
  }

  /// Where the loaded index lies in the cache, and what loading it found.
  struct Index {
    let places: PlaceStore
    let gaps: [UnreadSheet]
    let addressProblem: BoltError?
    let tableReadings: [TableReading]
    let cacheGeneration: Int
  }

  /// Makes good what the cache has lost since the load, by damage or to another process.
  struct Repair {
    let index: () throws -> Index?
    let sheet: (Sheet) throws -> Void
  }

  package let folder: BinderFolder
  private let cache: Cache
  private let repair: Repair
  private let loadedSeries: MapSeries?
  private var loadedIndex: Index?

  init(_ folder: BinderFolder, series: MapSeries?, index: Index?, cache: Cache, repair: Repair) {
    self.folder = folder
    self.cache = cache
    self.repair = repair
    loadedSeries = series
    loadedIndex = index
  }

  package var settings: Settings { folder.settings }

  // MARK: Sheets

  package var series: MapSeries {
    guard let loadedSeries else { preconditionFailure("The edition was loaded without its sheets.") }
    return loadedSeries
  }

  /// With the labels of its scan, if those have been read.
  package func content(of sheet: Sheet, page: Int) throws -> PageContent {
    let drawn = try drawnContent(of: sheet, page: page)
    return try cache.use {
      try SheetStore($0).adding(pictureOf: sheet.hash, page: page, language: settings.language, to: drawn)
    }
  }

  /// Without anything that is only in a scan.
  package func drawnContent(of sheet: Sheet, page: Int) throws -> PageContent {
    try cache.use { database in
      let store = SheetStore(database)
      if !sheet.hash.isEmpty, try store.info(of: sheet.hash) == nil { try repair.sheet(sheet) }
      return try store.content(of: sheet.hash, page: page) ?? PageContent()
    }
  }

  // MARK: The index

  private var index: Index {
    guard let loadedIndex else { preconditionFailure("The edition was loaded without its index.") }
    return loadedIndex
  }

  /// The sheets that the index does not wholly cover.
  package var unread: [UnreadSheet] { gaps.filter { $0.gap != .points } }
  /// The same, with the sheets that only address points cannot reach.
  package var gaps: [UnreadSheet] { index.gaps }
  /// Why it goes without the address file that bolt.ini names.
  package var addressProblem: BoltError? { index.addressProblem }
  /// How its address points and centerlines were understood.
  package var tableReadings: [TableReading] { index.tableReadings }

  /// Runs `body` on one unchanging state of the index.
  package func withGazetteer<Result>(_ body: (Gazetteer) throws -> Result) throws -> Result {
    try withPlaces { try $0.reading(body) }
  }

  package func withNetwork<Result>(_ body: (RoadNetwork, SheetIndex) throws -> Result) throws -> Result {
    try withGazetteer { gazetteer in
      guard let network = gazetteer.roads else { preconditionFailure("The edition was loaded without its roads.") }
      return try body(network, gazetteer.sheets)
    }
  }

  /// Runs `body` with what the sheets say, for reading a table by.
  package func withMapEvidence<Result>(_ body: (MapEvidence) throws -> Result) throws -> Result {
    try withPlaces { try $0.database.withMapEvidence(body) }
  }

  package func houseProof() throws -> HouseProof { try withPlaces { try $0.houseProof() } }

  package func counts() throws -> (numbers: Int, streets: Int, points: Int) {
    try withPlaces { places in
      try places.reading { (try places.numberCount(), $0.streets(in: .maps).count, try places.pointCount()) }
    }
  }

  /// Without address points it finds nothing.
  package func audit() throws -> AddressAudit {
    try withPlaces { places in
      try places.reading {
        AddressAudit(
          $0, numberKeys: $0.hasAddressPoints ? try places.numberKeys() : [], sheetCount: folder.listing.sheets.count,
          setAside: try places.doubtfulPoints())
      }
    }
  }

  /// All of the index, for the tablet.
  package func lists() throws -> PlaceLists {
    var lists = try withPlaces { try $0.lists() }
    lists.unread = gaps
    return lists
  }

  private func withPlaces<Result>(_ body: (PlaceStore) throws -> Result) throws -> Result {
    try cache.use { _ in
      if index.cacheGeneration == cache.generation {
        do { return try body(index.places) } catch is PlaceStore.Replaced {}
      }
      loadedIndex = try repair.index()
      do { return try body(index.places) } catch is PlaceStore.Replaced { throw StaleCache() }
    }
  }
}
