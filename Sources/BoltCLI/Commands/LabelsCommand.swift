import BoltCore
import BoltKit
import BoltModel

extension Command {
  static let labels = Command(
    name: "labels", arguments: "[BINDER]", summary: "Show the text that was read from each sheet",
    details: "Each visible label comes whole and once, even if it is turned, curved or on two lines.",
    examples: ["bolt labels --sheet B2 Maps"], options: [.sheets, .json, .csv, .jobs]
  ) { call in
    let binder = try call.binder()
    let sheets = try binder.read(
      call.has("sheet") ? call.all("sheet").map(binder.listing.sheet).distinct(by: \.path) : binder.listing.sheets)
    try call.allowOne(of: "json", "csv")
    let columns = ["sheet", "page", "text", "rect", "angle", "size", "zone"]
    // A page at a time, since a large binder has a million labels.
    var isFirst = true
    if call.has("json") {
      Console.write(#"{"version":1,"labels":["#)
    } else if call.has("csv") {
      Console.print(csv: [], columns: columns)
    }
    for sheet in sheets {
      for page in sheet.facts.pages.indices.map({ $0 + 1 }) {
        let labels = try binder.content(of: sheet, page: page).labels
        guard call.has("json") || call.has("csv") else {
          Console.print(
            table: labels.map {
              [
                pageName(sheet.name, page), $0.rect.spot.padded(to: 9), "\($0.angle.whole)°".leftPadded(to: 5),
                $0.text + ($0.zone == .map ? "" : "  (\($0.zone.rawValue))"),
              ]
            })
          continue
        }
        let rows = labels.map {
          JSON([
            "sheet": sheet.name, "page": page, "text": $0.text, "rect": $0.rect, "angle": $0.angle.rounded(places: 1),
            "size": $0.size.rounded(places: 2), "zone": $0.zone.rawValue,
          ])
        }
        if call.has("csv") {
          Console.print(csv: rows, columns: columns, withHeader: false)
          continue
        }
        for row in rows {
          Console.write((isFirst ? "" : ",") + row.text)
          isFirst = false
        }
      }
    }
    if call.has("json") { Console.print("]}") }
    let partial = sheets.filter { $0.facts.unreadable == nil }.compactMap(UnreadSheet.init)
    for sheet in partial { Console.warn("bolt: \(sheet.name): \(sheet.reason)") }
    return ExitStatus(succeeded: reportUnreadable(sheets) == .success && sheets.allSatisfy(\.facts.isWhole))
  }
}
