import BoltCore
import BoltKit
import BoltModel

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
    ]
}

extension Command {
  static let markList = Command(
    name: "mark list", arguments: "[BINDER]", summary: "List marks, newest first",
    examples: [
      "bolt mark list --kind hydrant --sheet B2 Maps", "bolt mark list --kind alert --current --sort priority Maps",
    ], options: Option.markFilters + [.json, .csv]
  ) { call in
    let marks = try call.chosenMarks(in: call.binder())
    if call.has("csv") { call.warnOfUnplaced(among: marks) }
    try call.emit(
      "marks", call.has("csv") ? marks.map(\.flatRow) : marks.map(\.json), columns: PlacedMark.columns(of: marks)
    ) {
      if marks.isEmpty { Console.warn("No marks.") }
      Console.print(
        table: marks.map {
          [$0.mark.shortID, $0.title, $0.whereabouts, $0.mark.updated.local, $0.summary]
        })
    }
    return .success
  }

  static let markExport = Command(
    name: "mark export", arguments: "[BINDER]",
    summary: "Write marks as CSV or GeoJSON, or a sheet with its marks as a PNG",
    details: "The name given to --out chooses the format: .csv, .geojson, or .png with --sheet.",
    examples: [
      "bolt mark export --kind hydrant --out hydrants.geojson Maps", "bolt mark export --sheet B2 --out B2.png Maps",
    ],
    options: [Option("out", "FILE", "The file to write")] + Option.markFilters + [.json]
  ) { call in
    let path = try call.required("out")
    let binder = try call.binder()
    let marks = try call.chosenMarks(in: binder)
    call.warnOfUnplaced(among: marks)
    let bytes: [UInt8]
    switch path.fileExtension {
    // The byte order mark makes Excel read UTF-8.
    case "csv":
      bytes = Array(
        ("\u{FEFF}"
          + CSV.lines(marks.map(\.flatRow), columns: PlacedMark.columns(of: marks)).map { $0 + "\r\n" }.joined()).utf8)
    case "geojson", "json": bytes = JSON(points: marks.map(\.flatRow)).bytes + [10]
    case "png": bytes = try binder.picture(ofSheet: call.required("sheet"), marks: marks)
    default:
      throw BoltError(
        path, "its name gives no format that marks can be written in", "End it in .csv, .geojson or .png.")
    }
    try call.write(bytes, to: path, beside: binder)
    if call.has("json") { Console.print(json: JSON(["file": path, "mark_count": marks.count])) }
    return .success
  }

  static let symbols = Command(
    name: "symbols", arguments: "[BINDER]", summary: "List the markers that the maps draw with symbol fonts",
    details: "Esri maps draw hydrants that way. `bolt mark import --symbol ID` turns one into marks.",
    examples: ["bolt symbols --image symbols.png Maps"],
    options: [Option("image", "FILE", "Write a PNG with a picture of each"), .json, .csv, .jobs]
  ) { call in
    let binder = try call.binder()
    let symbols = try binder.symbols()
    let rows = symbols.map {
      JSON(["id": $0.id, "count": $0.places.count, "name": $0.name, "sheets": $0.places.map(\.sheet.name).distinct])
    }
    try call.emit("symbols", rows, columns: ["id", "count", "name", "sheets"]) {
      guard !symbols.isEmpty else { return Console.warn("No marker on these maps is drawn with a symbol font.") }
      Console.print(
        table: [["ID", "COUNT", "FONT, CHARACTER AND COLOR"]]
          + symbols.map { [$0.id, String($0.places.count), $0.name] })
    }
    if let path = call["image"], !symbols.isEmpty {
      try call.write(binder.picture(of: symbols), to: path, beside: binder)
    }
    return reportUnreadable(try binder.atlas().sheets)
  }
}

extension PlacedMark {
  private static let ownColumns = [
    "id", "ref", "kind", "sheet", "x", "y", "lon", "lat", "text", "status", "heading", "address", "photo", "author",
    "time", "updated", "moved_meters", "band",
  ]

  private static func column(for field: String) -> String {
    ownColumns.contains(field) || field == "rect" ? Mark.fieldPrefix + field : field
  }

  fileprivate static func columns(of marks: [PlacedMark]) -> [String] {
    ownColumns + marks.flatMap { $0.mark.fields.map(\.name) }.distinct.sorted().map(column)
  }

  /// With each field as a column of its own. A number stays one, so that a spreadsheet can add it up.
  fileprivate var flatRow: JSON {
    let fields = mark.fields.map {
      JSON.Member(
        Self.column(for: $0.name), Double(decimal: $0.value)?.plain == $0.value ? .number($0.value) : .string($0.value))
    }
    return .object(
      json.adding(["band": readings.first?.band.name]).members.filter { Self.ownColumns.contains($0.key) } + fields)
  }
}

extension Invocation {
  func markFilter(in binder: Binder, kinds: [String]) throws -> MarkFilter {
    var filter = MarkFilter(
      kinds: try kinds.map { name in
        // A kind that has left the legend can still be asked for, while it has marks.
        do { return try binder.settings.legend.kind(named: name).id } catch {
          if try binder.marks(matching: MarkFilter(kinds: [name])).isEmpty { throw error } else { return name }
        }
      })
    (filter.status, filter.text, filter.fields) = (
      self["status"], self["text"], try all("field").map(MarkFilter.FieldTest.init)
    )
    return filter
  }

  fileprivate func chosenMarks(in binder: Binder) throws -> [PlacedMark] {
    var filter = try markFilter(in: binder, kinds: all("kind"))
    (filter.sheet, filter.since, filter.until, filter.onlyAvailable, filter.showsRemoved) = (
      self["sheet"], try time("since"), try time("until"), has("current"), has("removed")
    )
    if let sheet = try filter.sheet.map({ try binder.listing.sheet($0).name }) {
      warnOfUnplaced(among: try binder.unplacedMarks().filter { $0.unplacedFrom == sheet })
    }
    let limit = try integer("limit", 1...100_000_000) ?? .max
    guard let field = self["sort"].map(Mark.fieldName) else { return try binder.marks(matching: filter, most: limit) }
    func rank(_ placed: PlacedMark) -> (Double, String) {
      field == "time"
        ? (Double(placed.mark.time.seconds), "")
        : (placed.mark.rank(by: field), placed.mark[field: field] ?? "\u{10FFFF}")
    }
    return Array(try binder.marks(matching: filter).sorted { rank($0) < rank($1) }.prefix(limit))
  }
}
