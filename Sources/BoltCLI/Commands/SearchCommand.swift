import BoltCore
import BoltKit
import BoltModel
import BoltSystem

extension Command {
  static let search = Command(
    name: "search", arguments: "QUERY [BINDER]",
    summary: "Find an address, a street, a crossing, or a latitude and longitude",
    details:
      "Each hit is confirmed (an address point agrees), likely (the map puts the number on that street) or possible (only the number is known to match). Exits 1 if there is none.",
    examples: [
      "bolt search 214 Alder St Maps", "bolt search \"Alder & 2nd\" --image corner.png Maps",
      "bolt search --batch calls.txt --csv Maps",
    ],
    options: [
      .sheet, Option("prefix", nil, "Match what has been typed so far"),
      Option("limit", "N", "At most N hits (default: 50)"),
      Option("image", "FILE", "Write a PNG of the first hit, highlighted"),
      Option("batch", "FILE", "Answer one query a line; - is standard input"),
    ] + Option.addressFile + [.json, .csv, .jobs]
  ) { call in
    try call.allowOne(of: "json", "csv")
    try call.allowOne(of: "batch", "image")
    let (query, binder) = call.has("batch") ? ("", try call.binder()) : try call.queryAndBinder()
    let find = try binder.finder(
      sheet: call["sheet"], prefix: call.has("prefix"), limit: try call.integer("limit", 1...1_000_000) ?? 50,
      addresses: call.addressFile(for: binder))
    if let list = call["batch"] { return try searchAll(in: list, call, find) }
    let result = try find(query)
    if call.has("json") {
      Console.print(json: JSON.object(JSON(["query": query]).members + result.json.members))
    } else if call.has("csv") {
      Console.print(csv: result.hits.map(\.json), columns: hitColumns)
    } else {
      Console.print(table: result.hits.map(line))
    }
    if !call.has("json") { try explain(result, binder) }
    if let path = call["image"], let first = result.hits.first {
      try call.write(binder.picture(of: first), to: path, beside: binder)
    }
    return ExitStatus(succeeded: !result.hits.isEmpty)
  }

  static let index = Command(
    name: "index", arguments: "[BINDER]", summary: "Build the search index now",
    details: "A search does this by itself for the sheets that changed. The index is kept outside the binder.",
    examples: ["bolt index Maps"], options: Option.addressFile + [.json, .jobs]
  ) { call in
    let binder = try call.binder()
    let unread = try binder.updateIndex(thoroughly: true)
    let counts = try binder.withGazetteer(addresses: call.addressFile(for: binder)) { try $0.counts() }
    if call.has("json") {
      Console.print(
        json: JSON([
          "sheet_count": binder.sheetNames.count, "number_count": counts.numbers, "street_count": counts.streets,
          "point_count": counts.points, "unread": unread.map(\.name),
        ]))
    } else {
      let parts =
        [counts.numbers.counted("house number"), counts.streets.counted("street")]
        + (counts.points > 0 ? [counts.points.counted("address point")] : [])
      Console.print("Indexed \(binder.sheetNames.count.counted("sheet")): \(parts.listed()).")
    }
    for sheet in unread { Console.warn("bolt: \(sheet.name): \(sheet.reason)") }
    return ExitStatus(succeeded: try binder.atlas().sheets.allSatisfy(\.facts.isWhole))
  }
}

private let hitColumns = [
  "sheet", "page", "rect", "text", "street", "certainty", "lon", "lat", "kind", "region", "plate",
]

private func line(_ hit: Hit) -> [String] {
  [
    pageName(hit.sheet, hit.page), "\(hit.region) (\(hit.rect.spot))",
    hit.title + (hit.kind == .address && hit.street == nil ? " (street unknown)" : ""), hit.certainty.rawValue,
    hit.plate.map { "see \($0)" } ?? "",
  ]
}

/// Says what is missing from an answer, on standard error.
func explain(_ result: SearchResult, _ binder: Binder) throws {
  if let advice = result.advice { Console.warn(advice) }
  let isSettled = result.hits.first.map { $0.certainty != .possible && $0.kind != .street } ?? false
  guard !result.unread.isEmpty, !isSettled else { return }
  let names = Set(result.unread)
  let reasons = Dictionary(grouping: try binder.updateIndex().filter { names.contains($0.name) }, by: \.reason)
  for (reason, sheets) in reasons.sorted(by: { $0.key < $1.key }) {
    Console.warn("Not searched: \(sheets.map(\.name).listed(most: 40)) (\(reason)).")
  }
}

/// One answer for each line, empty lines included, so that answers can be matched to queries by position.
private func searchAll(in path: String, _ call: Invocation, _ find: (String) throws -> SearchResult) throws
  -> ExitStatus
{
  var queries = String(utf8: try Files.readText(path)).lines
  var unread: [String] = []
  if queries.last == "" { queries.removeLast() }
  if call.has("csv") { Console.print(csv: [], columns: ["query"] + hitColumns) }
  for query in queries {
    let result = try find(query)
    unread = result.unread
    if call.has("json") {
      Console.print(json: JSON.object(JSON(["query": query]).members + result.json.members))
    } else if call.has("csv") {
      Console.print(
        csv: (result.hits.isEmpty ? [JSON([:])] : result.hits.map(\.json)).map { $0.adding(["query": query]) },
        columns: ["query"] + hitColumns, withHeader: false)
    } else {
      Console.print(table: [[query.padded(to: 28)] + (result.hits.first.map(line) ?? [result.advice ?? ""])])
    }
  }
  if !unread.isEmpty, !call.has("json") { Console.warn("Not searched: \(unread.listed(most: 40)).") }
  return .success
}
