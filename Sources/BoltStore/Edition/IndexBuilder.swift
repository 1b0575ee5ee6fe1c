import BoltJobs
import BoltLayout
import BoltSearch
import BoltSystem

/// Brings the text index, of pages, numbers and streets, in line with a binder's sheets.
struct IndexBuilder {
  let loader: EditionLoader
  private var folder: BinderFolder { loader.folder }

  /// What a lookup may wait for: two sheets of 17 × 11 inches at 300 dpi.
  private static let briefMegapixels = 36.0

  /// Returns the sheets that the index does not wholly cover. While no file has changed this costs one look at the folder.
  func update(_ database: Database, readingEveryScan: Bool, retrying: Bool) throws -> [UnreadSheet] {
    if let last = loader.indexed, last.cacheGeneration == loader.cache.generation, !retrying,
      last.hasEveryScan || !readingEveryScan
    {
      return last.unread
    }
    let source = "\(Stamp(folder.sheetFiles + [folder.placementsFile]).text) \(folder.settings.shapeOfIndex)"
    func isCurrent(_ state: PageStore.State) throws -> Bool {
      guard state.source == source, !retrying else { return false }
      guard let soFar = state.picturesReadSoFar else { return true }
      return try !readingEveryScan && soFar == picturesRead(in: database).values.joined().count
    }
    let current = try PageStore(database).state().flatMap { try isCurrent($0) ? $0.unread : nil }
    let unread = try current ?? rebuild(in: database, from: source, readingEveryScan: readingEveryScan)
    loader.indexed = (unread, loader.cache.generation, readingEveryScan)
    return unread
  }

  private func picturesRead(in database: Database) throws -> [String: [Int]] {
    try SheetStore(database).picturesRead(in: folder.settings.language)
  }

  /// Redoes only the pages near a change.
  private func rebuild(in database: Database, from source: String, readingEveryScan: Bool) throws -> [UnreadSheet] {
    let store = PageStore(database)
    let series = try loader.series()
    let maps = series.sheets.indices.filter { series.kind(of: $0).isDetailedMap }
    let troubles = try loader.recognizeScans(
      of: series.sheets.indices.filter(series.isSearched).map { series.sheets[$0] },
      mostMegapixels: readingEveryScan ? .infinity : Self.briefMegapixels)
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
      let findings = FindingStore(database)
      let readings = pictures.mapValues { "\(folder.settings.language) \($0)" }
      let indexer = try Indexer(series, readings: readings, findings: findings) {
        page, hash in
        if let content = try SheetStore(database).content(of: hash, page: page.number) {
          return page.lettering == .pixels
            ? try SheetStore(database).adding(
              pictureOf: hash, page: page.number, language: folder.settings.language, to: content) : content
        }
        // Only a damaged page can lack content. Any other was pruned by another process, and must be read again.
        guard page.isDamaged else { throw StaleCache() }
        return PageContent()
      }
      let rows = try store.replacePages(with: indexer.pages, contexts: indexer.contexts)
      let work = indexer.workOrder(Array(rows.keys))
      for (done, position) in zip(1..., work) {
        loader.reporter.onProgress(Progress("Matching numbers to streets", done: done, total: work.count))
        if let row = rows[position] { try store.fill(page: row, with: indexer.index(position)) }
      }
      try findings.forgetAll(except: indexer.findingKeys)
      state.houseEvidence = HouseEvidence.summed(try store.houseEvidence())
      state.hasHouseNumbers = folder.settings.hasHouseNumbers
      state.drawing = SHA256.hex(of: indexer.pages.packed + indexer.contexts.packed + state.unread.packed)
      try store.setState(state)
      return state.unread
    }
  }
}

extension Settings {
  /// The settings that the index depends on, as text.
  fileprivate var shapeOfIndex: String {
    let doubleLetters = grid.doubleLetters.flatMap(CellNaming.DoubleLetters.allCases.firstIndex)
    let words = [
      grid.overview, grid.separator, grid.skipped, grid.lettersAreColumns?.description, metersPerPoint?.description,
      language, hasHouseNumbers?.description,
    ]
    let numbers = [grid.padding, doubleLetters] + Limits.settings.map { limits[keyPath: $0.value] }
    return (words.packed + numbers.packed).hex
  }
}
