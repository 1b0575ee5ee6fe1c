import BoltBase
import BoltKit
import BoltMarks
import BoltSystem

extension Command {
  static let nearest = Command(
    name: "nearest", arguments: "QUERY [BINDER]", summary: "Find the hydrants, or other marks, nearest to an address",
    details:
      "Hydrants, water sources and vehicles are ranked by road wherever there are roads, and other marks in a straight line. Marks that are out of service, and hydrants whose status is not understood, are passed over and named.",
    examples: [
      "bolt nearest 214 Cedar St Maps", "bolt nearest 214 Cedar St --by line Maps",
      "bolt nearest \"Cedar & 2nd\" --kind vehicle --field tools~jaws Maps",
    ],
    options: [
      Option.kind.described(as: "The kind of mark (default: hydrant)"),
      Option("limit", "N", "At most N marks (default: 3)"),
      Option("floor", "FLOOR", "Your floor, on which exits and defibrillators are sought first"),
      Option.by.described(as: "Measure by road, or in a straight line"), .units,
    ] + Option.markTests + Option.addressFile + Option.centerlineFile + [.json, .csv]
  ) { call in
    let (query, binder) = try call.queryAndBinder()
    let inFeet = try call.usesFeet(in: binder)
    let limit = try call.integer("limit", 1...10_000) ?? 3
    let kind = try call.kind(named: call["kind"] ?? MarkKind.hydrant, in: binder)
    let filter = try call.markTests()
    try call.allowOne(of: "floor", "by")
    let byRoad = try call.has("by") ? call.measuresByRoad() : MarkKind.soughtByRoad.contains(kind) && !call.has("floor")
    let hit = try call.locate(query, in: binder)
    var found =
      try hit.map {
        try binder.marks(on: byRoad ? .roads : .index).nearest(
          kind, to: $0, matching: filter, limit: limit, byRoad: byRoad, onFloor: call["floor"].map(Floor.init))
      }
      ?? NearestMarks()
    if let hit, byRoad, kind == MarkKind.hydrant {
      found.waterSources = try binder.marks(on: .roads).waterSources(for: hit, insteadOf: found)
    }
    let hose = kind == MarkKind.hydrant ? binder.settings.roads.hoseLength(inFeet: inFeet) : nil
    switch try call.format() {
    case .json: try Console.print(json: NearestOutput(found, from: hit, byRoad: byRoad, hose: hose))
    case .csv: Console.print(csv: found.usable, NearbyMark.columns + (byRoad ? NearbyMark.layColumns(hose: hose) : []))
    case .text:
      if let hit { printNearest(found, from: hit, kind: binder.settings.legend[kind], hose: hose, inFeet: inFeet) }
    }
    if let caveat = hit?.caveat { Console.warn(caveat) }
    if let note = found.roadNote {
      Console.warn(note + (found.areByRoad ? "" : " These distances are straight lines."))
    }
    if hit != nil { warnOfUnplaced(among: try binder.marks().unplaced().filter { $0.mark.kind == kind }) }
    return ExitStatus(succeeded: !found.usable.isEmpty)
  }

  static let runsheet = Command(
    name: "runsheet", arguments: "QUERY [BINDER]", summary: "Write one page to hand a crew",
    details:
      "It shows the house, its sheet, plate and nearest corner, the three nearest hydrants with their hose lays, the alerts, hazards and notes nearby with their comments, the whole message, and the route's last turns. Of private marks it prints only the house's own.",
    examples: ["bolt runsheet 214 Cedar St --out run.pdf Maps"],
    options: [Option("out", "FILE", "The .pdf or .png to write (default: runsheet.pdf)"), .from, .units]
      + Option.addressFile + Option.centerlineFile
      + [.json]
  ) { call in
    let (query, binder) = try call.queryAndBinder()
    let path = call["out"] ?? "runsheet.pdf"
    guard ["pdf", "png"].contains(path.fileExtension) else {
      throw BoltError(path, "a run sheet is a PDF or a PNG", "End the name in .pdf or .png.")
    }
    let hit = try call.locate(query, in: binder)
    if let hit {
      let page = try binder.runSheet(
        for: hit, message: query, from: call["from"], addresses: call.addressFile(for: binder),
        asPDF: path.fileExtension == "pdf",
        inFeet: call.usesFeet(in: binder))
      try call.write(page, to: path, beside: binder)
    }
    if call.has("json") {
      try Console.print(json: RunSheetOutput(file: hit == nil ? nil : path, from: hit.map(HitOutput.init)))
    }
    return ExitStatus(succeeded: hit != nil)
  }
}

private func printNearest(_ found: NearestMarks, from hit: Hit, kind: MarkKind, hose: Distance?, inFeet: Bool?) {
  func cells(_ near: NearbyMark) -> [String] {
    let lengths = hose.flatMap { near.placed.isAvailable ? near.lay?.lengthsInWords(of: $0, inFeet: inFeet) : nil }
    let lay = [near.lay?.distance.inWords(inFeet: inFeet) ?? "no road"] + (hose == nil ? [] : [lengths ?? ""])
    return (found.areByRoad ? lay : []) + [
      near.directions(inFeet: inFeet), near.placed.title, near.placed.location,
      near.placed.summary(inFeet: inFeet, isBrief: true),
    ]
  }
  let measure = found.areByRoad ? "by road and then in a straight line" : "in a straight line"
  Console.print("From \(hit.title) (\(hit.sheet), \(hit.region), \(hit.certainty.rawValue)), \(measure):")
  Console.print(table: found.usable.map(cells), indent: "  ")
  if found.usable.isEmpty { Console.print("  no \(kind.name.lowercased()) in service is marked") }
  if !found.waterSources.isEmpty {
    Console.print("Other water, which is nearer:")
    Console.print(table: found.waterSources.map(cells), indent: "  ")
  }
  if !found.nearerInLine.isEmpty {
    Console.print("Nearer only in a straight line:")
    Console.print(table: found.nearerInLine.map(cells), indent: "  ")
  }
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

private struct Lay: Encodable {
  @Nullable var roadMeters: Double?
  @Nullable var roadFeet: Int?
  @Nullable var layMeters: Double?
  @Nullable var hoseLengths: Int?

  init(_ near: NearbyMark, hose: Distance?) {
    roadMeters = near.lay?.distance.meters.rounded(places: 1)
    roadFeet = near.lay?.distance.feet
    layMeters = near.lay?.wholeMeters.rounded(places: 1)
    hoseLengths = hose.flatMap { near.lay?.lengths(of: $0) }
  }
}

private struct NearbyOutput: Encodable {
  let near: NearbyMark
  /// Only if it was asked for.
  let lay: Lay?

  func encode(to encoder: any Encoder) throws {
    try Merged(MarkOutput(near.placed), Way(near)).encode(to: encoder)
    try lay?.encode(to: encoder)
  }
}

private struct NearestOutput: Encodable {
  let marks: [NearbyOutput]
  let passedOver: [NearbyOutput]
  @Nullable var from: HitOutput?
  // Only by road.
  var nearerInLine: [NearbyOutput]?, waterSources: [NearbyOutput]?, message: String?

  init(_ found: NearestMarks, from hit: Hit?, byRoad: Bool, hose: Distance?) {
    func output(_ near: NearbyMark) -> NearbyOutput {
      NearbyOutput(near: near, lay: byRoad ? Lay(near, hose: hose) : nil)
    }
    marks = found.usable.map(output)
    passedOver = found.passedOver.map(output)
    from = hit.map(HitOutput.init)
    nearerInLine = byRoad ? found.nearerInLine.map(output) : nil
    waterSources = byRoad ? found.waterSources.map(output) : nil
    message = found.roadNote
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

  fileprivate static func layColumns(hose: Distance?) -> [CSV.Column<NearbyMark>] {
    [
      .init("road_meters") { Lay($0, hose: hose).roadMeters }, .init("road_feet") { Lay($0, hose: hose).roadFeet },
      .init("hose_lengths") { Lay($0, hose: hose).hoseLengths }, .init("lay_meters") { Lay($0, hose: hose).layMeters },
    ]
  }
}

extension Invocation {
  /// Nil, with the reason on standard error, unless the query means one place.
  fileprivate func locate(_ query: String, in binder: Binder) throws -> Hit? {
    switch try binder.lookup(addresses: addressFile(for: binder)).locate(query) {
    case .success(let hit): return hit
    case .failure(let error):
      Console.warn("\(error)")
      return nil
    }
  }
}
