import BoltCore
import BoltModel

/// The columns of a street file, by the names that OpenStreetMap, NENA, the Census and towns give them.
struct CenterlineColumns {
  private let names: [StreetColumns]
  let oneWay: Int?
  /// It is named only "direction", which may also be the N of N Main St.
  private let isOneWayVague: Bool
  private let level: Int?, bridge: Int?, tunnel: Int?, startLevel: Int?, endLevel: Int?
  private let left: [(first: Int, last: Int)], right: [(first: Int, last: Int)]
  private let classes: [Int]

  static let telltales = StreetColumns.telltales + ["name", "oneway"]
  private static let plainNames = ["name", "label", "nom", "nombre", "naam", "nome", "ref"]
  private static let oneWayNames = [
    "oneway", "onewaydir", "onewaycode", "onewaycd", "trafdir", "trafficdir", "trafficdirection", "dirtravel",
    "traveldir",
    "traveldirection", "dirtrav", "flowdir", "trafficflow", "einbahn", "einbahnstrasse", "sensunique",
    "sensdecirculation",
  ]
  private static let vagueOneWayNames = ["direction", "dir", "sens", "richtung"]
  private static let classNames = [
    "highway", "fclass", "roadclass", "class", "mtfcc", "roadtype", "type", "status", "lifecyclestatus",
  ]
  /// Lines that no engine drives on, or that are not built.
  private static let noRoads: Set = [
    "footway", "footpath", "path", "cycleway", "bikepath", "steps", "stairway", "stairs", "bridleway", "bridlepath",
    "walkway", "walkwaypedestriantrail", "sidewalk", "corridor", "platform", "proposed", "planned", "construction",
    "underconstruction", "paper", "paperstreet", "unbuilt", "notbuilt", "abandoned", "vacated", "retired", "razed",
    "railroad", "railway", "rail", "ferry", "s1710", "s1720", "s1820", "s1830",
  ]

  init(_ header: Table.Header, of file: CenterlineFile) {
    // A feature may leave out its empty columns, so one that was named need not be in every header.
    func chosen(_ name: String?) -> [Int]? {
      name.map { $0.parts(",").compactMap { header.column([Table.Header.simplify($0)]) } }
    }
    let plainlyNamed = chosen(file.oneWayColumn)?.first ?? header.column(Self.oneWayNames)
    let oneWay = file.oneWayColumn == nil ? plainlyNamed ?? header.column(Self.vagueOneWayNames) : plainlyNamed
    self.oneWay = oneWay
    isOneWayVague = plainlyNamed == nil
    let plain = Self.plainNames.compactMap { header.column([$0]) }.map { StreetColumns(inOrder: [$0]) }
    names = chosen(file.columns.street).map { [StreetColumns(inOrder: $0)] } ?? StreetColumns.all(in: header) + plain
    level = header.column(["level", "layer", "zlevel", "zlev"])
    bridge = header.column(["bridge"])
    tunnel = header.column(["tunnel"])
    startLevel = header.column([
      "fromlevel", "flevel", "fzlev", "fromzlev", "fromzlevel", "felev", "fromelev", "fromelevation",
    ])
    endLevel = header.column(["tolevel", "tlevel", "tzlev", "tozlev", "tozlevel", "telev", "toelev", "toelevation"])
    left = Self.ranges(on: ["l", "left"], in: header)
    right = Self.ranges(on: ["r", "right"], in: header)
    classes = Self.classNames.compactMap { header.column([$0]) }
  }

  /// The pairs of columns for one side: the numbers in use first, and then those that a block has room for.
  private static func ranges(on sides: [String], in header: Table.Header) -> [(first: Int, last: Int)] {
    func column(_ prefix: String, _ ends: [String]) -> Int? {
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
      return header.column(spellings.map { prefix + $0 })
    }
    return ["", "potential"].compactMap { prefix in
      guard let first = column(prefix, ["from", "f", "fr", "low"]), let last = column(prefix, ["to", "t", "high"])
      else { return nil }
      return (first, last)
    }
  }

  /// What the row says of one-way traffic; nil if nothing.
  func oneWayValue(in row: Table.Row) -> String? {
    guard let value = row[oneWay] else { return nil }
    let isPartOfName = isOneWayVague && StreetWords.directions[value.squashed] != nil
    return isPartOfName ? nil : value
  }

  /// Whether the column is known to be about traffic, as far as this row shows.
  func tellsOneWays(in row: Table.Row) -> Bool { oneWay != nil && (!isOneWayVague || oneWayValue(in: row) != nil) }

  /// The word that says so, for a line that is no road.
  func otherThanRoad(in row: Table.Row) -> String? {
    classes.lazy.compactMap { row[$0] }.first { Self.noRoads.contains($0.squashed) }
  }

  /// But for its places and its traffic.
  func line(in row: Table.Row) -> Centerline {
    var line = Centerline()
    let trafficColumn = oneWayValue(in: row) == nil ? nil : oneWay
    line.name = names.lazy.compactMap { $0.without(trafficColumn).name(in: row) }.first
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
  private static func numbers(in pairs: [(first: Int, last: Int)], of row: Table.Row) -> Centerline.Numbers? {
    func value(_ column: Int) -> Int? { whole(row[column]) ?? row[column].flatMap(HouseNumber.init)?.value() }
    let largest = 99_999_999
    return pairs.lazy.compactMap { pair -> Centerline.Numbers? in
      guard let first = value(pair.first), let last = value(pair.last) else { return nil }
      let isRange = min(first, last) >= 0 && (1...largest).contains(max(first, last))
      return isRange ? Centerline.Numbers(first: first, last: last) : nil
    }.first
  }
}
