import BoltBase
import BoltKit
import BoltPlaces
import BoltSystem

extension Command {
  static let audit = Command(
    name: "audit", arguments: "[BINDER]", summary: "Compare the maps with the department's address points",
    details:
      "Lists addresses whose label the GIS dropped, labels with no address, addresses outside every sheet, and points that confirm nothing. Exits 1 if there are any but retired ones.",
    examples: [
      "bolt audit --addresses addresses.csv Maps",
      "bolt audit --addresses addresses.csv --hydrant-distance 500ft --by road --geojson Maps",
    ],
    options: Option.addressFile + Option.centerlineFile + [
      Option(
        "hydrant-distance", "DISTANCE",
        "Also list addresses farther than this from any working hydrant, such as 500ft or 150m"),
      Option.by.described(as: "Measure that by road, and list the roads without cover too (default: line)"), .json,
      .csv, .geoJSON, .jobs,
    ]
  ) { call in
    try call.allowOne(of: "json", "csv", "geojson")
    let binder = try call.binder()
    let byRoad = try call.measuresByRoad()
    let meters = try call.distance("hydrant-distance")
    if byRoad, meters == nil { throw call.misuse("--by road needs --hydrant-distance") }
    let addresses = call.addressFile(for: binder) ?? binder.settings.addresses
    // The roads' cover can be told without address points.
    guard addresses != nil || byRoad else {
      throw BoltError(
        "audit", "it needs address points", "Give --addresses FILE, or set file under [addresses] in bolt.ini.")
    }
    let edition = try binder.load([.wholeIndex, .addresses], addresses: addresses)
    let (audit, unread) = (try edition.audit(), edition.unread.map(\.name))
    var output = AuditOutput(
      unlabeled: audit.unlabeled.map { AuditRow($0) }, unmatched: audit.unmatched.map { AuditRow($0) },
      outside: audit.outside.map(AuditRow.init), doubtful: audit.doubtful.map(AuditRow.init), unread: unread,
      uncheckedCount: audit.uncheckedCount)
    if let meters {
      let cover = try Cover(of: audit.mapped, within: meters, byRoad: byRoad, in: binder)
      output.farFromHydrant = cover.far.map { AuditRow($0.hit, gap: $0.gap, inFeet: binder.settings.usesFeet) }
      output.uncovered = cover.roads?.map(UncoveredRow.init)
    }
    let groups = output.groups(hydrantDistance: call["hydrant-distance"] ?? "", byRoad: byRoad)
    let problems = groups.flatMap { group in group.rows.map { Problem(kind: group.key, row: $0) } }
    switch try call.format() {
    case .json: try Console.print(json: output)
    case .csv:
      Console.print(
        csv: problems + (output.uncovered ?? []).map { Problem(kind: UncoveredRow.kind, row: AuditRow($0)) },
        Problem.csvColumns)
    case .text where call.has("geojson"):
      let roads = GeoJSON.lines(output.uncovered ?? [], UncoveredRow.columns) { $0.gap.places }
      Console.write(json: GeoJSON.bytes(GeoJSON.points(problems, Problem.geoJSONColumns) + roads))
    case .text:
      printUncovered(output.uncovered ?? [], inFeet: binder.settings.usesFeet)
      printGroups(groups, addressCount: audit.mapped.count)
    }
    let isComplete = unread.isEmpty && audit.uncheckedCount == 0
    if !isComplete {
      let sheets =
        unread.isEmpty ? "sheets without georeferencing" : unread.listed(most: 40) + ", whose labels cannot be read"
      Console.warn("Not checked: \(audit.uncheckedCount.counted("address", "addresses")) that may lie on \(sheets).")
    }
    // A file that keeps its retired addresses is not at fault.
    let hasFault = problems.contains { ![.retired, .expired].contains($0.row.doubt) }
    return ExitStatus(succeeded: !hasFault && isComplete && output.uncovered?.isEmpty != false)
  }
}

private func printGroups(_ groups: [AuditOutput.Group], addressCount: Int) {
  for group in groups where !group.rows.isEmpty {
    Console.print([("\(group.title) (\(group.rows.count))", .bold)])
    Console.print(
      table: group.rows.map { [$0.sheet ?? "", $0.number, $0.street ?? "", $0.distance ?? $0.doubt?.inWords ?? ""] },
      indent: "  ")
    Console.print()
  }
  let counts = groups.map { "\($0.rows.count) \($0.key.substituting("_", " "))" }
  Console.print("\(addressCount.counted("address", "addresses")) on the maps: \(counts.listed()).")
}

private struct AuditOutput: Encodable {
  struct Group {
    let key: String
    let title: String
    let rows: [AuditRow]
  }

  let unlabeled: [AuditRow]
  let unmatched: [AuditRow]
  let outside: [AuditRow]
  let doubtful: [AuditRow]
  /// Only if it was asked for.
  var farFromHydrant: [AuditRow]?
  var uncovered: [UncoveredRow]?
  let unread: [String]
  let uncheckedCount: Int

  func groups(hydrantDistance: String, byRoad: Bool) -> [Group] {
    let far = "Farther than \(hydrantDistance) from any working hydrant, \(byRoad ? "by road" : "in a straight line")"
    return [
      Group(key: "unlabeled", title: "On a sheet, but not labeled", rows: unlabeled),
      Group(key: "unmatched", title: "Labeled, but not in the address file", rows: unmatched),
      Group(key: "outside", title: "Outside every sheet", rows: outside),
      Group(key: "doubtful", title: "In the address file, but confirming nothing", rows: doubtful),
      farFromHydrant.map { Group(key: "far_from_hydrant", title: far, rows: $0) },
    ].compactMap { $0 }
  }
}

private struct AuditRow: Encodable {
  let number: String
  @Nullable var street: String?
  @Nullable var lon: Double?
  @Nullable var lat: Double?
  // Only on a sheet.
  var sheet: String?, page: Int?, rect: [Double]?, text: String?
  // Only far from a hydrant.
  var meters: Double?, distance: String?
  // Only if doubtful.
  var reason: String?
  var doubt: DoubtfulPoint.Reason? { reason.flatMap(DoubtfulPoint.Reason.init) }

  init(_ doubtful: DoubtfulPoint) {
    self.init(doubtful.point)
    reason = doubtful.reason.rawValue
  }

  /// A road without cover, at its middle.
  init(_ road: UncoveredRow) {
    let middle = road.gap.places.isEmpty ? nil : road.gap.places[road.gap.places.count / 2].rounded
    number = ""
    street = road.street
    lon = middle?.lon
    lat = middle?.lat
    sheet = road.sheet
    meters = road.meters
  }

  init(_ point: AddressPoint) {
    number = point.number
    street = point.street
    lon = point.place.lon
    lat = point.place.lat
  }

  init(_ hit: Hit, gap: Distance? = nil, inFeet: Bool? = nil) {
    number = hit.text
    street = hit.street
    lon = hit.place?.rounded.lon
    lat = hit.place?.rounded.lat
    sheet = hit.sheet
    page = hit.page
    rect = hit.rect.roundedNumbers
    text = hit.text
    meters = gap.flatMap { $0.meters.isFinite ? $0.meters.rounded(places: 1) : nil }
    distance = gap.map { $0.meters.isFinite ? $0.inWords(inFeet: inFeet) : "none can be reached" }
  }
}

/// A row with its group, for the formats that have one list.
private struct Problem {
  let kind: String
  let row: AuditRow

  static var csvColumns: [CSV.Column<Problem>] {
    [
      .init("problem", \.kind), .init("number", \.row.number), .init("street", \.row.street),
      .init("sheet", \.row.sheet),
      .init("lon", \.row.lon), .init("lat", \.row.lat), .init("meters", \.row.meters), .init("reason", \.row.reason),
    ]
  }

  static var geoJSONColumns: [CSV.Column<Problem>] {
    csvColumns + [.init("page", \.row.page), .init("text", \.row.text), .init("distance", \.row.distance)]
  }
}
