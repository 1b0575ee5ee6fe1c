import BoltBase
import BoltPlaces
import BoltReports
import BoltRouting
import BoltSystem

extension Command {
  static let roads = Command(
    name: "roads", arguments: "[BINDER]", summary: "List the road network that routes and hose lays follow",
    details:
      "It comes from the roads that the sheets draw, or from the department's centerlines. Check its dead ends and separate pieces before relying on it. Exits 1 if there is none.",
    examples: ["bolt roads Maps", "bolt roads --sheet B2 --image roads.png Maps", "bolt roads --geojson Maps"],
    options: [
      Option.sheet.described(as: "Only the roads on this sheet"),
      Option("image", "FILE", "Write a PNG of them over the sheets, with dead ends and separate pieces marked"), .units,
    ] + Option.centerlineFile + [
      .layer, .crs, Option("street-column", "NAME", "The centerlines' column of names"), .ignoreColumn, .json, .csv,
      .geoJSON, .jobs,
    ]
  ) { call in
    try call.allowOne(of: "json", "csv", "geojson")
    let binder = try call.binder()
    let sheet = try call.sheet(in: binder)
    let found = try binder.load(.roads).withNetwork { RoadsOutput($0, on: sheet.map($1.pages)) }
    switch try call.format() {
    case .json: try Console.print(json: found)
    case .csv: Console.print(csv: found.roads, RoadRow.columns)
    case .text where call.has("geojson"):
      if !found.roads.isEmpty, !found.isOnGround { throw notOnGround }
      Console.write(json: GeoJSON.bytes(GeoJSON.lines(found.roads, RoadRow.columns) { $0.places }))
    case .text: printStreets(found, inFeet: try call.usesFeet(in: binder))
    }
    if !found.unread.isEmpty { Console.warn("The roads of \(found.unread.listed(most: 40)) are not known.") }
    if let message = found.message { Console.warn(message) }
    if let path = call["image"], found.message == nil {
      let picture = try binder.load(.roads).withNetwork { network, _ in NetworkPicture(network) }
      try call.write(picture.png(on: binder.mosaic(), sheet: sheet), to: path, beside: binder)
    }
    return ExitStatus(succeeded: found.message == nil)
  }
}

let notOnGround = BoltError(
  "--geojson", "the sheets are not georeferenced, so their roads have no longitude and latitude",
  "Use --image, --csv or --json.")

private func printStreets(_ found: RoadsOutput, inFeet: Bool?) {
  func length(_ rows: [RoadRow]) -> String {
    Distance(meters: rows.map(\.meters).reduce(0, +)).inWordsForDriving(inFeet: inFeet)
  }
  func stretches(_ rows: [RoadRow]) -> String { rows.count.counted("stretch", "stretches") }
  guard found.message == nil else { return }
  let streets = Dictionary(grouping: found.roads, by: \.name).values.naturallySorted { $0[0].name?.folded ?? "" }
  Console.print(
    table: streets.map { rows in
      let apart = rows.filter { $0.piece > 0 }
      return [
        rows[0].name ?? "(unnamed)", length(rows), stretches(rows), apart.isEmpty ? "" : "\(length(apart)) apart",
      ]
    })
  let apart = found.roads.filter { $0.piece > 0 }
  let pieces = Set(apart.map(\.piece)).count.counted("separate piece")
  Console.print()
  Console.print(
    "From the \(found.source): \(length(found.roads)) in \(stretches(found.roads)), with \(found.deadEndCount.counted("dead end"))."
  )
  if !apart.isEmpty { Console.print("No route reaches \(length(apart)) in \(pieces) from the rest.") }
}

private struct RoadsOutput: Encodable {
  let roads: [RoadRow]
  let source: String
  let isOnGround: Bool
  let pieceCount: Int
  let deadEndCount: Int
  let unread: [String]
  @Nullable var message: String?

  /// `pages` are the only ones to list the roads of, if any.
  init(_ network: RoadNetwork, on pages: [MapPage]?) {
    let plane = network.plane
    func isShown(_ line: [Point]) -> Bool {
      pages?.contains { page in
        let spots = line.compactMap { plane.spot(of: $0, on: page) }
        return spots.count == 1 ? page.shows(spots[0]) : !spots.isEmpty && !spots.clipped(to: page.frame).isEmpty
      } ?? true
    }
    roads = network.allStretches().filter { isShown($0.points) }.map { RoadRow($0, in: network) }
    source = network.summary.source.rawValue
    isOnGround = network.summary.origin != nil
    pieceCount = Set(roads.map(\.piece)).count
    deadEndCount = network.deadEnds.count { isShown([$0]) }
    unread = network.summary.missingSheets
    message = network.summary.whyEmpty ?? (roads.isEmpty ? "No road that is known runs on that sheet." : nil)
  }
}

private struct RoadRow: Encodable {
  @Nullable var name: String?
  let meters: Double
  /// Junctions, in the direction of traffic on a one-way street.
  let from: Int, to: Int
  let oneWay: Bool
  let deadEnd: Bool
  let piece: Int
  private let line: [Point]
  private let plane: RoadPlane

  private enum CodingKeys: CodingKey { case name, meters, from, to, oneWay, deadEnd, piece }

  init(_ stretch: Stretch, in network: RoadNetwork) {
    let edge = network.graph.edges[stretch.id]
    let isReversed = edge.traffic == .backward
    name = stretch.name
    meters = edge.meters.rounded(places: 1)
    from = Int(isReversed ? edge.end : edge.start)
    to = Int(isReversed ? edge.start : edge.end)
    oneWay = edge.traffic != .bothWays
    deadEnd = [from, to].contains { network.exits[$0].count == 1 }
    piece = stretch.piece
    line = isReversed ? stretch.points.reversed() : stretch.points
    plane = network.plane
  }

  var places: [LonLat] { line.compactMap(plane.place) }

  static var columns: [CSV.Column<RoadRow>] {
    [
      .init("name", \.name), .init("meters", \.meters), .init("from", \.from), .init("to", \.to),
      .init("oneway") { $0.oneWay ? "yes" : "no" }, .init("dead_end") { $0.deadEnd ? "yes" : "no" },
      .init("piece", \.piece),
    ]
  }
}
