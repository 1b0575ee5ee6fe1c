import BoltCore
import BoltModel
import BoltTables

/// Reads someone's table as marks of one kind.
struct MarkTable {
  private(set) var marks: [ImportedMark] = []
  private(set) var warnings: [String] = []
  var skippedCount: Int { places.skipped.count }

  private let file: String
  private let kind: String
  private let names: ColumnNames
  /// Of the binder's marks of this kind, which Bolt's own export names them by.
  private let knownIDs: Set<String>
  private let places: PlaceReader
  private var columns: MarkColumns?
  private var seenIDs = Set<String>()

  /// `area` is the longitudes and latitudes that the binder covers.
  init(file: String, kind: String, names: ColumnNames, area: Rect?, knownIDs: Set<String>) {
    self.file = file
    self.kind = kind
    self.names = names
    self.knownIDs = knownIDs
    places = PlaceReader(file: file, names: names, area: area)
  }

  mutating func read() throws {
    try Table(path: file, telltales: MarkColumns.idNames + PlaceReader.telltales + names.given).read { try take($0) }
    warnings = try places.finish()
    if kind == MarkKind.hydrant, let odd = ambiguousFlow {
      warnings.append(
        "\(file): a flow such as \(odd) gets no class. Give gallons a minute, with no point between thousands.")
    }
  }

  private var ambiguousFlow: String? {
    let flows = marks.lazy.flatMap(\.change.fields).filter { $0.name == MarkColumns.flowField }.map(\.value)
    return flows.first { flow in MarkWords.number(in: flow).map { $0 > 0 && $0 < Mark.leastFlow } == true }
  }

  private mutating func take(_ row: Table.Row) throws {
    guard let ground = try places.place(of: row) else { return }
    let known = columns?.header === row.header ? columns : nil
    let columns = try known ?? MarkColumns(row.header, idColumn: names.id, placeColumns: places.usedColumns)
    self.columns = columns
    if let other = row.text(columns.exportedKind), MarkWords.kind(other) != kind {
      return places.skip(row, "its kind is \(other), not \(kind)")
    }
    var change = columns.change(in: row)
    change.kind = kind
    change.place = MarkPlace(ground: ground)
    let id = id(ref: change.ref, exportedID: row.text(columns.exportedID), at: ground)
    guard seenIDs.insert(id).inserted else {
      return places.skip(row, change.ref.map { "the id \($0) is given twice" } ?? "another row has the same place")
    }
    marks.append(
      ImportedMark(id: id, change: change, origin: row.origin, time: row[columns.time].flatMap { Timestamp($0) }))
  }

  /// A row's own id ties it to its mark. Without one, its place does.
  private func id(ref: String?, exportedID: String?, at ground: LonLat) -> String {
    if let exportedID, knownIDs.contains(exportedID) { return exportedID }
    if let ref { return ImportedMark.id(kind: kind, key: "ref " + ref.lowercased()) }
    return ImportedMark.id(kind: kind, key: exportedID ?? MarkPlace(ground: ground).json.text)
  }
}

/// Which columns of a table hold the parts of a mark. All others become its fields.
private struct MarkColumns {
  let header: Table.Header
  let time: Int?
  /// Only in Bolt's own export.
  let exportedID: Int?, exportedKind: Int?
  private let ref: Int?, text: Int?, status: Int?, heading: Int?
  private let fields: [(name: String, column: Int)]

  static let flowField = "flow"
  static let idNames = [
    "ref", "id", "hydrantid", "facilityid", "assetid", "uniqueid", "globalid", "osmid", "objectid", "fid",
  ]
  private static let textNames = ["text", "note", "notes", "description", "comment", "comments", "remarks", "name"]
  private static let flowNames = ["flow", "flowgpm", "gpm", "flowrate", "ratedflow"]
  /// What Bolt's own export derives, which would otherwise come back as fields.
  private static let derivedNames = [
    "id", "kind", "sheet", "sheets", "page", "x", "y", "lon", "lat", "author", "time", "updated", "photo",
    "commentcount", "movedmeters", "available", "removed", "band",
  ]

  init(_ header: Table.Header, idColumn: String?, placeColumns: [Int]) throws {
    self.header = header
    let isExport = ["id", "ref", "kind"].allSatisfy { header.column([$0]) != nil }
    exportedID = isExport ? header.column(["id"]) : nil
    exportedKind = isExport ? header.column(["kind"]) : nil
    ref = try header.column(named: idColumn, or: Self.idNames)
    text = header.column(Self.textNames)
    status = header.column(["status", "lifecyclestatus"])
    heading = header.column(["heading"])
    time = header.column(["time"])
    let derived = isExport ? Self.derivedNames.compactMap { header.column([$0]) } : []
    let used = [ref, text, status, heading].compactMap { $0 } + placeColumns + derived
    let flow = header.column(Self.flowNames)
    let others = header.names.indices.filter { !used.contains($0) && !header.names[$0].isEmpty }
    fields = others.map { (name: $0 == flow ? Self.flowField : MarkWords.field(header.names[$0]), column: $0) }
      .distinct(by: \.name)
  }

  /// An empty cell clears what an earlier import set.
  func change(in row: Table.Row) -> MarkChange {
    func cell(_ column: Int) -> String { row.text(column) ?? "" }
    var change = MarkChange()
    change.ref = row.text(ref)
    change.text = text.map(cell)
    change.status = status.map(cell)
    change.heading = heading.map(cell)
    change.fields = fields.map { ($0.name, cell($0.column)) }
    return change
  }
}

extension Table.Row {
  /// Without the apostrophe that keeps a spreadsheet from running it as a formula.
  fileprivate func text(_ column: Int?) -> String? {
    guard let cell = self[column] else { return nil }
    let rest = String(cell.dropFirst())
    return cell.hasPrefix("'") && CSV.looksLikeFormula(rest) ? rest : cell
  }
}
