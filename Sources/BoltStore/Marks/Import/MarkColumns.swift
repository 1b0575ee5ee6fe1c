import BoltBase
import BoltMarks
import BoltTables

/// Which columns of a table hold the parts of a mark. All others become its fields.
struct MarkColumns {
  let ref: Column?, time: Column?
  /// Only in Bolt's own export.
  let exportedID: Column?, exportedKind: Column?
  /// For water, of which any column may tell.
  let statusReader: StatusReader?
  /// For any other kind.
  let plainStatuses: [Column]
  let flows: FlowColumns?
  /// The first is no field.
  private let texts: [Column]
  private let heading: Column?
  /// The columns that become fields, with their names as such.
  private let others: [(column: Column, field: String)]
  /// Fields that release 1.0 made of columns which are now understood, or are only row numbers.
  private let formerFields: [String]

  private static let textNames = ["text", "note", "notes", "description", "comment", "comments", "remarks", "name"]
  private static let timeNames = ["time", "timestamp", "datetime"]
  /// What Bolt's own export derives, which would otherwise come back as fields.
  private static let derivedNames = [
    "id", "kind", "sheet", "sheets", "page", "x", "y", "lon", "lat", "author", "time", "updated", "photo",
    "commentcount", "movedmeters", "available", "removed", "band",
  ]

  /// `place` is any of the table's.
  init(_ table: Table, kind: MarkKind, options: TableOptions, placeColumns: [Column], place: LonLat, usesGallons: Bool)
    throws
  {
    let isExport =
      ["ref", "kind"].allSatisfy { table.column([$0]) != nil }
      && table.column(["id"])?.share(where: MarkEntry.isID) ?? 0 > 0
    exportedID = isExport ? table.column(["id"]) : nil
    exportedKind = isExport ? table.column(["kind"]) : nil
    let derived = isExport ? Self.derivedNames.compactMap { table.column([$0]) } : []
    heading = table.column(["heading"])
    time = table.column(Self.timeNames)
    flows =
      kind.id == MarkKind.hydrant ? try FlowColumns(table, options: options, at: place, usesGallons: usesGallons) : nil
    let flowColumns = flows?.sources.map(\.column) ?? []
    let ref =
      try table.column(named: options.id)
      ?? (isExport
        ? table.column(["ref"]) : AssetNumber.column(in: table, of: kind.id, besides: placeColumns + flowColumns))
    self.ref = ref
    // A flow's cell may say "broken" too, but its 0 and 1 are no flag.
    let taken = placeColumns + flowColumns.filter { $0.holds(.flag) }
    let isWater = MarkKind.waterSupplies.contains(kind.id) && !isExport
    statusReader = isWater ? try StatusReader(table, kind: kind, options: options, taken: taken) : nil
    plainStatuses =
      isWater ? [] : try Self.statusColumns(in: table, of: kind, isExport: isExport, named: options.status)
    let text = Self.textNames.lazy.compactMap { table.column([$0]) }.first { $0 != ref }
    texts = ([text].compactMap { $0 } + (statusReader?.remarkColumns ?? [])).distinct

    let rowNumbers = table.columns.filter { AssetNumber.rowNumberNames.contains($0.name.key) }
    let understood =
      [ref, flowColumns.first].compactMap { $0 } + (statusReader?.ownColumns ?? plainStatuses) + rowNumbers
    let used = Set(understood + [text, heading].compactMap { $0 } + placeColumns + derived)
    others = table.columns.filter { !used.contains($0) }.map { (column: $0, field: MarkWords.field($0.name.text)) }
      .filter { !$0.field.isEmpty && (flowColumns.isEmpty || $0.field != Flow.field) }.distinct(by: \.field)
    formerFields = understood.map { MarkWords.field($0.name.text) }.filter { !$0.isEmpty && $0 != Flow.field }
  }

  private static func statusColumns(in table: Table, of kind: MarkKind, isExport: Bool, named: String?) throws
    -> [Column]
  {
    if named != nil { return try table.columns(named: named) }
    if isExport || kind.isWarning || [MarkKind.note, MarkKind.incident, MarkKind.keyBox].contains(kind.id) {
      return table.column(["status", "lifecyclestatus"]).map { [$0] } ?? []
    }
    let byName = table.statusNames.filter { $0.role != .hint && $0.role != .endDate }
    let byValues = table.columns.first { $0.holds(.status) && !textNames.contains($0.name.key) }
    return byName.map(\.column).nonEmpty ?? byValues.map { [$0] } ?? []
  }

  /// But for its place and its flow, and for the status of water. An empty cell clears what an earlier import set.
  func change(in row: Table.Row, kind: MarkKind) -> MarkChange {
    var change = MarkChange()
    change.kind = kind.id
    change.ref = row.text(ref)?.withoutSpreadsheetDress
    if !texts.isEmpty { change.text = texts.compactMap(row.text).distinct.joined(separator: "; ") }
    change.heading = heading.map { row.text($0) ?? "" }
    if !plainStatuses.isEmpty {
      let columns = plainStatuses.enumerated().map { StatusColumn(position: $0, name: $1.name.text) }
      change.status = StatusColumn.status(in: columns, of: kind) { row.text(plainStatuses[$0]) }
    }
    change.fields = formerFields.map { ($0, "") } + others.map { ($0.field, row.text($0.column) ?? "") }
    return change
  }
}

extension Table.Row {
  /// Without the apostrophe that keeps a spreadsheet from running it as a formula.
  func text(_ column: Column?) -> String? {
    guard let cell = self[column] else { return nil }
    guard cell.hasPrefix("'") else { return cell }
    let rest = String(cell.dropFirst())
    return CSV.looksLikeFormula(rest) ? rest : cell
  }
}
