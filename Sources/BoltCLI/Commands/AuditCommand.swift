import BoltBase
import BoltKit
import BoltLayout
import BoltPlaces
import BoltStore
import BoltSystem

extension Command {
  static let audit = Command(
    name: "audit", arguments: "[BINDER]", summary: "Compare the maps with the department's address points",
    details:
      "Lists addresses whose label the GIS dropped, labels with no address, addresses outside every sheet, points that confirm nothing, and the address marks for the GIS to take in. Exits 1 if there are any but retired ones.",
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
    // The roads' cover and the corrections can be told without address points.
    guard try addresses != nil || byRoad || !binder.markLog.addressMarks().isEmpty else {
      throw BoltError(
        "audit", "it needs address points", "Give --addresses FILE, or set file under [addresses] in bolt.ini.")
    }
    let edition = try binder.load([.wholeIndex, .addresses], addresses: addresses)
    let (audit, unread) = (try edition.audit(), edition.unread.map(\.name))
    var output = AuditOutput(
      unlabeled: audit.unlabeled.map { AuditRow($0) }, unmatched: audit.unmatched.map { AuditRow($0) },
      outside: audit.outside.map(AuditRow.init), doubtful: audit.doubtful.map(AuditRow.init),
      corrections: try MarkReader(binder.markLog, on: edition).corrections().map(AuditRow.init), unread: unread,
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
    let hasFault = problems.contains {
      ![.retired, .expired].contains($0.row.doubt) && $0.row.reason != AddressCorrection.State.takenIn.rawValue
    }
    return ExitStatus(succeeded: !hasFault && isComplete && output.uncovered?.isEmpty != false)
  }
}

private func printGroups(_ groups: [AuditOutput.Group], addressCount: Int) {
  for group in groups where !group.rows.isEmpty {
    Console.print([("\(group.title) (\(group.rows.count))", .bold)])
    Console.print(
      table: group.rows.map {
        [$0.sheet ?? "", $0.number, $0.street ?? "", $0.distance ?? $0.remark ?? $0.doubt?.inWords ?? ""]
      },
      indent: "  ")
    Console.print()
  }
  let counts = groups.map {
    $0.key == "corrections" ? $0.rows.count.counted("correction") : "\($0.rows.count) \($0.key.substituting("_", " "))"
  }
  Console.print("\(addressCount.counted("address", "addresses")) on the maps: \(counts.listed()).")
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
