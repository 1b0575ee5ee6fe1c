import BoltBase
import BoltKit
import BoltMarks
import BoltReports
import BoltSystem

extension Option {
  static let markTests = [
    Option("status", "STATUS", "Only marks with this status"),
    Option("text", "TEXT", "Only marks whose text, fields or comments hold this"),
    Option("field", "TEST", "Only marks that pass, such as flow>=1000 or tools~jaws; may be repeated", repeats: true),
  ]

  fileprivate static let markFilters =
    [Option("kind", "KIND", "Only this kind; may be repeated", repeats: true), .sheet] + markTests + [
      Option("since", "TIME", "Only marks changed since a time, or within 30m, 2h or 7d"),
      Option("until", "TIME", "Only marks last changed before a time"),
      Option("current", nil, "Leave out those that are closed, out of service, or past their until field"),
      Option("removed", nil, "Removed marks instead"),
      Option("sort", "FIELD", "Order by a field, such as priority, or by time"),
      Option("limit", "N", "At most N marks"),
      Option("private", nil, "Put the marks of private kinds, such as key boxes, into CSV and files too"),
    ]
}

extension Command {
  static let markList = Command(
    name: "mark list", arguments: "[BINDER]", summary: "List marks, newest first",
    examples: [
      "bolt mark list --kind hydrant --sheet B2 Maps", "bolt mark list --kind alert --current --sort priority Maps",
    ], options: Option.markFilters + [.json, .csv]
  ) { call in
    let binder = try call.binder()
    let marks = try call.chosenMarks(in: binder, forFile: call.has("csv"))
    switch try call.format() {
    case .json:
      var list = JSONListPrinter(key: "marks")
      try marks.inBatches {
        try JSON.encode($0.map(MarkOutput.init))
      } take: {
        list.add(encoded: $0)
      }
      list.finish()
    case .csv:
      warnOfUnplaced(among: marks)
      try marks.printCSV()
    case .text where marks.isEmpty: Console.warn("No marks.")
    case .text: try marks.printTable(inFeet: binder.settings.usesFeet)
    }
    return .success
  }

  static let markExport = Command(
    name: "mark export", arguments: "[BINDER]",
    summary: "Write marks as CSV or GeoJSON, or a sheet with its marks as a PNG",
    details:
      "The name given to --out chooses the format: .csv, .geojson, or .png with --sheet. Marks of private kinds are left out.",
    examples: [
      "bolt mark export --kind hydrant --out hydrants.geojson Maps", "bolt mark export --sheet B2 --out B2.png Maps",
    ],
    options: [Option("out", "FILE", "The file to write")] + Option.markFilters + [.json]
  ) { call in
    let path = try call.required("out")
    let binder = try call.binder()
    let marks = try call.chosenMarks(in: binder, forFile: true)
    warnOfUnplaced(among: marks)
    switch path.fileExtension {
    case "csv": try call.write(to: path, beside: [binder]) { try marks.writeCSV(to: $0) }
    case "geojson", "json": try call.write(to: path, beside: [binder]) { try marks.writeGeoJSON(to: $0) }
    case "png":
      let sheet = try binder.loader.sheet(call.required("sheet"))
      let unplaced = try binder.marks().unplaced().filter {
        $0.unplacedFrom == sheet.name && (call.has("private") || !$0.kind.isPrivate)
      }
      let png = try MarkedSheet.png(
        of: sheet, marks: marks, unplaced: unplaced, dpi: binder.settings.dpi, cropper: binder.cropper)
      try call.write(png, to: path, beside: binder)
    default:
      throw BoltError(
        path, "its name gives no format that marks can be written in", "End it in .csv, .geojson or .png.")
    }
    if call.has("json") { try Console.print(json: MarkExportOutput(file: path, markCount: marks.count)) }
    return .success
  }
}

private struct MarkExportOutput: Encodable { let file: String, markCount: Int }

extension Invocation {
  /// A file is passed on, so it gets private marks only on request.
  fileprivate func chosenMarks(in binder: Binder, forFile: Bool) throws -> [PlacedMark] {
    let limit = try integer("limit", 1...100_000_000) ?? .max
    guard forFile, !has("private") else { return try chosenMarks(in: binder, limit: limit) }
    let all = try chosenMarks(in: binder, limit: .max)
    let shown = all.compactMap(\.publicPart)
    if shown.count < all.count {
      Console.warn("\((all.count - shown.count).counted("private mark")) left out; --private includes such marks.")
    }
    if shown.contains(where: \.kind.isPrivate) {
      Console.warn("Contacts and codes are left out; --private includes them.")
    }
    return Array(shown.prefix(limit))
  }

  private func chosenMarks(in binder: Binder, limit: Int) throws -> [PlacedMark] {
    var filter = try markTests()
    filter.kinds = try all("kind").map { try kind(named: $0, in: binder) }
    filter.since = try time("since")
    filter.until = try time("until")
    filter.onlyAvailable = has("current")
    filter.showsRemoved = has("removed")
    let sheet = try sheet(in: binder)
    if let sheet { warnOfUnplaced(among: try binder.marks().unplaced().filter { $0.unplacedFrom == sheet }) }
    guard let field = self["sort"].map(MarkWords.field) else {
      return try binder.marks().marks(matching: filter, onSheet: sheet, most: limit)
    }
    let marks = try binder.marks().marks(matching: filter, onSheet: sheet)
    return Array(marks.sorted { $0.mark.precedes($1.mark, by: field) }.prefix(limit))
  }
}

extension Mark {
  /// By rank, then by spelling, and those without the field last.
  fileprivate func precedes(_ other: Mark, by field: String) -> Bool {
    if field == "time" { return time < other.time }
    guard let own = self[field: field] else { return false }
    guard let theirs = other[field: field] else { return true }
    return (rank(by: field), own) < (other.rank(by: field), theirs)
  }
}
