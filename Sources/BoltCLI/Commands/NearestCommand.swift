import BoltCore
import BoltKit
import BoltModel

extension Option {
  static let units = Option("units", "UNITS", "feet or meters (default: units in bolt.ini, or both)")
}

extension Command {
  static let nearest = Command(
    name: "nearest", arguments: "QUERY [BINDER]", summary: "Find the hydrants, or other marks, nearest to an address",
    details:
      "Distances are straight lines, so the hose lay is longer. Marks that are out of service are passed over, and named.",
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
    let filter = try call.markFilter(in: binder, kinds: [call["kind"] ?? "hydrant"])
    let hit = try call.locate(query, in: binder)
    let (marks, passed) = try hit.map { try binder.nearest(to: $0, matching: filter, limit: limit) } ?? ([], [])
    func line(_ near: NearbyMark) -> [String] {
      [near.directions(inFeet: inFeet), near.placed.title, near.placed.whereabouts, near.placed.summary]
    }
    try call.emit(
      "marks", marks.map(\.json),
      columns: ["id", "ref", "kind", "sheet", "meters", "feet", "bearing", "text", "status"],
      also: ["from": hit, "passed_over": passed]
    ) {
      guard let hit else { return }
      Console.print("From \(hit.title) (\(hit.sheet), \(hit.region), \(hit.certainty.rawValue)), in a straight line:")
      Console.print(table: marks.map(line), indent: "  ")
      if marks.isEmpty {
        Console.print("  no \(binder.settings.legend[filter.kinds[0]].name.lowercased()) in service is marked")
      }
      if !passed.isEmpty {
        Console.print("Passed over:")
        Console.print(table: passed.prefix(10).map(line), indent: "  ")
      }
    }
    if hit != nil {
      call.warnOfUnplaced(among: try binder.unplacedMarks().filter { filter.kinds.contains($0.mark.kind) })
    }
    return ExitStatus(succeeded: !marks.isEmpty)
  }

  static let runsheet = Command(
    name: "runsheet", arguments: "QUERY [BINDER]", summary: "Write one page to hand a crew",
    details:
      "It shows the house, its sheet and plate, the three nearest hydrants, and the alerts, hazards and notes nearby.",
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
      try call.write(
        binder.runSheet(for: hit, asPDF: path.fileExtension == "pdf", inFeet: call.usesFeet(in: binder)), to: path,
        beside: binder)
    }
    if call.has("json") { Console.print(json: JSON(["file": hit.map { _ in path }, "from": hit])) }
    return ExitStatus(succeeded: hit != nil)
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
      let units = ["ft": 0.3048, "feet": 0.3048, "m": 1, "meters": 1]
      guard let number = Double(decimal: String(digits)), number > 0,
        let unit = units[String(text.dropFirst(digits.count)).trimmed.lowercased()]
      else { throw BoltError("--\(name) \(text)", "it must be a distance with its unit", "Write 500ft or 150m.") }
      return number * unit
    }
  }
}
