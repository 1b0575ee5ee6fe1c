import BoltSearch
import BoltStore
import BoltTables

extension Binder {
  /// Finds an address, a block, a street, a crossing, a landmark, a mark or coordinates, also within a dispatch message.
  /// `addresses` is a file of address points, in place of the one that bolt.ini names.
  public func search(
    _ query: String, sheet: String? = nil, prefix: Bool = false, limit: Int = 50, addresses: String? = nil
  ) throws -> SearchResult {
    let options = SearchOptions(
      sheet: try sheet.map { try folder.listing.sheet($0).name }, isPrefix: prefix, limit: max(0, limit))
    return try lookup(addresses: addresses.map { AddressFile(path: $0) }).search(query, options: options)
  }

  /// `addresses` take the place of the ones that bolt.ini names.
  package func lookup(_ parts: Edition.Parts = .search, addresses: AddressFile? = nil) throws -> Lookup {
    Lookup(try load(parts, addresses: addresses), marks: markLog)
  }
}
