import BoltCore
import BoltKit
import BoltModel

extension Command {
  static let streets = Command(
    name: "streets", arguments: "[BINDER]", summary: "Print the street index, with each sheet's range of numbers",
    examples: ["bolt streets Maps", "bolt streets --out index.pdf Maps"],
    options: [Option("out", "FILE", "Write it as a PDF to print")] + Option.addressFile + [.json, .csv, .jobs]
  ) { call in
    let binder = try call.binder()
    let index = try binder.streetIndex(addresses: call.addressFile(for: binder))
    let unread = try binder.updateIndex().map(\.name)
    func ranges(_ street: StreetIndex.Entry) -> [JSON] {
      street.stretches.map { JSON(["name": street.name, "sheet": $0.sheet, "from": $0.lowest, "to": $0.highest]) }
    }
    let rows =
      call.has("csv")
      ? index.entries.flatMap(ranges)
      : index.entries.map { JSON(["name": $0.name, "sheets": $0.stretches.map(\.sheet), "ranges": ranges($0)]) }
    try call.emit("streets", rows, columns: ["name", "sheet", "from", "to"], also: ["unread": unread]) {
      guard !call.has("out") else { return }
      Console.print(
        table: index.entries.map {
          [$0.name, $0.stretches.map { $0.sheet + ($0.range.map { " (\($0))" } ?? "") }.joined(separator: ", ")]
        })
    }
    if let path = call["out"] {
      try call.write(index.pdf(title: binder.title, unread: unread).bytes, to: path, beside: binder)
    }
    if !unread.isEmpty { Console.warn("Street names could not be read on \(unread.listed(most: 40)).") }
    return .success
  }
}
