import BoltLayout
import BoltSystem
import BoltTables

/// The one step that builds anything: all that an `Edition` later reads is put into the cache here.
extension EditionLoader {
  /// `addresses` and `centerlines` take the place of the files that bolt.ini names. With `retrying`, the sheets that a
  /// limit or a crash stopped are read again.
  package func load(
    _ parts: Edition.Parts, addresses: AddressFile? = nil, centerlines: CenterlineFile? = nil, retrying: Bool = false
  ) throws -> Edition {
    func index() throws -> Edition.Index? {
      guard parts.contains(.index) else { return nil }
      return try cache.use { database in
        let gaps = try IndexBuilder(loader: self).update(
          database, readingEveryScan: parts.contains(.wholeIndex), retrying: retrying)
        let tables = TableLoader(loader: self, database: database)
        let points = parts.contains(.addresses) ? try tables.addresses(addresses) : nil
        let network = parts.contains(.roads) ? try tables.network(centerlines) : nil
        return Edition.Index(
          places: PlaceStore(database, points: points?.source?.id, network: network?.id), gaps: gaps,
          addressProblem: points?.problem,
          tableReadings: [points?.source?.reading, network?.reading].compactMap { $0 }.filter { !$0.file.isEmpty },
          cacheGeneration: cache.generation)
      }
    }
    return try edition(series: parts.contains(.sheets) ? series() : nil, index: index)
  }

  /// An edition of just these sheets, for which no other is read.
  package func load(only files: [Listing.File]) throws -> Edition {
    try edition(series: MapSeries(sheets: read(files))) { nil }
  }

  /// Stands for the content of the files that `editionStamp` covers. Unlike a stamp, it outlives a touch or a copy.
  package func editionHash(addresses: AddressFile? = nil) throws -> String {
    let sheets = try series().sheets.flatMap { [$0.file, $0.hash, String($0.info.isWhole)] }
    let others = try hashes(of: folder.supportingFiles(addresses: addresses)).map { $0 ?? "" }
    return SHA256.hex(of: (sheets + others).joined(separator: "\n"))
  }

  private func edition(series: MapSeries?, index: @escaping () throws -> Edition.Index?) throws -> Edition {
    let repair = Edition.Repair(index: index) { [self] sheet in
      _ = try read(folder.listing.sheets.filter { $0.path == sheet.file })
    }
    return Edition(folder, series: series, index: try index(), cache: cache, repair: repair)
  }
}
