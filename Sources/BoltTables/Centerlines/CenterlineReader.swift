import BoltBase
import BoltLayout
import BoltPlaces
import BoltSystem

extension CenterlineFile {
  package static let layerWords = [
    "centerline", "centreline", "road", "street", "strasse", "edges", "troncon", "wegvak",
  ]
  private static let subject = TableSubject(
    layerWords: layerWords,
    geometry: .lines,
    telltales: CenterlineColumns.telltales, osmFilter: "highway IS NOT NULL")

  package func read(by map: MapEvidence, limit: Int) throws -> CenterlineList {
    let limit = TableLimit(rows: limit, noun: "centerlines", remedy: Limits.remedy("centerlines"))
    return try CenterlineReader(
      TableFile(path: path, options: columns, subject: Self.subject, limit: limit).read(), file: self, map: map
    ).list
  }
}

/// Turns a table's rows into centerlines, and says what it left out or did not understand.
struct CenterlineReader {
  private(set) var list = CenterlineList()
  private var leftOut: [String: Int] = [:], notUnderstood: [String: Int] = [:]

  static let leftOut = "left out as no roads"
  private static let lesson =
    "Under [roads] in bolt.ini, teach the values with forward, backward, two_way, open and closed, or set ignore_column."

  init(_ table: Table, file: CenterlineFile, map: MapEvidence) throws {
    let places = try PlaceReader(table, options: file.columns, area: map.area)
    let taken = try places.usedColumns + table.columns(named: file.columns.ignored)
    let chosen = try table.columns(named: file.oneWayColumn)
    var free = table.columns.filter { !taken.contains($0) }
    let oneWays = (chosen.nonEmpty ?? free).compactMap { OneWayWords($0, isChosen: !chosen.isEmpty, file: file) }
    free.removeAll { column in oneWays.contains { $0.column == column } }
    let columns = try CenterlineColumns(table, among: free, options: file.columns, map: map)
    free.removeAll { columns.usedColumns.contains($0) || $0.name.streetFamily != .own }
    let speeds = SpeedColumn(among: free)
    var areStreets: [String: Bool] = [:]
    var rules = try RoadRules(table, among: free, oneWays: oneWays, file: file) { row in
      guard let name = columns.name(in: row) else { return false }
      let isStreet = areStreets[name] ?? Self.isStreet(name, on: map)
      areStreets[name] = isStreet
      return isStreet
    }
    for row in table.rows {
      let parts = places.parts(of: row, areRings: false) ?? []
      for part in parts {
        var line = columns.line(in: row)
        line.roadClass = rules.roadClass(of: row)
        line.speedLimit = speeds?.limit(of: row)
        take(line, along: part, isWhole: parts.count == 1, rules.verdict(on: row, along: part))
      }
    }
    try requireRoads(in: table, places: places)
    list.tellsOneWays = rules.tellsOneWays
    list.oneWayDoubt = rules.tellsOneWays ? nil : "The centerlines say nothing of one-way streets."
    if !notUnderstood.isEmpty {
      let detour = "Some centerlines are not understood and not driven, so there may be a shorter way."
      list.oneWayDoubt = [list.oneWayDoubt, detour].compactMap { $0 }.joined(separator: " ")
    }
    list.validUntil = rules.lifetime.nextChange
    list.warnings = places.warnings + warnings(of: table)
    list.reading = TableReading(
      file: table.file,
      columns: (columns.nameInWords.map { ["name: \($0)"] } ?? []) + rules.inWords
        + (speeds.map { [$0.inWords] } ?? []), examples: examples
    )
  }

  private static func isStreet(_ name: String, on map: MapEvidence) -> Bool {
    let isPath = name.plainWords.last.flatMap(RoadVocabulary.meaning(ofClass:)) == .noRoad
    return !isPath && (Content.streetName.fits(name) || map.printsStreet(StreetName(name)))
  }

  private mutating func take(
    _ described: Centerline, along places: [LonLat], isWhole: Bool, _ verdict: RoadRules.Verdict
  ) {
    switch verdict {
    case .noRoad(let why): leftOut[why, default: 0] += 1
    case .notUnderstood(let what):
      notUnderstood[what, default: 0] += 1
      var line = described
      line.places = places
      list.doubtful.append(line)
    case .road(let access, let traffic):
      var line = described
      (line.places, line.access, line.traffic) = (places, access, traffic)
      // The numbers and levels of a line in several parts belong to none of them.
      if !isWhole { (line.left, line.right, line.startLevel, line.endLevel) = (nil, nil, nil, nil) }
      list.lines.append(line)
    }
  }

  private func requireRoads(in table: Table, places: PlaceReader) throws {
    if notUnderstood.values.reduce(0, +) > list.lines.count {
      throw BoltError(
        table.file, "most of its roads have a value that is not understood: \(notUnderstood.countsInWords)", Self.lesson
      )
    }
    if !list.lines.isEmpty || places.skipped.contains(where: { !$0.hasSuffix(PlaceReader.noLine) }) {
      try places.requireSoundPlaces()
    }
    guard list.lines.isEmpty else { return }
    let others = leftOut.isEmpty ? "" : ", only \(leftOut.countsInWords)"
    guard leftOut.isEmpty else { throw BoltError(table.file, "it holds no roads" + others, Self.lesson) }
    throw BoltError(
      table.file, "it holds no lines of roads",
      "Name the streets' centerlines, as lines or with a column of WKT.")
  }

  private func warnings(of table: Table) -> [String] {
    let isNameless = list.lines.allSatisfy { $0.name == nil }
    return [
      notUnderstood.isEmpty ? nil : "not understood, and so not driven: \(notUnderstood.countsInWords). \(Self.lesson)",
      leftOut.isEmpty ? nil : "\(Self.leftOut): \(leftOut.countsInWords).",
      isNameless
        ? "no column of street names was found among \(table.columnNames). Set street_column under [roads] in bolt.ini."
        : nil,
    ].compactMap { $0.map { "\(table.file): \($0)" } }
  }

  /// One of each direction first.
  private var examples: [String] {
    let named = list.lines.filter { $0.name != nil }.nonEmpty ?? list.lines
    return (named.distinct(by: \.traffic.rawValue) + TableReading.examples(among: named)).map { line in
      let run = line.places[0].offset(to: line.places[line.places.count - 1]) * (line.traffic == .backward ? -1 : 1)
      let way =
        line.traffic == .bothWays
        ? "two-way" : "one-way toward the \(Direction(bearing: 90 - Point(run.x, -run.y).degrees).inWords)"
      return ([line.name ?? "(unnamed)", way] + (line.access == .open ? [] : [line.access.inWords])).joined(
        separator: ", ")
        + " from \(line.places[0].lat.fixed(6)), \(line.places[0].lon.fixed(6))"
    }.distinct.prefix(3).map { $0 }
  }
}
