import BoltCore
import BoltKit
import BoltModel

extension Command {
  static let list = Command(
    name: "list", arguments: "[BINDER]", summary: "List the sheets, with each cell's neighbors",
    details: "It also says how the cells' names were understood, and why.",
    examples: ["bolt list Maps", "bolt list --grid Maps"],
    options: [Option("grid", nil, "Draw the grid as text"), .json, .csv, .jobs]
  ) { call in
    let atlas = try call.binder().atlas()
    let order = atlas.readingOrder
    func neighbor(_ sheet: Int, _ direction: Direction) -> String? {
      atlas.grid.neighbor(of: sheet, direction).map { atlas.sheets[$0].name }
    }
    let rows = order.map { index in
      let sheet = atlas.sheets[index]
      let page = sheet.firstPage
      let neighbors = Direction.allCases.map { JSON.Member($0.rawValue, neighbor(index, $0).json) }
      let corners = page?.georeference.map { ground in
        (page?.frame.corners ?? []).map(ground.place).map { [$0.lon.rounded(places: 7), $0.lat.rounded(places: 7)] }
      }
      let row = JSON([
        "name": sheet.name, "file": sheet.file, "kind": atlas.kind(of: index).rawValue,
        "neighbors": JSON.object(neighbors),
        "page_count": sheet.facts.pages.count, "frame": page?.frame, "corners": corners,
        "georeferencing_problem": page?.georeferenceProblem,
      ])
      return call.has("csv") ? .object(row.members + neighbors) : row
    }
    let problems = Dictionary(grouping: atlas.sheets.filter { $0.firstPage?.georeferenceProblem != nil }) {
      $0.firstPage?.georeferenceProblem ?? ""
    }
    let notes =
      [atlas.overviewReason].compactMap { $0 } + atlas.grid.notes
      + problems.map { "\($1.map(\.name).listed()) cannot be placed: \($0)" }.sorted()
    try call.emit(
      "sheets", rows, columns: ["name", "file", "kind", "page_count"] + Direction.allCases.map(\.rawValue),
      also: ["inferred": notes]
    ) {
      if call.has("grid") {
        printGrid(atlas)
      } else {
        Console.print(
          table: [["SHEET", "KIND"] + Direction.allCases.map { $0.rawValue.uppercased() }]
            + order.map { sheet in
              [atlas.sheets[sheet].name, atlas.kind(of: sheet).rawValue]
                + (atlas.kind(of: sheet) == .cell ? Direction.allCases.map { neighbor(sheet, $0) ?? "-" } : [""])
            })
      }
      let kinds = order.map(atlas.kind).tally
      Console.print(
        lines: ["", SheetKind.allCases.map { kinds[$0, default: 0].counted($0.rawValue) }.listed() + "."]
          + notes.map { $0 + "." })
    }
    return reportUnreadable(atlas.sheets)
  }
}

/// A dot stands for a cell without a sheet. Long empty stretches shrink to three.
private func printGrid(_ atlas: Atlas) {
  func lines(_ used: [Int]) -> [Int] { used.flatMap { $0...$0 + 3 }.filter { $0 <= used.max() ?? 0 }.distinct.sorted() }
  let places = atlas.grid.sheetAt
  let columns = lines(places.keys.map(\.column).distinct)
  Console.print(
    table: lines(places.keys.map(\.row).distinct).map { row in
      columns.map { places[GridPlace(column: $0, row: row)].map { atlas.sheets[$0].name } ?? "·" }
    })
  let plates = atlas.sheets.indices.filter { atlas.kind(of: $0) == .plate }.map { plate in
    atlas.sheets[plate].name
      + (atlas.links.first { $0.target == plate && $0.sheet != plate }.map { " (from \(atlas.sheets[$0.sheet].name))" }
        ?? "")
  }
  if !plates.isEmpty { Console.print(lines: [""] + Help.wrap("Plates: " + plates.joined(separator: ", "))) }
}
