import BoltPlaces
import BoltRouting

/// Who names a street.
package enum StreetSource: Int, CaseIterable { case maps, addressPoints, centerlines }

/// The plain look-ups behind a `Gazetteer`: SQLite serves them on the command line, and `MemoryTables` on the tablet.
/// They hold no rule, and cannot fail: a store that meets an error answers with nothing, and throws when the reading ends.
package protocol PlaceTables: PageTables {
  var hasAddressPoints: Bool { get }
  /// Those that the address points name.
  var towns: [String] { get }
  /// Nil unless they were asked for.
  var roads: (any RoadTables)? { get }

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
