import BoltBase
import BoltLayout
import BoltPlaces
import BoltSystem

extension Command {
  static let list = Command(
    name: "list", arguments: "[BINDER]", summary: "List the sheets, with each cell's neighbors",
    details: "It also says how the cells' names were understood, and why.",
    examples: ["bolt list Maps", "bolt list --grid Maps"],
    options: [Option("grid", nil, "Draw the grid as text"), .json, .csv, .jobs]
  ) { call in
    let series = try call.binder().load(.sheets).series
    let rows = series.readingOrder.map { SheetRow($0, in: series) }
    let notes = inferences(in: series)
    switch try call.format() {
    case .json: try Console.print(json: ListOutput(sheets: rows, inferred: notes))
    case .csv: Console.print(csv: rows, SheetRow.columns)
    case .text:
      if call.has("grid") { printGrid(series) } else { Console.print(table: [SheetRow.heading] + rows.map(\.cells)) }
      let counts = rows.map(\.kind).tally
      let summary = SheetKind.allCases.filter { $0 != .document || counts[$0.rawValue] != nil }.map {
        counts[$0.rawValue, default: 0].counted($0.rawValue)
      }.listed()
      Console.print(lines: [""] + ([summary] + notes).map { $0 + "." })
    }
    return reportUnreadable(series.sheets)
  }
}

/// What Bolt concluded about the binder, and what it could not.
private func inferences(in series: MapSeries) -> [String] {
  let byProblem = Dictionary(grouping: series.sheets) { $0.firstPage?.georeferenceProblem }
  let unplaced = byProblem.compactMap { problem, sheets in
    problem.map { "\(sheets.map(\.name).listed()) cannot be placed: \($0)" }
  }
  let changed = series.sheets.filter(\.hasLostItsPlacement).map(\.name)
  let lost =
    changed.isEmpty ? [] : ["The maps of \(changed.listed()) have changed since they were placed: run `bolt place`"]
  return [series.overviewReason].compactMap { $0 } + series.grid.notes + unplaced.sorted() + lost
}

/// A dot stands for a cell without a sheet.
private func printGrid(_ series: MapSeries) {
  let longestGapShown = 3
  func shown(_ used: [Int]) -> [Int] {
    let last = used.max() ?? 0
    return used.flatMap { $0...min(last, $0 + longestGapShown) }.distinct.sorted()
  }
  let places = series.grid.sheetAt
  let columns = shown(places.keys.map(\.column))
  let rows = shown(places.keys.map(\.row)).map { row in
    columns.map { places[GridPlace(column: $0, row: row)].map { series.sheets[$0].name } ?? "·" }
  }
  Console.print(table: rows)
  let plates = series.sheets.indices.filter { series.kind(of: $0) == .plate }.map { plate in
    let wayIn = series.links.first { $0.target == plate && $0.sheet != plate }
    return series.sheets[plate].name + (wayIn.map { " (from \(series.sheets[$0.sheet].name))" } ?? "")
  }
  if !plates.isEmpty { Console.print(lines: [""] + Help.wrap("Plates: " + plates.joined(separator: ", "))) }
}

private struct ListOutput: Encodable {
  let sheets: [SheetRow]
  let inferred: [String]
}

private struct SheetRow: Encodable {
  let name: String
  let file: String
  let kind: String
  let neighbors: [String: String?]
  let pageCount: Int
  @Nullable var frame: [Double]?
  /// A longitude and latitude for each corner of the frame.
  @Nullable var corners: [[Double]]?
  @Nullable var georeferencingProblem: String?
  @Nullable var metersPerPoint: Double?
  @Nullable var placedBy: PlacedBy?

  init(_ index: Int, in series: MapSeries) {
    let sheet = series.sheets[index]
    name = sheet.name
    file = sheet.file
    kind = series.kind(of: index).rawValue
    neighbors = series.neighborNames(of: index)
    pageCount = sheet.info.pages.count
    guard let page = sheet.firstPage else { return }
    frame = page.frame.roundedNumbers
    corners = page.georeference.map { ground in
      page.frame.corners.map { ground.place(of: $0).rounded }.map { [$0.lon, $0.lat] }
    }
    georeferencingProblem = page.georeferenceProblem
    metersPerPoint = series.metersPerPoint(of: index)?.rounded(places: 6)
    placedBy = series.placedBy(index)
  }

  private func neighbor(_ direction: Direction) -> String? { neighbors[direction.rawValue] ?? nil }

  static let heading = ["SHEET", "KIND"] + Direction.allCases.map { $0.rawValue.uppercased() }

  var cells: [String] {
    [name, kind]
      + (kind == SheetKind.cell.rawValue || Direction.allCases.contains { neighbor($0) != nil }
        ? Direction.allCases.map { neighbor($0) ?? "-" } : [""])
  }

  static var columns: [CSV.Column<SheetRow>] {
    let own: [CSV.Column<SheetRow>] = [
      .init("name", \.name), .init("file", \.file), .init("kind", \.kind), .init("page_count", \.pageCount),
    ]
    let place: [CSV.Column<SheetRow>] = [
      .init("meters_per_point", \.metersPerPoint), .init("placed_by", \.placedBy?.rawValue),
    ]
    return own + Direction.allCases.map { direction in .init(direction.rawValue) { $0.neighbor(direction) } } + place
  }
}
