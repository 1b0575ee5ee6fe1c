import BoltBase
import BoltKit
import BoltSearch
import BoltSystem

extension Command {
  static let search = Command(
    name: "search", arguments: "QUERY [BINDER]",
    summary: "Find an address, a street, a crossing or a landmark, also within a dispatch message",
    details:
      "Each hit is confirmed (an address point agrees), likely (the map puts the number on that street) or possible (only the number is known to match). Exits 1 if there is none.",
    examples: [
      "bolt search 214 Cedar St Maps", "bolt search \"Alder & 2nd\" --image corner.png Maps",
      "bolt search \"FIRE 214 CEDAR ST X: 2ND AVE / 3RD AVE\" Maps", "bolt search --batch calls.txt --csv Maps",
    ],
    options: [
      .sheet, Option("prefix", nil, "Match what has been typed so far"),
      Option("limit", "N", "At most N hits (default: 50)"),
      Option("image", "FILE", "Write a PNG of the first hit, highlighted"),
      Option("batch", "FILE", "Answer one query a line; - is standard input"),
    ] + Option.addressFile + Option.centerlineFile + [.json, .csv, .jobs]
  ) { call in
    let format = try call.format()
    try call.allowOne(of: "batch", "image")
    let (query, binder) = call.has("batch") ? ("", try call.binder()) : try call.queryAndBinder()
    let limit = try call.integer("limit", 1...1_000_000) ?? SearchOptions.usualLimit
    let options = SearchOptions(
      sheet: try call["sheet"].map { try binder.folder.listing.sheet($0).name }, isPrefix: call.has("prefix"),
      limit: limit)
    let lookup = try binder.lookup(
      call.has("batch") ? [.wholeIndex, .search] : .search, addresses: call.addressFile(for: binder))
    if let list = call["batch"] {
      return try searchAll(in: list, format: format) { try lookup.search(all: $0, options: options) }
    }
    let result = try lookup.search(query, options: options)
    switch format {
    case .json: try Console.print(json: SearchOutput(result, query: query))
    case .csv: Console.print(csv: result.hits, Hit.columns)
    case .text: Console.print(table: result.hits.map(\.cells))
    }
    if format != .json { explain(result, gaps: lookup.edition.gaps) }
    if let path = call["image"], let first = result.hits.first {
      try call.write(binder.picture(of: first).png(), to: path, beside: binder)
    }
    return ExitStatus(succeeded: !result.hits.isEmpty)
  }
}

/// Says what is missing from an answer, on standard error.
private func explain(_ result: SearchResult, gaps unread: [UnreadSheet]) {
  if let reading = result.reading { Console.warn(reading) }
  if let evidence = result.evidence { Console.warn(evidence) }
  if let advice = result.advice { Console.warn(advice) }
  let isSettled = result.hits.first.map { $0.certainty != .possible && $0.kind != .street } ?? false
  guard !isSettled else { return }
  let names = Set(result.unread)
  let byReason = Dictionary(grouping: unread.filter { names.contains($0.name) }, by: \.reason)
  for (reason, sheets) in byReason.sorted(by: { $0.key < $1.key }) {
    Console.warn("Not searched: \(sheets.map(\.name).listed(most: 40)) (\(reason)).")
  }
}

private let queriesAtOnce = 100

/// One answer for each line, empty lines included, so that answers can be matched to queries by position.
private func searchAll(in path: String, format: OutputFormat, _ find: (ArraySlice<String>) throws -> [SearchResult])
  throws
  -> ExitStatus
{
  typealias Row = (query: String, hit: Hit?)
  let columns = [CSV.Column<Row>("query", \.query)] + Hit.columns.map { $0.of(\Row.hit) }
  let queries = try Files.readLines(path)
  var unread: [String] = []
  if format == .csv { Console.print(csv: [], columns) }
  var answers: ArraySlice<SearchResult> = []
  for (position, query) in queries.enumerated() {
    if answers.isEmpty { answers = try find(queries[position...].prefix(queriesAtOnce))[...] }
    let result = answers.removeFirst()
    unread = result.unread
    switch format {
    case .json: try Console.print(json: SearchOutput(result, query: query))
    case .csv:
      let rows: [Row] = result.hits.isEmpty ? [(query, nil)] : result.hits.map { (query, $0) }
      Console.print(csv: rows, columns, withHeader: false)
    case .text:
      Console.print(table: [[query.padded(to: 28)] + (result.hits.first?.cells ?? []) + [result.advice ?? ""]])
    }
  }
  if !unread.isEmpty, format != .json { Console.warn("Not searched: \(unread.listed(most: 40)).") }
  return .success
}

extension Hit {
  fileprivate var cells: [String] {
    var doubt = kind == .address && street == nil ? " (street unknown)" : ""
    if let unit { doubt = ", unit \(unit)" }
    if isEstimated { doubt = " (by its range)" }
    return [
      pageName(sheet, page), "\(region) (\(rect.spot))", title + doubt, certainty.rawValue,
      plate.map { "see \($0)" } ?? "",
    ]
  }

  fileprivate static var columns: [CSV.Column<Hit>] {
    [
      .init("sheet", \.sheet), .init("page", \.page), .init(rect: \.rect), .init("text", \.text),
      .init("street", \.street),
      .init("certainty", \.certainty.rawValue), .init("lon") { $0.place?.rounded.lon },
      .init("lat") { $0.place?.rounded.lat },
      .init("kind", \.kind.rawValue), .init("region", \.region), .init("plate", \.plate),
    ]
  }
}
