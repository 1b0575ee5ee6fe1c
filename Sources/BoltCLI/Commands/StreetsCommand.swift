import BoltBase
import BoltLayout
import BoltSystem

extension Command {
  static let streets = Command(
    name: "streets", arguments: "[BINDER]", summary: "Print the street index, with each sheet's range of numbers",
    examples: ["bolt streets Maps", "bolt streets --out index.pdf Maps"],
    options: [Option("out", "FILE", "Write it as a PDF to print")] + Option.addressFile + [.json, .csv, .jobs]
  ) { call in
    let binder = try call.binder()
    let edition = try binder.load([.wholeIndex, .addresses], addresses: call.addressFile(for: binder))
    let (index, unread) = (try edition.withGazetteer(StreetIndex.init), edition.unread.map(\.name))
    switch try call.format() {
    case .json: try Console.print(json: StreetsOutput(streets: index.streets.map(StreetRow.init), unread: unread))
    case .csv: Console.print(csv: index.streets.flatMap { StreetRow($0).ranges }, RangeRow.columns)
    case .text: if !call.has("out") { Console.print(table: index.streets.map(\.cells)) }
    }
    if let path = call["out"] {
      try call.write(binder.pdf(of: index, unread: unread), to: path, beside: binder)
    }
    if !unread.isEmpty { Console.warn("Street names could not be read on \(unread.listed(most: 40)).") }
    return .success
  }
}

extension StreetIndex.Street {
  fileprivate var cells: [String] {
    [name, ranges.map { range in range.sheet + (range.inWords.map { " (\($0))" } ?? "") }.joined(separator: ", ")]
  }
}

private struct StreetsOutput: Encodable {
  let streets: [StreetRow]
  let unread: [String]
}

private struct StreetRow: Encodable {
  let name: String
  let sheets: [String]
  let ranges: [RangeRow]

  init(_ street: StreetIndex.Street) {
    name = street.name
    sheets = street.ranges.map(\.sheet)
    ranges = street.ranges.map { RangeRow(name: street.name, sheet: $0.sheet, from: $0.lowest, to: $0.highest) }
  }
}

private struct RangeRow: Encodable {
  let name: String
  let sheet: String
  @Nullable var from: String?
  @Nullable var to: String?

  static var columns: [CSV.Column<RangeRow>] {
    [.init("name", \.name), .init("sheet", \.sheet), .init("from", \.from), .init("to", \.to)]
  }
}
