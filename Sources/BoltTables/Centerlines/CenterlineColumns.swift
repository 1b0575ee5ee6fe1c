import BoltLayout
import BoltPlaces

/// The columns of a street file that give a line's name, levels and house numbers.
struct CenterlineColumns {
  /// A row's name comes from the first of these that gives it one.
  private let names: [StreetColumns]
  private let level: Column?, bridge: Column?, tunnel: Column?, startLevel: Column?, endLevel: Column?
  private let left: [(first: Column, last: Column)], right: [(first: Column, last: Column)]

  static let telltales = StreetReading.telltales + ["name", "oneway"]
  private static let plainNames = ["name", "label", "nom", "nombre", "naam", "nome"]
  private static let sampleSize = 300

  /// `free` have no use yet.
  init(_ table: Table, among free: [Column], options: TableOptions, map: MapEvidence) throws {
    names =
      try table.columns(named: options.street).nonEmpty.map { [StreetColumns(inOrder: $0)] }
      ?? Self.names(in: table, among: free, map: map)
    level = table.column(["level", "layer", "zlevel", "zlev"])
    bridge = table.column(["bridge"])
    tunnel = table.column(["tunnel"])
    startLevel = table.column([
      "fromlevel", "flevel", "fzlev", "fromzlev", "fromzlevel", "felev", "fromelev", "fromelevation",
    ])
    endLevel = table.column(["tolevel", "tlevel", "tzlev", "tozlev", "tozlevel", "telev", "toelev", "toelevation"])
    left = Self.ranges(on: ["l", "left"], in: table)
    right = Self.ranges(on: ["r", "right"], in: table)
  }

  private static func names(in table: Table, among free: [Column], map: MapEvidence) -> [StreetColumns] {
    // "Local Road" and "Bike Path" sound like streets.
    let candidates = free.filter { column in
      StreetReading.isNamedAsStreet(column) || column.holds(.streetType)
        || (!RoadColumn.isNamedAsClass(column) && column.share(where: RoadVocabulary.isKnown) < 0.5)
    }
    let plain = plainNames.compactMap { table.column([$0]) }.filter { candidates.contains($0) && !$0.isEmpty }
    let hasOwnName = candidates.contains { StreetReading.isNamedAsStreet($0) && !$0.isEmpty }
    // A plain name needs no rival among OpenStreetMap's name:fr, old_name and destination.
    let among = hasOwnName || (plain.first?.share(of: .name) ?? 0) < 0.6 ? candidates : []
    let own = StreetReading.all(among: among, sample: table.sample(sampleSize), map: map).choice().own
    let found = own.compactMap { reading -> StreetColumns? in
      if case .parts(let columns) = reading.source { columns } else { nil }
    }
    let hasTypeApart = plain.first.map { $0.share(of: .streetName) < 0.3 } ?? false
    let labeled = candidates.first { column in
      column.name.words.contains(where: plainNames.contains) && column.name.streetFamily == .own && column.holds(.name)
        && column.values.count * 30 > min(column.filledCount, 3000)
    }
    let lastResort = found.isEmpty && plain.isEmpty ? [labeled].compactMap { $0 } : plain
    return found
      + lastResort.map { hasTypeApart ? StreetColumns(around: $0, among: candidates) : StreetColumns(inOrder: [$0]) }
      + [table.column(["ref"])].compactMap { $0 }.map { StreetColumns(inOrder: [$0]) }
  }

  var usedColumns: [Column] {
    names.flatMap(\.inOrder) + [level, bridge, tunnel, startLevel, endLevel].compactMap { $0 }
      + (left + right).flatMap { [$0, $1] }
  }

  var nameInWords: String? { names.first?.inWords }

  func name(in row: Table.Row) -> String? { names.lazy.compactMap { $0.name(in: row) }.first }

  /// The pairs of columns for one side: the numbers in use first, and then those that a block has room for.
  private static func ranges(on sides: [String], in table: Table) -> [(first: Column, last: Column)] {
    func column(_ prefix: String, _ ends: [String]) -> Column? {
      var spellings: [String] = []
      for side in sides {
        for end in ends {
          for word in ["", "add", "addr", "address", "hn"] {
            let orders = [
              [side, end, word], [side, word, end], [end, word, side], [word, end, side], [end, side, word],
            ]
            spellings += orders.map { $0.joined() }
          }
        }
      }
      let keys = Set(spellings.map { prefix + $0 })
      return table.columns.first { keys.contains($0.name.key) }
    }
    return ["", "potential"].compactMap { prefix in
      guard let first = column(prefix, ["from", "f", "fr", "low"]), let last = column(prefix, ["to", "t", "high"])
      else { return nil }
      return (first, last)
    }
  }

  /// But for its places and its traffic.
  func line(in row: Table.Row) -> Centerline {
    var line = Centerline()
    line.name = name(in: row)
    line.level = Self.whole(row[level]) ?? 0
    if line.level == 0, Self.isSet(row[bridge]) { line.level = 1 }
    if line.level == 0, Self.isSet(row[tunnel]) { line.level = -1 }
    line.startLevel = Self.whole(row[startLevel])
    line.endLevel = Self.whole(row[endLevel])
    line.left = Self.numbers(in: left, of: row)
    line.right = Self.numbers(in: right, of: row)
    return line
  }

  private static func whole(_ cell: String?) -> Int? { cell.flatMap(Double.init(decimal:))?.whole }

  private static func isSet(_ flag: String?) -> Bool {
    !["", "no", "n", "false", "f", "0"].contains(flag?.squashed ?? "")
  }

  /// Files write 0 or −1 for a side without houses.
  private static func numbers(in pairs: [(first: Column, last: Column)], of row: Table.Row) -> Centerline.Numbers? {
    func value(_ column: Column) -> Int? { whole(row[column]) ?? row[column].flatMap(HouseNumber.init)?.value() }
    let largest = 99_999_999
    return pairs.lazy.compactMap { pair -> Centerline.Numbers? in
      guard let first = value(pair.first), let last = value(pair.last) else { return nil }
      let isRange = min(first, last) >= 0 && (1...largest).contains(max(first, last))
      return isRange ? Centerline.Numbers(first: first, last: last) : nil
    }.first
  }
}
