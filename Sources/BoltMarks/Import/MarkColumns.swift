import BoltCore
import BoltModel
import BoltTables

/// Which columns of a table hold the parts of a mark. All others become its fields.
struct MarkColumns {
  let header: Table.Header
  let ref: Int?, time: Int?
  /// Only in Bolt's own export.
  let exportedID: Int?, exportedKind: Int?
  let statuses: [StatusColumn]
  let flow: Int?
  /// Of a bare number in that column, as its name or the user gives it.
  let flowUnit: Flow.Unit?
  /// The columns that become fields.
  let others: [Int]
  let text: Int?
  private let heading: Int?
  /// By column.
  private let fieldNames: [String]
  /// Fields that release 1.0 made of columns which are now understood, or are only row numbers.
  private let formerFields: [String]

  private static let textNames = ["text", "note", "notes", "description", "comment", "comments", "remarks", "name"]
  private static let timeNames = ["time", "timestamp", "datetime"]
  /// What Bolt's own export derives, which would otherwise come back as fields.
  private static let derivedNames = [
    "id", "kind", "sheet", "sheets", "page", "x", "y", "lon", "lat", "author", "time", "updated", "photo",
    "commentcount", "movedmeters", "available", "removed", "band",
  ]
  private static let flowWords = [
    "flow", "gpm", "durchfluss", "leistung", "debit", "caudal", "portata", "vazao", "capacity",
  ]
  private static let plainFlowWords = """
    hydrant available avail calculated calc measured observed estimated actual design current capacity tested test total \
    flow fire rated rate 20psi hyd max at 20
    """.words
  /// A column with one of these in its name is about the flow, and is not the flow.
  private static let besideFlow = [
    "date", "time", "dir", "class", "color", "code", "by", "psi", "press", "status", "year", "yr", "duration", "req",
    "need",
  ]

  /// `rows` are some that have this header, since a status may show only in its values.
  init(
    _ header: Table.Header, rows: some Collection<Table.Row>, kind: MarkKind, options: TableOptions, placeColumns: [Int]
  ) throws {
    self.header = header
    let isExport = ["id", "ref", "kind"].allSatisfy { header.column([$0]) != nil }
    exportedID = isExport ? header.column(["id"]) : nil
    exportedKind = isExport ? header.column(["kind"]) : nil
    let derived = isExport ? Self.derivedNames.compactMap { header.column([$0]) } : []
    let likelyRefs = OwnNumber.columnNames(for: kind.id).compactMap { header.column([$0]) }
    let filledRef = likelyRefs.first { column in isExport || rows.contains { $0[column] != nil } }
    ref = try header.column(named: options.id, or: []) ?? filledRef
    text = header.column(Self.textNames)
    heading = header.column(["heading"])
    time = header.column(Self.timeNames)
    if let named = options.status {
      statuses = try named.parts(",").compactMap { try header.column(named: $0.trimmed, or: []) }.map {
        StatusColumn(position: $0, name: header.names[$0])
      }
    } else if isExport || kind.isWarning || [MarkKind.note, MarkKind.incident, MarkKind.keyBox].contains(kind.id) {
      statuses =
        header.column(["status", "lifecyclestatus"]).map { [StatusColumn(position: $0, name: "status")] } ?? []
    } else {
      statuses = Self.statusColumns(in: header, rows: rows, kind: kind)
    }
    let isHydrant = kind.id == MarkKind.hydrant
    flow = try header.column(named: options.flow, or: []) ?? Self.flowColumn(in: header, isHydrant: isHydrant)
    flowUnit = options.flowUnit ?? flow.flatMap { Flow.Unit(in: header.names[$0]) }

    let rowNumbers = header.simplified.indices.filter { OwnNumber.rowNumberNames.contains(header.simplified[$0]) }
    let understood = [ref, flow].compactMap { $0 } + statuses.filter { $0.role != .hint }.map(\.position) + rowNumbers
    let used = understood + [text, heading].compactMap { $0 } + placeColumns + derived
    let fieldNames = header.names.map(MarkWords.field)
    let hasFlow = flow != nil
    others = fieldNames.indices.filter { !used.contains($0) && !fieldNames[$0].isEmpty }
      .filter { !hasFlow || fieldNames[$0] != Flow.field }.distinct { fieldNames[$0] }
    formerFields = understood.map { fieldNames[$0] }.filter { !$0.isEmpty && $0 != Flow.field }
    self.fieldNames = fieldNames
  }

  private static func statusColumns(in header: Table.Header, rows: some Collection<Table.Row>, kind: MarkKind)
    -> [StatusColumn]
  {
    let named = StatusColumn.find(among: header.names)
    guard !named.contains(where: { $0.role == .words }) else { return named }
    let byValues = header.names.indices.first { column in
      let cells = rows.compactMap { $0[column] }
      guard !named.contains(where: { $0.position == column && $0.role != .hint }) else { return false }
      guard cells.contains(where: StatusWords.isUnmistakable) else { return false }
      return 2 * cells.count { kind.statusWords.meaning(of: $0) != .notUnderstood } > cells.count
    }
    guard let byValues, !textNames.contains(header.simplified[byValues]) else { return named }
    return [StatusColumn(position: byValues, name: "status")] + named.filter { $0.position != byValues }
  }

  private static func flowColumn(in header: Table.Header, isHydrant: Bool) -> Int? {
    let plain = header.column(["flow", "flowgpm", "gpm", "flowrate", "ratedflow"])
    guard plain == nil, isHydrant else { return plain }
    let candidates = header.names.indices.filter { column in
      let name = header.simplified[column]
      let hasUnit = Flow.Unit(in: header.names[column]) != nil
      // The flow at 20 psi is the one that classes go by.
      let rest = name.has("20psi") ? name.replacing("20psi", with: "") : name
      return (hasUnit || flowWords.contains(where: name.has)) && !besideFlow.contains(where: rest.has)
    }
    return candidates.first { header.simplified[$0].has("20") || header.simplified[$0].has("avail") }
      ?? candidates.first
  }

  /// Whether the flow's column has an American name, with nothing in it that could be another unit.
  var mayMeanGallons: Bool {
    guard let flow else { return false }
    return Self.plainFlowWords.reduce(header.names[flow].squashed) { $0.replacing($1, with: "") }.isEmpty
  }

  /// An empty cell clears what an earlier import set.
  func change(in row: Table.Row, kind: MarkKind) -> MarkChange {
    func cell(_ column: Int) -> String { row.text(column) ?? "" }
    var change = MarkChange()
    change.kind = kind.id
    change.ref = row.text(ref)?.withoutSpreadsheetDress
    change.text = text.map(cell)
    change.heading = heading.map(cell)
    if !statuses.isEmpty { change.status = StatusColumn.status(in: statuses, of: kind) { row.text($0) } }
    change.fields = formerFields.map { ($0, "") } + others.map { (fieldNames[$0], cell($0)) }
    if let flow { change.fields.append((Flow.field, cell(flow))) }
    return change
  }
}

extension Table.Row {
  /// Without the apostrophe that keeps a spreadsheet from running it as a formula.
  func text(_ column: Int?) -> String? {
    guard let cell = self[column] else { return nil }
    guard cell.hasPrefix("'") else { return cell }
    let rest = String(cell.dropFirst())
    return CSV.looksLikeFormula(rest) ? rest : cell
  }
}
