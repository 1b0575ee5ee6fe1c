import BoltBase
import BoltReports
import BoltStore

extension Command {
  static let symbols = Command(
    name: "symbols", arguments: "[BINDER]", summary: "List the markers that the maps repeat, such as hydrants",
    details:
      "A marker may be glyphs of a symbol font, small shapes or a small picture. `bolt mark import --symbol ID` turns one into marks.",
    examples: ["bolt symbols --image symbols.png Maps"],
    options: [Option("image", "FILE", "Write a PNG with a picture of each"), .json, .csv, .jobs]
  ) { call in
    let binder = try call.binder()
    let symbols = try MapSymbol.all(in: binder.loader)
    let rows = symbols.map {
      SymbolRow(id: $0.id, count: $0.places.count, name: $0.name, sheets: $0.places.map(\.page.sheet).distinct)
    }
    switch try call.format() {
    case .json: try Console.print(json: SymbolsOutput(symbols: rows))
    case .csv: Console.print(csv: rows, SymbolRow.columns)
    case .text where rows.isEmpty: Console.warn("These maps repeat no marker.")
    case .text:
      Console.print(
        table: [["ID", "COUNT", "DRAWN AS"]] + rows.map { [$0.id, String($0.count), $0.name] })
    }
    if let path = call["image"], !symbols.isEmpty {
      try call.write(SymbolPicture.png(of: symbols, cropper: binder.cropper), to: path, beside: binder)
    }
    return reportUnreadable(try binder.load(.sheets).series.sheets)
  }
}

private struct SymbolsOutput: Encodable { let symbols: [SymbolRow] }

private struct SymbolRow: Encodable {
  let id: String
  let count: Int
  let name: String
  let sheets: [String]

  static var columns: [CSV.Column<SymbolRow>] {
    [.init("id", \.id), .init("count", \.count), .init("name", \.name), .init("sheets", \.sheets)]
  }
}
