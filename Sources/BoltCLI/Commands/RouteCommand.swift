import BoltBase
import BoltKit
import BoltMarks
import BoltRouting
import BoltStore
import BoltSystem

extension Option {
  static let from = Option(
    "from", "QUERY", "Where the route starts (default: station in bolt.ini, or the nearest station mark)")
}

extension Command {
  static let route = Command(
    name: "route", arguments: "QUERY [BINDER]", summary: "Give the turns that lead to an address",
    details:
      "It follows the roads that the sheets draw, or the department's centerlines, and goes around closure marks. Where no legal route is open, it gives one against the traffic and says so. Exits 1 if there is no route, or if a query is not one place.",
    examples: [
      "bolt route 214 Cedar St --from \"Alder & 1st\" Maps",
      "bolt route 214 Cedar St --from \"Alder & 1st\" --image route.png Maps",
      "bolt route --batch trips.txt --csv Maps",
    ],
    options: [
      .from, Option("image", "FILE", "Write a PNG of the route"),
      Option("batch", "FILE", "Answer a line of FROM, a tab and TO each; - is standard input"),
      Option("by", "MEASURE", "distance, the default, or time, where the centerlines have classes or speeds"),
      Option("ignore-oneway", nil, "Drive one-way streets both ways"), .units,
    ] + Option.addressFile + Option.centerlineFile + [.json, .csv, .geoJSON, .jobs]
  ) { call in
    try call.allowOne(of: "json", "csv", "geojson")
    try call.allowOne(of: "batch", "image")
    try call.allowOne(of: "batch", "geojson")
    if let list = call["batch"] { return try routeAll(in: list, call) }
    let (query, binder) = try call.queryAndBinder()
    let inFeet = try call.usesFeet(in: binder)
    let answer = try call.answers(to: [(call["from"], query)], in: binder)[0]
    switch try call.format() {
    case .json: try Console.print(json: RouteOutput(answer))
    case .csv: Console.print(csv: answer.route?.steps ?? [], Step.columns)
    case .text where call.has("geojson"):
      let plane = try binder.load(.roads).withNetwork { network, _ in network.plane }
      if let route = answer.route, plane.place(of: route.end.point) == nil { throw notOnGround }
      let steps = GeoJSON.lines(answer.route?.steps ?? [], Step.columns) { $0.line.compactMap(plane.place) }
      Console.write(json: GeoJSON.bytes(steps))
    case .text: if let route = answer.route { printSteps(of: route, to: answer.end, inFeet: inFeet) }
    }
    if let message = answer.message { Console.warn(message) }
    if call.has("csv") || call.has("geojson") { answer.route?.remarks(inFeet: inFeet).forEach(Console.warn) }
    if let path = call["image"], let route = answer.route {
      try call.write(
        binder.mosaic().picture(
          of: route, closureMarks: binder.marks().marks(matching: MarkFilter(kinds: [MarkKind.closure])), inFeet: inFeet
        ),
        to: path, beside: binder)
    }
    return ExitStatus(succeeded: answer.route != nil)
  }
}

private struct RouteAnswer {
  let queries: (from: String?, to: String)
  let trip: Trip
  var outcome: Result<Route, BoltError>
  var hazards: [PlacedMark] = []

  var route: Route? { try? outcome.get() }
  var start: Hit? { try? trip.from?.get() }
  var end: Hit? { try? trip.to.get() }

  var message: String? {
    guard case .failure(let error) = outcome else { return nil }
    return error.description
  }
}

extension Invocation {
  fileprivate func answers(to queries: [(from: String?, to: String)], in binder: Binder) throws -> [RouteAnswer] {
    let lookup = try binder.lookup(addresses: addressFile(for: binder))
    let trips = try queries.map { try lookup.trip(from: $0.from, to: $0.to) }
    guard ["distance", "time"].contains(self["by"] ?? "distance") else { throw misuse("--by is distance or time") }
    let byTime = self["by"] == "time"
    let routes = try lookup.routes(
      trips, obeyingOneWays: !has("ignore-oneway"), byTime: byTime, inFeet: usesFeet(in: binder))
    let hazards = Set(routes.flatMap { (try? $0.get())?.hazards.map(\.obstacle.id) ?? [] })
    let marks = try Dictionary(uniqueKeysWithValues: hazards.map { ($0, try lookup.marks.mark(named: $0)) })
    return queries.indices.map { index in
      var answer = RouteAnswer(queries: queries[index], trip: trips[index], outcome: routes[index])
      if byTime, var route = answer.route, route.seconds == nil {
        route.notes.append("The roads have neither classes nor speeds, so this is the shortest way.")
        answer.outcome = .success(route)
      }
      answer.hazards = answer.route?.hazards.compactMap { marks[$0.obstacle.id] } ?? []
      return answer
    }
  }
}

private func printSteps(of route: Route, to end: Hit?, inFeet: Bool?) {
  let place = end.flatMap { $0.sheet.isEmpty ? nil : " (\($0.sheet), \($0.region), \($0.certainty.rawValue))" } ?? ""
  Console.print("\(route.heading(inFeet: inFeet)) to \(route.end.title)\(place):")
  let rows = zip(1..., route.steps).map { number, step in
    [
      "\(number).".leftPadded(to: 3), step.instruction, Distance(meters: step.meters).inWordsForDriving(inFeet: inFeet),
      step.sheets.joined(separator: ", "),
    ]
  }
  Console.print(table: rows + [["", route.arrival + "."]], indent: " ")
  Console.print(lines: route.remarks(inFeet: inFeet))
}

/// One answer for each line, empty lines included, so that answers can be matched to trips by position.
private func routeAll(in path: String, _ call: Invocation) throws -> ExitStatus {
  let binder = try call.binder()
  let format = try call.format()
  let inFeet = try call.usesFeet(in: binder)
  let queries = try Files.readLines(path).map { line in
    let (start, end) = line.cut(at: "\t") ?? ("", line)
    return (from: start.trimmed.nonEmpty ?? call["from"], to: end.trimmed)
  }
  if format == .csv { Console.print(csv: [], RouteAnswer.columns) }
  // Routes hold their whole lines, so only so many are kept at a time.
  let groupSize = 1000
  for first in stride(from: 0, to: queries.count, by: groupSize) {
    for answer in try call.answers(to: Array(queries[first...].prefix(groupSize)), in: binder) {
      switch format {
      case .json: try Console.print(json: RouteOutput(answer))
      case .csv: Console.print(csv: [answer], RouteAnswer.columns, withHeader: false)
      case .text:
        let length = answer.route.map { Distance(meters: $0.meters).inWordsForDriving(inFeet: inFeet) }
        let ends = [answer.queries.from ?? "", answer.queries.to].map { $0.padded(to: 28) }
        Console.print(table: [ends + [length ?? answer.message ?? ""]])
      }
    }
  }
  return .success
}

private struct RouteOutput: Encodable {
  struct StepOutput: Encodable {
    @Nullable var street: String?
    let meters: Double
    let turn: String
    let instruction: String
    let sheets: [String]
  }

  @Nullable var meters: Double?
  @Nullable var feet: Int?
  @Nullable var seconds: Int?
  let againstTraffic: Bool
  let along: [MarkOutput]
  let steps: [StepOutput]
  @Nullable var side: String?
  @Nullable var start: String?
  @Nullable var from: HitOutput?
  @Nullable var to: HitOutput?
  let notes: [String]
  @Nullable var message: String?

  init(_ answer: RouteAnswer) {
    let route = answer.route
    meters = route?.meters.rounded(places: 1)
    feet = route.map { Distance(meters: $0.meters).feet }
    steps = (route?.steps ?? []).map {
      StepOutput(
        street: $0.street, meters: $0.meters.rounded(places: 1), turn: $0.turn.rawValue, instruction: $0.instruction,
        sheets: $0.sheets)
    }
    seconds = route?.seconds?.whole
    againstTraffic = route?.isAgainstTraffic ?? false
    along = answer.hazards.map { MarkOutput($0) }
    side = route?.side?.rawValue
    start = route?.start.title
    from = answer.start.map(HitOutput.init)
    to = answer.end.map(HitOutput.init)
    notes = route?.notes ?? []
    message = answer.message
  }
}

extension Step {
  fileprivate static var columns: [CSV.Column<Step>] {
    [
      .init("instruction", \.instruction), .init("turn", \.turn.rawValue), .init("street", \.street),
      .init("meters") { $0.meters.rounded(places: 1) }, .init("sheets") { $0.sheets.joined(separator: " ") },
    ]
  }
}

extension RouteAnswer {
  fileprivate static var columns: [CSV.Column<RouteAnswer>] {
    [
      .init("from") { $0.queries.from ?? $0.route?.start.title }, .init("to", \.queries.to),
      .init("meters") { $0.route?.meters.rounded(places: 1) },
      .init("streets") { $0.route?.steps.compactMap(\.street).joined(separator: "; ") },
      .init("message") { $0.message ?? $0.route?.remarks(inFeet: nil).joined(separator: " ") },
    ]
  }
}
