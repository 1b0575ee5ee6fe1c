import BoltAuthoring
import BoltLayout
import BoltReports
import BoltSystem

extension Command {
  static let place = Command(
    name: "place", arguments: "[BINDER]", summary: "Find where sheets without georeferencing lie",
    details:
      "It fits the sheets to one another by the lines that they share, at any scale. Address points, centerlines or control points put them on the ground. It changes no PDF, and keeps its result in placements.json. Exits 1 if a map is left without a place, or off the ground that was asked for.",
    examples: [
      "bolt place --scale 1101=1:1700 --image mosaic.png Book", "bolt place --addresses addresses.csv Raw",
      "bolt place --points points.csv Scans",
    ],
    options: [
      .scale, .controlPoints,
    ] + Option.addressFile + [
      Option.centerlineFile[0].described(as: "Street centerlines with their names"), Option.centerlineFile[1],
      Option.centerlineFile[2], Option("anew", nil, "Forget the scale and the ground that were found before"),
      Option("image", "FILE", "Write a PNG of the sheets as they lie together"), .dryRun, .json, .jobs,
    ]
  ) { call in
    let binder = try call.binder()
    var options = try call.placeOptions()
    options.addresses = call.addressFile(for: binder)
    options.centerlines = try call.binderOptions().centerlines
    options.startsAnew = call.has("anew")
    let plan = try PlacePlan(binder.loader, options: options)
    if !call.has("dry-run") { try plan.write() }
    let unplaced = plan.rows.filter { $0.problem != nil }
    if call.has("json") {
      try Console.print(json: PlaceOutput(plan))
    } else {
      Console.print(table: [["SHEET", "SCALE", "PLACED BY", "ERROR", "EVIDENCE"]] + plan.rows.map(\.cells))
      Console.print(lines: [""] + plan.summary(of: binder.folder.root))
    }
    for warning in plan.warnings + plan.problems { Console.warn("bolt: " + warning) }
    for (sheets, problem) in plan.unplaced { Console.warn("bolt: \(sheets.listed(most: 20)): \(problem).") }
    if !unplaced.isEmpty {
      Console.warn(
        "Three control points place any map (--points). Move a PDF that is no map into \(MapSeries.documentsFolder)/.")
    }
    if let path = call["image"], let picture = PlacementPicture(plan.series, cropper: binder.cropper) {
      try call.write(picture.png(), to: path, beside: binder)
    } else if let path = call["image"] {
      Console.warn("bolt: \(path) was not written, since no sheet has a place.")
    }
    return ExitStatus(succeeded: unplaced.isEmpty && plan.problems.isEmpty)
  }
}

extension Option {
  static let scale = Option("scale", "SHEET=1:N", "One sheet's scale, from which the others' follow", repeats: true)
  static let controlPoints = Option(
    "points", "FILE", "Control points, a CSV of sheet,x,y,lon,lat with x and y in points from the top left")
}

extension Invocation {
  func placeOptions() throws -> PlaceOptions {
    var options = PlaceOptions()
    options.scales = try all("scale").map { try scale(in: $0, self) }
    options.points = self["points"]
    return options
  }
}

private func scale(in text: String, _ call: Invocation) throws -> (sheet: String, denominator: Double) {
  guard let equals = text.lastIndex(of: "="),
    let denominator = Scale.denominator(in: String(text[equals...].dropFirst()))
  else {
    throw call.misuse("--scale takes a sheet and its scale, such as B2=1:2400, and not \"\(text)\"")
  }
  return (String(text[..<equals]).trimmed, denominator)
}

extension PlacePlan {
  fileprivate func summary(of binder: String) -> [String] {
    let placed = rows.filter { $0.placedBy != nil && ($0.placedBy != .grid || $0.problem == nil) }
    let counts =
      "\(placed.count) of \(rows.count.counted("map")) placed, \(rows.count(where: \.isOnGround)) on the ground."
    guard !placed.isEmpty else { return [counts] }
    if placed.allSatisfy({ $0.metersPerPoint == nil }) {
      return [counts, "Distances are unknown until one sheet's scale is given with --scale SHEET=1:N."]
    }
    let isLinked = series.links.contains { $0.target != nil }
    return [counts, "Next: bolt \(isLinked ? "validate" : "link --out NEW") \(binder.asShellWord)"]
  }
}

extension PlacePlan.Row {
  fileprivate var cells: [String] {
    let error = errorInMeters.map { "\($0.fixed(1)) m" } ?? errorInPoints.map { "\($0.fixed(2)) pt" }
    return [
      sheet, metersPerPoint.map(Scale.inWords) ?? "-", placedBy?.inWords ?? "NO PLACE", error ?? "-",
      evidence.joined(separator: "; "),
    ]
  }
}

private struct PlaceOutput: Encodable {
  struct Row: Encodable {
    let name: String
    @Nullable var placedBy: PlacedBy?
    let isOnGround: Bool
    @Nullable var metersPerPoint: Double?
    @Nullable var errorMeters: Double?
    @Nullable var errorPoints: Double?
    let evidence: [String]
    @Nullable var problem: String?
  }

  let sheets: [Row]
  let unplaced: [String]
  let warnings: [String]

  init(_ plan: PlacePlan) {
    sheets = plan.rows.map {
      Row(
        name: $0.sheet, placedBy: $0.placedBy, isOnGround: $0.isOnGround,
        metersPerPoint: $0.metersPerPoint?.rounded(places: 6),
        errorMeters: $0.errorInMeters?.rounded(places: 2), errorPoints: $0.errorInPoints?.rounded(places: 2),
        evidence: $0.evidence,
        problem: $0.problem)
    }
    unplaced = plan.rows.filter { $0.problem != nil }.map(\.sheet)
    warnings = plan.warnings + plan.problems
  }
}
