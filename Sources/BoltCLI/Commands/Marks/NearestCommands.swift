import BoltCore
import BoltKit
import BoltModel
import BoltSystem

extension Option {
  static let units = Option("units", "UNITS", "feet or meters (default: units in bolt.ini, or both)")
}

extension Command {
  static let nearest = Command(
    name: "nearest", arguments: "QUERY [BINDER]", summary: "Find the hydrants, or other marks, nearest to an address",
    details:
      "Distances are straight lines, so the hose lay is longer. Marks that are out of service, and hydrants whose status is not understood, are passed over and named.",
    examples: [
      "bolt nearest 214 Cedar St Maps", "bolt nearest \"Cedar & 2nd\" --kind vehicle --field tools~jaws Maps",
    ],
    options: [
      Option.kind.described(as: "The kind of mark (default: hydrant)"),
      Option("limit", "N", "At most N marks (default: 3)"), .units,
    ] + Option.markTests + Option.addressFile + [.json, .csv]
  ) { call in
    let (query, binder) = try call.queryAndBinder()
    let inFeet = try call.usesFeet(in: binder)
    let limit = try call.integer("limit", 1...10_000) ?? 3
    let kind = try call.kind(named: call["kind"] ?? MarkKind.hydrant, in: binder)
    let filter = try call.markTests()
    let hit = try call.locate(query, in: binder)
    let found = try hit.map { try binder.marks.nearest(kind, to: $0, matching: filter, limit: limit) } ?? NearestMarks()
    switch try call.format() {
    case .json: try Console.print(json: NearestOutput(found, from: hit))
    case .csv: Console.print(csv: found.usable, NearbyMark.columns)
    case .text: if let hit { printNearest(found, from: hit, kind: binder.settings.legend[kind], inFeet: inFeet) }
    }
    if hit != nil { warnOfUnplaced(among: try binder.marks.unplaced().filter { $0.mark.kind == kind }) }
    return ExitStatus(succeeded: !found.usable.isEmpty)
  }

  static let runsheet = Command(
    name: "runsheet", arguments: "QUERY [BINDER]", summary: "Write one page to hand a crew",
    details:
      "It shows the house, its sheet, plate and nearest corner, the three nearest hydrants, and the alerts, hazards and notes nearby.",
    examples: ["bolt runsheet 214 Cedar St --out run.pdf Maps"],
    options: [Option("out", "FILE", "The .pdf or .png to write (default: runsheet.pdf)"), .units] + Option.addressFile
      + [.json]
  ) { call in
    let (query, binder) = try call.queryAndBinder()
    let path = call["out"] ?? "runsheet.pdf"
    guard ["pdf", "png"].contains(path.fileExtension) else {
      throw BoltError(path, "a run sheet is a PDF or a PNG", "End the name in .pdf or .png.")
    }
    let hit = try call.locate(query, in: binder)
    if let hit {
      let page = try binder.runSheet(for: hit, asPDF: path.fileExtension == "pdf", inFeet: call.usesFeet(in: binder))
      try call.write(page, to: path, beside: binder)
    }
    if call.has("json") {
      try Console.print(json: RunSheetOutput(file: hit == nil ? nil : path, from: hit.map(HitOutput.init)))
    }
    return ExitStatus(succeeded: hit != nil)
  }
}

private func printNearest(_ found: NearestMarks, from hit: Hit, kind: MarkKind, inFeet: Bool?) {
  func cells(_ near: NearbyMark) -> [String] {
    [
      near.directions(inFeet: inFeet), near.placed.title, near.placed.whereabouts,
      near.placed.summary(inFeet: inFeet, isBrief: true),
    ]
  }
  Console.print("From \(hit.title) (\(hit.sheet), \(hit.region), \(hit.certainty.rawValue)), in a straight line:")
  Console.print(table: found.usable.map(cells), indent: "  ")
  if found.usable.isEmpty { Console.print("  no \(kind.name.lowercased()) in service is marked") }
  guard !found.passedOver.isEmpty else { return }
  Console.print("Passed over:")
  let mostShown = 10
  Console.print(table: found.passedOver.prefix(mostShown).map(cells), indent: "  ")
  if found.passedOver.count > mostShown { Console.print("  and \(found.passedOver.count - mostShown) more") }
}

private struct Way: Encodable {
  let meters: Double
  let feet: Int
  let bearing: Int

  init(_ near: NearbyMark) {
    meters = near.distance.meters.rounded(places: 1)
    feet = near.distance.feet
    bearing = near.bearing.whole % 360
  }
}

private struct NearestOutput: Encodable {
  let marks: [Merged<MarkOutput, Way>]
  let passedOver: [Merged<MarkOutput, Way>]
  @Nullable var from: HitOutput?

  init(_ found: NearestMarks, from hit: Hit?) {
    marks = found.usable.map { Merged(MarkOutput($0.placed), Way($0)) }
    passedOver = found.passedOver.map { Merged(MarkOutput($0.placed), Way($0)) }
    from = hit.map(HitOutput.init)
  }
}

private struct RunSheetOutput: Encodable {
  @Nullable var file: String?
  @Nullable var from: HitOutput?
}

extension NearbyMark {
  fileprivate static var columns: [CSV.Column<NearbyMark>] {
    [
      .init("id", \.placed.mark.id), .init("ref", \.placed.mark.ref), .init("kind", \.placed.mark.kind),
      .init("sheet") { $0.placed.spots.first?.sheet }, .init("meters") { Way($0).meters },
      .init("feet") { Way($0).feet },
      .init("bearing") { Way($0).bearing }, .init("text", \.placed.mark.text), .init("status", \.placed.mark.status),
    ]
  }
}

extension Invocation {
  fileprivate func usesFeet(in binder: Binder) throws -> Bool? {
    guard let units = self["units"] else { return binder.settings.usesFeet }
    guard let isFeet = ["feet": true, "ft": true, "meters": false, "m": false][units.lowercased()] else {
      throw BoltError("--units \(units)", "it must be feet or meters")
    }
    return isFeet
  }

  /// Nil, with the reason on standard error, unless the query means one place.
  fileprivate func locate(_ query: String, in binder: Binder) throws -> Hit? {
    switch try binder.locate(query, addresses: addressFile(for: binder)) {
    case .success(let hit): return hit
    case .failure(let error):
      Console.warn("\(error)")
      return nil
    }
  }

  /// In meters, from `500ft` or `150m`.
  func distance(_ name: String) throws -> Double? {
    try self[name].map { text in
      let digits = text.prefix { $0.isNumber || $0 == "." }
      let units = ["ft": Distance.metersPerFoot, "feet": Distance.metersPerFoot, "m": 1, "meters": 1]
      guard let number = Double(decimal: String(digits)), number > 0,
        let unit = units[String(text.dropFirst(digits.count)).trimmed.lowercased()]
      else { throw BoltError("--\(name) \(text)", "it must be a distance with its unit", "Write 500ft or 150m.") }
      return number * unit
    }
  }
}
