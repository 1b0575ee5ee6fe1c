import BoltBase
import BoltLayout
import BoltRouting
import Glibc

/// Reads from all of a row's cells whether an engine may drive on its line, and which way.
struct RoadRules {
  enum Verdict {
    case road(RoadAccess, Traffic)
    /// Each with the column and the value that say so.
    case noRoad(String)
    case notUnderstood(String)
  }

  private let table: Table
  private let oneWays: [OneWayWords]
  private let classes: [RoadColumn]
  /// The most specific first.
  private let accesses: [RoadColumn]
  /// Only where the classes are OpenStreetMap's, whose rules then hold.
  private let highway: Column?
  private let junctions: [Column], services: [Column]
  /// Its no lets an engine go both ways.
  private let contraflow: Column?
  /// A router's costs as drawn and against, where a negative one closes that way.
  private let costs: [Column]
  private(set) var lifetime: Lifetime
  private var meanings: [Column: [String: OneWayWords.Meaning]] = [:]

  /// In degrees: a line that runs within this of a compass direction runs that way.
  private static let widestAngle = 65.0

  /// `free` have no use yet. `isStreet` tells by a row's name whether it is one.
  init(
    _ table: Table, among free: [Column], oneWays: [OneWayWords], file: CenterlineFile, isStreet: (Table.Row) -> Bool
  ) throws {
    self.table = table
    self.oneWays = oneWays
    let highway =
      free.first {
        $0.name.key == "highway" && $0.share { $0 == $0.lowercased() && $0.count > 3 } >= 0.8 && !$0.holds(.flag)
      }
      ?? free.first {
        ($0.values.count > 1 || $0.name.isGeneric) && $0.share(where: RoadVocabulary.openStreetMapRoads.contains) >= 0.3
      }
    self.highway = highway
    // OpenStreetMap's other tags, such as railway=tram or construction=minor, may be on a road that is open.
    let isTagged = highway?.name.key == "highway"
    let telling = free.filter { column in
      !isTagged || column == highway || column.name.isGeneric || column.name.isAmong(RoadColumn.accessKeys)
        || (column.holds(.flag) && RoadVocabulary.closes(column.name))
        || ["status", "smoothness"].contains(column.name.key)
    }
    let found = telling.compactMap { column in
      RoadColumn(column, in: table, file: file, isStreet: isStreet)
    }
    // A column of codes often has their descriptions beside it.
    let described = found.filter { !$0.isOpaque && $0.column.filledShare > 0.9 }.map(\.role)
    classes = found.filter { $0.role != .access && !($0.isOpaque && described.contains($0.role)) }
    func rank(_ access: RoadColumn) -> Int {
      RoadColumn.accessKeys.firstIndex { access.column.name.isAmong([$0]) } ?? .max
    }
    accesses = found.filter { $0.role == .access }.sorted { rank($0) < rank($1) }
    contraflow = table.columns.first { $0.name.text == "oneway:emergency" }
    costs = [["cost", "ftcost", "ftminutes"], ["reversecost", "tfcost", "tfminutes"]].compactMap(table.column)
    junctions = free.filter { column in column.values.contains { ["roundabout", "circular"].contains($0.text) } }
    services = free.filter { $0.name.key == "service" }
    let lifetime = Lifetime(among: table.isOfOpenStreetMap ? [] : free)
    self.lifetime = lifetime
    let used = found.map(\.column) + lifetime.starts + lifetime.ends
    let unused = table.isOfOpenStreetMap ? [] : free.filter { !used.contains($0) }
    let tellingNames = RoadVocabulary.tellingNames + [Lifetime.endNames, OneWayWords.names]
    let doubtful = table.columnOfUnknownMeaning(among: unused, tellingNames: tellingNames)
    guard let doubtful else { return }
    throw BoltError(
      table.file, "its column \(doubtful.withExamples) could say which streets are one-way, or closed, or neither",
      "Give it to --oneway-column or to --ignore-column, or name the column Closed or Expire.")
  }

  var tellsOneWays: Bool { !oneWays.isEmpty || costs.count == 2 || highway?.name.key == "highway" && table.hasTags }

  var inWords: [String] {
    let parts: KeyValuePairs = [
      "one-way": oneWays.map(\.column), "class or status": classes.map(\.column) + lifetime.starts + lifetime.ends,
      "access": accesses.map(\.column),
    ]
    return parts.filter { !$0.value.isEmpty }.map { "\($0): \($1.map(\.name.text).listed())" }
  }

  /// By the first column that tells.
  func roadClass(of row: Table.Row) -> Centerline.Class {
    classes.lazy.compactMap { own in row[own.column].flatMap { own.roadClasses[$0] } }.first ?? .local
  }

  /// `line` is where it runs.
  mutating func verdict(on row: Table.Row, along line: [LonLat]) -> Verdict {
    func quote(_ column: Column) -> String { "\(column.name.text) = \(row[column] ?? "nothing")" }
    let accessColumn = accesses.first { row[$0.column] != nil }
    let allowed = accessColumn.flatMap { own in row[own.column].flatMap { own.verdicts[$0] } }
    let admitsEngines = accessColumn?.column.name.key == "emergency" && allowed != .noRoad
    var access = RoadAccess.open
    var unknown: Column?
    if let highway, row[highway] == nil, highway.name.key != "fclass" { return .noRoad(quote(highway)) }
    for own in classes + (accessColumn.map { [$0] } ?? []) {
      guard let value = row[own.column] else { continue }
      switch own.verdicts[value] {
      case nil: unknown = unknown ?? own.column
      case .road(let limit): access = max(access, limit)
      case .noRoad:
        guard admitsEngines, ["footway", "path", "cycleway"].contains(value) else {
          // A pedestrian street is closed to cars by its nature.
          if access == .pedestrian, own.role == .access, !["access", "emergency"].contains(own.column.name.key) {
            continue
          }
          return .noRoad(quote(own.column))
        }
        access = .emergency
      }
    }
    let isShutToOthers = accesses.contains { own in row[own.column].flatMap { own.verdicts[$0] } == .noRoad }
    if (admitsEngines && isShutToOthers) || services.contains(where: { row[$0] == "emergency_access" }) {
      access = .emergency
    }
    switch lifetime.verdict(on: row) {
    case .over: return .noRoad("expired")
    case .toCome: return .noRoad("not yet in effect")
    case .notUnderstood(let text): return .notUnderstood("the date \(text)")
    case .current: break
    }
    if let unknown { return .notUnderstood(quote(unknown)) }
    if table.isCutShort(row, before: oneWays.map(\.column) + (classes + accesses).map(\.column)) {
      return .notUnderstood("a row cut short")
    }
    return traffic(of: row, along: line, access: access)
  }

  private mutating func traffic(of row: Table.Row, along line: [LonLat], access: RoadAccess) -> Verdict {
    guard row[contraflow] != "no" else { return .road(access, .bothWays) }
    var stated: Traffic?
    if costs.count == 2, case let areShut = costs.map({ row[$0]?.hasPrefix("-") == true }), areShut.contains(true) {
      guard areShut.contains(false) else { return .noRoad("a negative cost both ways") }
      stated = areShut[0] ? .backward : .forward
    }
    var isOneWay = false
    var compass: (bearing: Double, quote: String)?
    for words in oneWays {
      guard let value = row[words.column] else { continue }
      let meaning = meanings[words.column]?[value] ?? words.meaning(of: value)
      meanings[words.column, default: [:]][value] = meaning
      var quote: String { "\(words.column.name.text) = \(value)" }
      switch meaning {
      case .notUnderstood: return .notUnderstood(quote)
      case .traffic([]): return .noRoad(quote)
      case .traffic(let traffic): stated = traffic.intersection(stated ?? .bothWays)
      case .oneWay: isOneWay = true
      case .toward(let bearing): compass = (bearing, quote)
      }
    }
    if stated == [] { return .notUnderstood("one-way columns that disagree") }
    if let stated, stated != .bothWays || !isOneWay { return .road(access, stated) }
    if let (bearing, quote) = compass {
      let run = line[0].offset(to: line[line.count - 1])
      let along = run.dot(Point(sin(bearing.inRadians), cos(bearing.inRadians))) / run.length
      return abs(along) > cos(Self.widestAngle.inRadians)
        ? .road(access, along > 0 ? .forward : .backward) : .notUnderstood(quote)
    }
    let isImplied = row[highway] == "motorway" || junctions.contains { ["roundabout", "circular"].contains(row[$0]) }
    return .road(access, isOneWay || isImplied ? .forward : .bothWays)
  }
}
