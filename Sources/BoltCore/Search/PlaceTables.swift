/// A key in full, or the start of one.
package struct KeyMatch: Hashable {
  package let text: String
  package let isPrefix: Bool

  package static var any: KeyMatch { KeyMatch("", isPrefix: true) }

  package init(_ text: String, isPrefix: Bool = false) {
    self.text = text
    self.isPrefix = isPrefix
  }

  /// The last key that matches, in the order of bytes.
  package var last: String { isPrefix ? text + "\u{10FFFF}" : text }
}

/// Who names a street.
package enum StreetSource: Int, CaseIterable { case maps, addressPoints, centerlines }

/// The plain look-ups behind a `Gazetteer`: SQLite serves them on the command line, and `MemoryTables` on the tablet.
/// They hold no rule, and cannot fail: a store that meets an error answers with nothing, and throws when the reading ends.
package protocol PlaceTables: AnyObject {
  var hasAddressPoints: Bool { get }
  /// Those that the address points name.
  var towns: [String] { get }
  /// Nil unless they were asked for.
  var roads: (any RoadTables)? { get }

  func allPages() -> [MapPage]
  /// In page order.
  func pages(ofSheet name: String) -> [MapPage]
  /// At least those whose footprint holds the place.
  func pages(around place: LonLat) -> [MapPage]

  /// By key. `most` applies to the whole binder, and not to one sheet.
  func labels(_ keys: KeyMatch, onSheet sheet: String?, most: Int) -> [OnPage<NumberLabel>]
  func labels(on page: MapPage) -> [NumberLabel]
  /// By number, and then by street.
  func points(_ keys: KeyMatch, most: Int) -> [KeyedPoint]
  /// In the order of their file.
  func points(onStreet key: String) -> [AddressPoint]

  /// Every spelling, in any order.
  func mapStreets(_ cores: KeyMatch) -> [StreetName]
  func pointStreets(_ cores: KeyMatch) -> [StreetName]
  func pageStreets(core: String) -> [OnPage<PageStreet>]

  /// Once for each of its `words` that matches.
  func landmarks(withWord word: KeyMatch) -> [OnPage<Landmark>]
}
