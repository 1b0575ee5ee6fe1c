import BoltSystem

extension Command {
  static let index = Command(
    name: "index", arguments: "[BINDER]", summary: "Build the search index and the road network now",
    details:
      "A search does this by itself for the sheets that changed, unless many are pictures, which take seconds each. The index is kept outside the binder. It shows how the address points and centerlines were understood.",
    examples: ["bolt index Maps"], options: Option.addressFile + Option.centerlineFile + [.json, .jobs]
  ) { call in
    let binder = try call.binder()
    let edition = try binder.load(
      [.sheets, .wholeIndex, .search], addresses: call.addressFile(for: binder), retrying: true)
    let (unread, counts) = (edition.unread, try edition.counts())
    let stretchCount = try edition.withNetwork { network, _ in network.summary.stretchCount }
    let sheetCount = binder.sheetNames.count
    if call.has("json") {
      try Console.print(
        json: IndexOutput(
          sheetCount: sheetCount, numberCount: counts.numbers, streetCount: counts.streets, pointCount: counts.points,
          stretchCount: stretchCount,
          unread: unread.map(\.name), tables: edition.tableReadings))
    } else {
      var parts = [
        counts.numbers.counted(try edition.houseProof().houses.isEmpty ? "number" : "house number"),
        counts.streets.counted("street"),
      ]
      if counts.points > 0 { parts.append(counts.points.counted("address point")) }
      if stretchCount > 0 { parts.append(stretchCount.counted("stretch of road", "stretches of road")) }
      Console.print("Indexed \(sheetCount.counted("sheet")): \(parts.listed()).")
      edition.tableReadings.forEach(Console.show)
    }
    for sheet in unread { Console.warn("bolt: \(sheet.name): \(sheet.reason)") }
    return ExitStatus(succeeded: edition.series.sheets.allSatisfy(\.info.isWhole))
  }
}

private struct IndexOutput: Encodable {
  let sheetCount: Int, numberCount: Int, streetCount: Int, pointCount: Int, stretchCount: Int
  let unread: [String]
  let tables: [TableReading]
}
