import BoltCore
import BoltIndex
import BoltModel
import BoltSystem

extension Binder {
  /// Finds an address, a bare number, a street, a crossing, or a latitude and longitude.
  /// `addresses` is a file of address points, in place of the one that bolt.ini names.
  public func search(
    _ query: String, sheet: String? = nil, prefix: Bool = false, limit: Int = 50, addresses: String? = nil
  ) throws -> SearchResult {
    try finder(sheet: sheet, prefix: prefix, limit: max(0, limit), addresses: addresses.map { AddressFile(path: $0) })(
      query)
  }

  /// A function that answers any number of queries with the same options.
  package func finder(sheet: String? = nil, prefix: Bool = false, limit: Int = 50, addresses: AddressFile? = nil) throws
    -> (String) throws -> SearchResult
  {
    let name = try sheet.map { try listing.sheet($0).name }
    var current: (cache: Cache, searcher: Searcher, unread: [String])?
    return { query in
      try self.withCache { cache in
        if current?.cache !== cache {
          let gazetteer = try self.gazetteer(addresses: addresses)
          let unread = try self.updateIndex().filter {
            (name == nil || $0.name == name) && !($0.takesPoints && gazetteer.source != nil)
          }
          current = (cache, Searcher(gazetteer, sheet: name, isPrefix: prefix, limit: limit), unread.map(\.name))
        }
        var result = try current?.searcher.search(query) ?? SearchResult()
        result.unread = current?.unread ?? []
        return result
      }
    }
  }

  /// Runs `body` with the index, brought up to date.
  package func withGazetteer<Result>(addresses: AddressFile? = nil, _ body: (Gazetteer) throws -> Result) throws
    -> Result
  {
    try withCache { _ in try body(gazetteer(addresses: addresses)) }
  }

  /// The index without address points, for jobs that need only the sheets.
  package func withPages<Result>(_ body: (Gazetteer) throws -> Result) throws -> Result {
    try withCache { cache in
      try updateIndex()
      return try body(Gazetteer(cache, source: nil))
    }
  }

  private func gazetteer(addresses: AddressFile?) throws -> Gazetteer {
    try updateIndex()
    return try withCache { cache in
      do {
        return Gazetteer(cache, source: try (addresses ?? settings.addresses).map { try load($0, into: cache) })
      } catch let error as BoltError where addresses == nil {
        // A crew still needs an answer when the office's file is missing or spoiled.
        onWarning("\(error) Searching the maps alone.")
        return Gazetteer(cache, source: nil)
      }
    }
  }

  private func load(_ file: AddressFile, into cache: Cache) throws -> Int {
    let store = PointStore(cache)
    let name = "\(Files.resolved(file.path)) \(file.columns.summary) \(settings.limits.addressPoints)"
    let stamp = try file.stamp()
    let source =
      try store.source(named: name, stamp: stamp)
      ?? store.load(named: name, stamp: stamp) { add in
        let covered = try Gazetteer(cache, source: nil).coveredArea()
        let warnings = try file.read(near: covered, limit: settings.limits.addressPoints, each: add)
        return covered == nil
          ? warnings + [
            "\(file.path): no sheet is georeferenced, so its points cannot be placed. Export the sheets with georeferencing."
          ] : warnings
      }
    for warning in source.warnings { onWarning(warning) }
    return source.id
  }

  package func audit(addresses: AddressFile?) throws -> AddressAudit {
    guard let addresses = addresses ?? settings.addresses else {
      throw BoltError(
        "audit", "it needs address points", "Give --addresses FILE, or set file under [addresses] in bolt.ini.")
    }
    return try withGazetteer(addresses: addresses) { try AddressAudit($0, sheetCount: listing.sheets.count) }
  }
}
