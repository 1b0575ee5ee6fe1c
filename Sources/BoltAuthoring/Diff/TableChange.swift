import BoltBase
import BoltLayout
import BoltPlaces
import BoltStore
import BoltSystem
import BoltTables

/// How the address points or the centerlines differ between two editions. Their order and other columns do not count.
package struct TableChange {
  package enum Table: String {
    case addresses, centerlines

    package var title: String { self == .addresses ? "address points" : "centerlines" }
  }

  package let table: Table
  /// Addresses, or the names of streets.
  package private(set) var added: [String] = [], removed: [String] = [], changed: [String] = []
  /// Why an edition's file could not be read.
  package private(set) var problems: [String] = []

  /// By name, all that is said of an address or a street, in order.
  private typealias Content = [String: [String]]

  /// About a meter.
  private static let decimals = 5

  package static func all(from old: EditionLoader, to new: EditionLoader) throws -> [TableChange] {
    guard !old.folder.isLoneFile, !new.folder.isLoneFile else { return [] }
    return try [Table.addresses, .centerlines].compactMap { try TableChange($0, from: old, to: new) }
  }

  /// Nil if nothing changed.
  private init?(_ table: Table, from old: EditionLoader, to new: EditionLoader) throws {
    self.table = table
    guard try source(in: old) != source(in: new) else { return nil }
    let (before, after) = (content(of: old, "old"), content(of: new, "new"))
    added = after.keys.filter { before[$0] == nil }.naturallySorted
    removed = before.keys.filter { after[$0] == nil }.naturallySorted
    changed = after.keys.filter { before[$0] != nil && before[$0] != after[$0] }.naturallySorted
    if (added + removed + changed + problems).isEmpty { return nil }
  }

  /// A line for each kind of change.
  package var descriptions: [String] {
    let groups: KeyValuePairs = [
      "added": added, "removed": removed, table == .addresses ? "moved" : "changed": changed,
    ]
    return problems + groups.filter { !$0.value.isEmpty }.map { "\($1.count) \($0): \($1.listed(most: 25))" }
  }

  /// The files' hashes, and how they are read.
  private func source(in loader: EditionLoader) throws -> [String?] {
    let settings = loader.folder.settings
    let (path, columns) =
      table == .addresses
      ? (settings.addresses?.path, settings.addresses?.columns)
      : (settings.centerlines?.path, settings.centerlines?.columns)
    guard let path, let columns else { return [] }
    return try loader.hashes(of: TableFile(path: Files.resolved(path)).files())
      + TableOptions.settings.map { columns[keyPath: $0.value] }
      + CenterlineFile.settings.map { table == .centerlines ? settings.centerlines?[keyPath: $0.value] : nil }
  }

  private mutating func content(of loader: EditionLoader, _ edition: String) -> Content {
    let settings = loader.folder.settings
    do {
      let rows = try loader.load(.index).withMapEvidence { [table] map in
        try table == .addresses
          ? settings.addresses?.read(by: map, limit: settings.limits.addressPoints).points.map(Self.row)
          : settings.centerlines?.read(by: map, limit: settings.limits.centerlines).lines.map(Self.row)
      }
      return Dictionary(grouping: rows ?? [], by: \.name).mapValues { $0.map(\.said).distinct.sorted() }
    } catch {
      problems.append("the \(edition) edition's cannot be read: \(BoltError(wrapping: error).cause)")
      return [:]
    }
  }

  private static func row(of point: AddressPoint) -> (name: String, said: String) {
    ("\(point.number) \(point.street)".trimmed.uppercased(), words(for: [point.place]) + point.towns.joined())
  }

  private static func row(of line: Centerline) -> (name: String, said: String) {
    let levels: [Int?] = [line.level, line.startLevel, line.endLevel]
    let numbers: [Int?] = [line.left?.first, line.left?.last, line.right?.first, line.right?.last]
    return (
      line.name?.uppercased() ?? "unnamed roads",
      words(for: line.places) + "\(line.traffic) \(line.access) \(levels + numbers)"
    )
  }

  private static func words(for places: [LonLat]) -> String {
    places.map { "\($0.lon.fixed(decimals)) \($0.lat.fixed(decimals));" }.joined()
  }
}
