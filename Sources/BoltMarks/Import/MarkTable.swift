import BoltCore
import BoltModel
import BoltTables

/// One mark as a table gives it.
struct MarkRow {
  var change: MarkChange
  let ground: LonLat
  /// The file and line, for messages.
  let origin: String
  var time: Timestamp?
  /// Only in Bolt's own export.
  var exportedID: String?
}

/// Reads someone's table as marks of one kind, and gives an account of what it understood.
struct MarkTable {
  private(set) var rows: [MarkRow] = []
  /// Of the rows that were skipped for want of a place, by their numbers' keys.
  private(set) var statusesWithoutPlace: [String: String] = [:]
  private(set) var account = ImportAccount()

  private let file: String
  private let kind: MarkKind
  private let options: TableOptions
  /// In a metric binder a bare flow may be in any unit.
  private let usesGallons: Bool
  private let places: PlaceReader
  private var doubts = RowDoubts()

  /// A number that more rows share is a placeholder.
  private static let mostNamesakes = 3
  /// Enough to tell what a column holds.
  private static let sampleSize = 500

  /// `area` is the longitudes and latitudes that the binder covers.
  init(file: String, kind: MarkKind, options: TableOptions, area: Rect?, usesGallons: Bool) throws {
    self.file = file
    self.kind = kind
    self.options = options
    self.usesGallons = usesGallons
    places = try PlaceReader(file: file, options: options, area: area)
  }

  mutating func read() throws {
    var all: [Table.Row] = []
    let subjects = kind.id == MarkKind.hydrant ? ["hydrant", "hidrante", "idrant", "brandkra"] : [kind.id.squashed]
    let table = Table(path: file, options: options, telltales: OwnNumber.plainNames + ["status"], subjects: subjects)
    let notes = try table.read { all.append($0) }
    try take(Table.Row.underOneHeader(all, file: file))
    account.warnings = notes + account.warnings
  }

  /// The rows share one header.
  mutating func take(_ all: [Table.Row]) throws {
    var placed: [(row: Table.Row, ground: LonLat)] = []
    var unplaced: [Table.Row] = []
    for row in all {
      if let ground = try places.place(of: row) { placed.append((row, ground)) } else { unplaced.append(row) }
    }
    if let header = placed.first?.row.header {
      let sample = stride(from: 0, to: placed.count, by: 1 + placed.count / Self.sampleSize).map { placed[$0].row }
      let columns = try MarkColumns(
        header, rows: sample, kind: kind, options: options, placeColumns: places.usedColumns)
      var firstRows: [RowIdentity: Int] = [:]
      for (row, ground) in placed {
        guard let read = read(row, at: ground, columns: columns) else { continue }
        add(read, from: row, firstRows: &firstRows)
      }
      for change in unplaced.map({ columns.change(in: $0, kind: kind) }) {
        if let number = change.ref { statusesWithoutPlace[OwnNumber.key(of: number)] = change.status ?? "" }
      }
      dropSharedNumbers()
      describe(columns)
    }
    account.warnings = try places.finish() + doubts.warnings(file: file)
    account.skipped = places.skipped.count
  }

  private var isHydrant: Bool { kind.id == MarkKind.hydrant }

  private mutating func read(_ row: Table.Row, at ground: LonLat, columns: MarkColumns) -> MarkRow? {
    if let other = row.text(columns.exportedKind), MarkWords.kind(other) != kind.id {
      places.skip(row, "its kind is \(other), not \(kind.id)")
      return nil
    }
    var read = MarkRow(change: columns.change(in: row, kind: kind), ground: ground, origin: row.origin)
    read.change.place = MarkPlace(ground: ground)
    read.exportedID = row.text(columns.exportedID)
    if read.change.ref.map(OwnNumber.isPlaceholder) == true { read.change.ref = nil }
    if let written = row[columns.time] {
      let readings = TableTime.readings(of: written)
      read.time = readings.count == 1 ? readings[0] : nil
      if read.time == nil { doubts.note(.time, written) }
    }
    guard isHydrant else { return read }
    if let flow = row.text(columns.flow) { readFlow(flow, columns: columns, into: &read.change) }
    if columns.statuses.contains(where: { $0.role != .hint && row.endsBefore($0.position) }) {
      doubts.note(.shortRow, row.origin)
      if kind.condition(of: read.change.status) == .working { read.change.status = nil }
    }
    if max(ground.decimals.lon, ground.decimals.lat) <= 3 { doubts.note(.rounded, row.origin) }
    if options.status == nil { noteStatusElsewhere(in: row, columns: columns, status: read.change.status) }
    return read
  }

  private mutating func readFlow(_ text: String, columns: MarkColumns, into change: inout MarkChange) {
    let usual = columns.flowUnit ?? (usesGallons && columns.mayMeanGallons ? .gallonsPerMinute : nil)
    change.storeFlow(usual: usual)
    if let flow = Flow(text, usual: usual) {
      account.flowUnits[flow.unit, default: 0] += 1
      if columns.flowUnit == nil, !flow.namesItsUnit { account.isFlowUnitAssumed = true }
    } else if MarkWords.number(in: text) != 0 {
      doubts.note(
        usual == nil && Double(decimal: text.withoutSpreadsheetDress) != nil ? .flowWithoutUnit : .impossibleFlow, text)
    }
  }

  /// A remark or some other column may say what the status does not.
  private mutating func noteStatusElsewhere(in row: Table.Row, columns: MarkColumns, status: String?) {
    for column in columns.others + [columns.text].compactMap({ $0 }) {
      guard let cell = row[column], cell.startsWithLetter, StatusWords.saysOutOfService(cell) else { continue }
      if kind.condition(of: status) == .working {
        doubts.note(.statusElsewhere(column: columns.header.names[column]), cell)
      }
    }
  }

  // MARK: Rows that are one thing

  private struct RowIdentity: Hashable {
    var number: String?
    var ground: LonLat?
    var details: [String] = []
  }

  /// Two rows for one hydrant become one mark, with the worse of their statuses.
  private mutating func add(_ read: MarkRow, from row: Table.Row, firstRows: inout [RowIdentity: Int]) {
    var identity = RowIdentity(
      number: read.exportedID ?? read.change.ref.map(OwnNumber.key), ground: read.ground.rounded)
    if kind.id == MarkKind.vehicle, identity.number != nil {
      identity.ground = nil
    } else if !isHydrant {
      identity.details = [read.change.text ?? ""] + read.change.fields.map(\.value)
    }
    guard let first = firstRows[identity] else {
      firstRows[identity] = rows.count
      return rows.append(read)
    }
    places.skip(row, "it repeats \(rows[first].origin)")
    let known = kind.condition(of: rows[first].change.status)
    let repeated = kind.condition(of: read.change.status)
    if kind.isWarning ? repeated < known : repeated > known { rows[first].change.status = read.change.status }
  }

  private mutating func dropSharedNumbers() {
    let counts = rows.compactMap(\.change.ref).tally
    for index in rows.indices {
      guard let number = rows[index].change.ref, let count = counts[number], count > 1 else { continue }
      let isPlaceholder = count > Self.mostNamesakes
      doubts.note(isPlaceholder ? .placeholderNumber : .repeatedNumber, number)
      if isPlaceholder { rows[index].change.ref = nil }
    }
  }

  private mutating func describe(_ columns: MarkColumns) {
    let names = columns.header.names
    account.idColumn = columns.ref.map { names[$0] }
    account.statusColumns = columns.statuses.map { names[$0.position] }
    account.flowColumn = isHydrant ? columns.flow.map { names[$0] } : nil
    guard !columns.statuses.isEmpty else { return }
    let counts = rows.map { $0.change.status ?? "" }.tally.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
    account.statuses = counts.map {
      .init(words: $0.key, condition: kind.condition(of: $0.key.nonEmpty), count: $0.value)
    }
  }
}
