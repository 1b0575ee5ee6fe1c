import BoltCore
import BoltKit
import BoltModel
import BoltSystem

extension Command {
  static let audit = Command(
    name: "audit", arguments: "[BINDER]", summary: "Compare the maps with the department's address points",
    details:
      "Lists addresses whose label the GIS dropped, labels with no address, addresses outside every sheet, and points that confirm nothing. Exits 1 if there are any but retired ones.",
    examples: [
      "bolt audit --addresses addresses.csv Maps",
      "bolt audit --addresses addresses.csv --hydrant-distance 500ft --geojson Maps",
    ],
    options: Option.addressFile + [
      Option(
        "hydrant-distance", "DISTANCE",
        "Also list addresses farther than this from any working hydrant, such as 500ft or 150m"),
      .json, .csv, Option("geojson", nil, "Print GeoJSON, to load back into the GIS"), .jobs,
    ]
  ) { call in
    try call.allowOne(of: "json", "csv", "geojson")
    let binder = try call.binder()
    let audit = try binder.index.audit(addresses: call.addressFile(for: binder))
    let unread = try binder.index.update().map(\.name)
    var output = AuditOutput(
      unlabeled: audit.unlabeled.map { AuditRow($0) }, unmatched: audit.unmatched.map { AuditRow($0) },
      outside: audit.outside.map(AuditRow.init), doubtful: audit.doubtful.map(AuditRow.init), unread: unread,
      uncheckedCount: audit.uncheckedCount)
    if let meters = try call.distance("hydrant-distance") {
      let cover = try binder.marks.hydrantCover(meters: meters)
      let gaps = audit.mapped.compactMap { hit in hit.place.flatMap(cover.gap).map { (hit: hit, gap: $0) } }
      output.farFromHydrant = gaps.sorted { $0.gap.meters > $1.gap.meters }.map {
        AuditRow($0.hit, gap: $0.gap, inFeet: binder.settings.usesFeet)
      }
    }
    let groups = output.groups(hydrantDistance: call["hydrant-distance"] ?? "")
    let problems = groups.flatMap { group in group.rows.map { Problem(kind: group.key, row: $0) } }
    switch try call.format() {
    case .json: try Console.print(json: output)
    case .csv: Console.print(csv: problems, Problem.csvColumns)
    case .text where call.has("geojson"): Console.write(json: GeoJSON.bytes(problems, Problem.geoJSONColumns))
    case .text: printGroups(groups, addressCount: audit.mapped.count)
    }
    let isComplete = unread.isEmpty && audit.uncheckedCount == 0
    if !isComplete {
      let sheets =
        unread.isEmpty ? "sheets without georeferencing" : unread.listed(most: 40) + ", whose labels cannot be read"
      Console.warn("Not checked: \(audit.uncheckedCount.counted("address", "addresses")) that may lie on \(sheets).")
    }
    // A file that keeps its retired addresses is not at fault.
    let hasFault = problems.contains { ![.retired, .expired].contains($0.row.doubt) }
    return ExitStatus(succeeded: !hasFault && isComplete)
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
  let unread: [String]
  let uncheckedCount: Int

  func groups(hydrantDistance: String) -> [Group] {
    let far = "Farther than \(hydrantDistance) from any working hydrant, in a straight line"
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
    distance = gap?.inWords(inFeet: inFeet)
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
