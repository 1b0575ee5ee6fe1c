import BoltCore
import BoltModel
import BoltSystem

/// Brings marks in from a table or from a symbol on the maps, as one file of the log.
package struct MarkImport {
  package private(set) var added = 0, updated = 0, unchanged = 0, skipped = 0, warnings: [String] = []

  struct Row {
    let id: String, values: [JSON.Member]
    var time: Timestamp?
  }

  private static let idNames = [
    "ref", "id", "hydrantid", "facilityid", "assetid", "uniqueid", "globalid", "osmid", "objectid", "fid",
  ]
  private static let textNames = ["text", "note", "notes", "description", "comment", "comments", "remarks", "name"]
  private static let flowNames = ["flow", "flowgpm", "gpm", "flowrate", "ratedflow"]
  /// What Bolt's own export derives, which would otherwise come back as fields.
  private static let derivedNames = [
    "id", "kind", "sheet", "sheets", "page", "x", "y", "lon", "lat", "author", "time", "updated", "photo",
    "commentcount", "movedmeters", "available", "removed", "band",
  ]

  /// A row's id ties it to its mark from one import to the next, on any device. Without one, its place does.
  package init(_ binder: Binder, file: String, kind: String, columns: ColumnNames, author: String) throws {
    let area = try binder.withPages { try $0.coveredArea() }
    let places = PlaceReader(file: file, names: columns, area: area)
    var rows: [Row] = []
    var seen = Set<String>()
    var layout: Layout?
    let known = Set(try binder.withMarks { try $0.marks(matching: MarkFilter(kinds: [kind])) }.map(\.id))
    try Table(path: file, telltales: Self.idNames + PlaceReader.telltales + columns.given).read { row in
      guard let ground = try places.place(of: row) else { return }
      let own =
        try layout.flatMap { $0.header === row.header ? $0 : nil }
        ?? Layout(row.header, idColumn: columns.id, placeColumns: [places.lon, places.lat, places.wkt])
      layout = own
      func cell(_ column: Int?) -> String? {
        row[column].map {
          $0.hasPrefix("'") && "=+-@".contains($0.dropFirst().first ?? "x") ? String($0.dropFirst()) : $0
        }
      }
      if let other = cell(own.exportedKind), Legend.identifier(other) != kind {
        places.skip(row, "its kind is \(other), not \(kind)")
        return
      }
      var place = MarkPlace()
      place.ground = ground
      let ref = cell(own.ref)
      let exported = cell(own.exportedID).flatMap { known.contains($0) ? $0 : nil }
      let id =
        exported ?? Self.id(kind, ref.map { "ref " + $0.lowercased() } ?? cell(own.exportedID) ?? place.json.text)
      guard seen.insert(id).inserted else {
        places.skip(row, ref.map { "the id \($0) is given twice" } ?? "another row has the same place")
        return
      }
      let values: [(String, JSON?)] =
        [
          ("kind", kind.json), ("ref", ref?.json), ("place", place.json), ("text", own.text.map { cell($0).json }),
          ("status", own.status.map { cell($0).map(Mark.statusName).json }),
          ("heading", own.heading.map { cell($0).flatMap(Mark.number).json }),
        ] + own.fields.map { ($0.key, cell($0.column).json) }
      rows.append(
        Row(
          id: id, values: values.compactMap { key, value in value.map { .init(key, $0) } },
          time: row[own.time].flatMap(Timestamp.init)))
    }
    (warnings, skipped) = (try places.finish(), places.skipped.count)
    let flows = rows.compactMap { $0.values.first { $0.key == Mark.fieldPrefix + "flow" }?.value.string }
    if kind == "hydrant",
      let odd = flows.first(where: { Mark.number(in: $0).map { $0 > 0 && $0 < Mark.leastFlow } == true })
    {
      warnings.append(
        "\(file): a flow such as \(odd) gets no class. Give gallons a minute, with no point between thousands.")
    }
    guard !rows.isEmpty else { throw BoltError(file, "it has no rows to import", warnings.first ?? "") }
    try merge(rows, into: binder, author: author)
  }

  /// One symbol of the maps as marks. Where sheets overlap, and from one edition to the next, a symbol within
  /// two meters of a mark is that mark.
  package init(_ binder: Binder, symbol name: String, kind: String, author: String) throws {
    let all = try binder.symbols()
    guard let symbol = all.first(where: { $0.id == name.lowercased() }) else {
      throw BoltError(name, "the maps have no such symbol", "`bolt symbols` lists them with their ids.")
    }
    var taken = try binder.withMarks { store in
      try [false, true].flatMap { removed in
        var filter = MarkFilter(kinds: [kind])
        filter.showsRemoved = removed
        return try store.marks(matching: filter)
      }
    }.compactMap(\.place.ground)
    func box(_ place: LonLat) -> Rect { Rect(around: Point(place.lon, place.lat), width: 2e-4, height: 2e-4) }
    var grid = SpatialGrid(side: 1e-3, boxes: taken.map(box))
    var rows: [Row] = []
    var matched = Set<Int>()
    let markCount = taken.count
    let finder = try binder.drawingFinder()
    for (sheet, page, rect) in symbol.places {
      let place = MarkPlace(on: sheet, page: page, at: rect.center) { finder.edition(ofSheet: sheet.name, page: page) }
      if let ground = place.ground {
        if let same = grid.items(near: box(ground)).first(where: { taken[$0].meters(to: ground) < 2 }) {
          if same < markCount { matched.insert(same) }
          continue
        }
        grid.insert(taken.count, at: box(ground))
        taken.append(ground)
      }
      rows.append(
        Row(
          id: Self.id(
            kind,
            "\(sheet.name) \(page) \(rect.center.x.whole) \(rect.center.y.whole) \(place.ground?.lon.fixed(4) ?? "")"),
          values: [.init("kind", kind.json), .init("place", place.json)]))
    }
    unchanged = matched.count
    try merge(rows.distinct(by: \.id), into: binder, author: author)
  }

  private static func id(_ kind: String, _ key: String) -> String {
    String(SHA256.hex(of: kind + "\n" + key).prefix(16))
  }

  /// Only what the file changed since its last import is written, so a crew's own edits outlive an unchanged row.
  private mutating func merge(_ rows: [Row], into binder: Binder, author: String) throws {
    self = try binder.withMarks { store in
      var result = self
      var entries: [MarkEntry] = []
      let now = Timestamp.now
      for row in rows {
        let history = try store.history(of: row.id)
        let imports = history.contains(where: \.isImport) ? history.filter(\.isImport) : history
        let before = Dictionary(imports.flatMap(\.values).map { ($0.key, $0.value) }) { _, later in later }
        let changes = row.values.filter {
          guard $0.key == "place", let old = before["place"].map(MarkPlace.init) else {
            return before[$0.key] ?? .null != $0.value
          }
          let new = MarkPlace($0.value)
          if new.ground != nil { return new.ground != old.ground }
          return !new.isSameSpot(as: old) || new.edition.first != old.edition.first
        }
        guard !changes.isEmpty else {
          result.unchanged += 1
          continue
        }
        if history.isEmpty { result.added += 1 } else { result.updated += 1 }
        entries.append(
          MarkEntry(mark: row.id, values: changes, author: author, time: history.isEmpty ? row.time ?? now : now))
        entries[entries.count - 1].isImport = true
      }
      try store.append(entries)
      return result
    }
  }

  private struct Layout {
    let header: Table.Header, ref: Int?, exportedID: Int?, text: Int?, status: Int?, heading: Int?, time: Int?
    let exportedKind: Int?, fields: [(key: String, column: Int)]

    init(_ header: Table.Header, idColumn: String?, placeColumns: [Int?]) throws {
      let isExport = ["id", "ref", "kind"].allSatisfy { header.column([$0]) != nil }
      let flow = header.column(MarkImport.flowNames)
      (self.header, ref, exportedID) = (
        header, try header.column(named: idColumn, or: MarkImport.idNames), isExport ? header.column(["id"]) : nil
      )
      (text, status, heading, time) = (
        header.column(MarkImport.textNames), header.column(["status", "lifecyclestatus"]), header.column(["heading"]),
        header.column(["time"])
      )
      exportedKind = isExport ? header.column(["kind"]) : nil
      let used =
        [ref, text, status, heading] + placeColumns
        + (isExport ? MarkImport.derivedNames.map { header.column([$0]) } : [])
      fields = header.names.enumerated().filter { !used.contains($0.offset) && !$0.element.isEmpty }
        .map { (key: Mark.fieldPrefix + ($0.offset == flow ? "flow" : Mark.fieldName($0.element)), column: $0.offset) }
        .distinct(by: \.key)
    }
  }
}
