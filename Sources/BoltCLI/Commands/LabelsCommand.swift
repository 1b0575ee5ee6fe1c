import BoltBase
import BoltJobs
import BoltReports
import BoltSearch

extension Command {
  static let labels = Command(
    name: "labels", arguments: "[BINDER]", summary: "Show the text that was read from each sheet",
    details:
      "Each visible label comes whole and once, even if it is turned, curved or on two lines. Outlines and pixels are read too, and what is doubtful in them is left out.",
    examples: ["bolt labels --sheet B2 Maps", "bolt labels --sheet B2 --image read.png Maps"],
    options: [
      .sheets, Option("image", "FILE", "Write a PNG of one sheet with what was read drawn over it"), .json, .csv, .jobs,
    ]
  ) { call in
    let format = try call.format()
    let binder = try call.binder()
    let edition = try binder.loader.load(only: binder.folder.listing.sheets(named: call.all("sheet")))
    let sheets = edition.series.sheets
    guard !call.has("image") || sheets.count == 1 else { throw call.misuse("--image needs one --sheet") }
    let troubles = try binder.loader.recognizeScans(of: sheets)
    // A page at a time, since a large binder has a million labels.
    func forEachPage(_ body: ([LabelRow]) throws -> Void) throws {
      for sheet in sheets {
        for page in sheet.info.pages.indices.map({ $0 + 1 }) {
          try body(
            edition.content(of: sheet, page: page).labels.map {
              LabelRow(sheet: sheet.name, page: page, label: $0)
            })
        }
      }
    }
    switch format {
    case .json:
      var list = JSONListPrinter(key: "labels")
      try forEachPage { try list.add($0.map(\.output)) }
      list.finish()
    case .csv:
      Console.print(csv: [], LabelRow.columns)
      try forEachPage { Console.print(csv: $0, LabelRow.columns, withHeader: false) }
    case .text: try forEachPage { Console.print(table: $0.map(\.cells)) }
    }
    let partial = sheets.filter { $0.info.unreadable == nil }.compactMap {
      UnreadSheet($0, pictureTrouble: troubles[$0.hash])
    }
    for sheet in partial { Console.warn("bolt: \(sheet.name): \(sheet.reason)") }
    if let path = call["image"] {
      let labels = try edition.content(of: sheets[0], page: 1).labels
      try call.write(LabelPicture.png(of: sheets[0], labels: labels, cropper: binder.cropper), to: path, beside: binder)
    }
    return ExitStatus(succeeded: reportUnreadable(sheets) == .success && sheets.allSatisfy(\.info.isWhole))
  }
}

private struct LabelRow {
  struct Output: Encodable {
    let sheet: String, page: Int, text: String, rect: [Double], angle: Double, size: Double, zone: String
    let source: String, confidence: Double
  }

  let sheet: String
  let page: Int
  let label: Label

  private var angle: Double { label.angle.rounded(places: 1) }
  private var size: Double { label.size.rounded(places: 2) }
  private var confidence: Double { label.confidence.rounded(places: 2) }

  var output: Output {
    Output(
      sheet: sheet, page: page, text: label.text, rect: label.rect.roundedNumbers, angle: angle, size: size,
      zone: label.zone.rawValue, source: label.source.rawValue, confidence: confidence)
  }

  var cells: [String] {
    let notes =
      (label.zone == .map ? [] : [label.zone.rawValue])
      + (label.source == .text ? [] : ["\(label.source.rawValue) \(confidence)"])
    return [
      pageName(sheet, page), label.rect.spot.padded(to: 9), "\(label.angle.whole)°".leftPadded(to: 5),
      label.text + (notes.isEmpty ? "" : "  (\(notes.joined(separator: ", ")))"),
    ]
  }

  static var columns: [CSV.Column<LabelRow>] {
    [
      .init("sheet", \.sheet), .init("page", \.page), .init("text", \.label.text), .init(rect: \.label.rect),
      .init("angle", \.angle), .init("size", \.size), .init("zone", \.label.zone.rawValue),
      .init("source", \.label.source.rawValue), .init("confidence", \.confidence),
    ]
  }
}
