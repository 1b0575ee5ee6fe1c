import BoltBase
import BoltMarks
import BoltTables

/// One mark as a table gives it.
final class MarkRow {
  var change: MarkChange
  var ground: LonLat
  /// The file and line, for messages.
  let origin: String
  var time: Timestamp?
  /// Only in Bolt's own export.
  var exportedID: String?
  /// The row ends before a cell that could have said that it does not work.
  var isCutShort = false
  /// Whether the row shows that the reason for a status which an earlier import set is gone.
  var overrules: (String) -> Bool = { _ in true }

  init(change: MarkChange, ground: LonLat, origin: String) {
    self.change = change
    self.ground = ground
    self.origin = origin
  }
}

/// Reads someone's table as marks of one kind, and gives an account of what it understood.
struct MarkTable {
  private(set) var rows: [MarkRow] = []
  /// Of the rows that were skipped for want of a place, by their numbers' keys.
  private(set) var statusesWithoutPlace: [String: String] = [:]
  private(set) var account = ImportSummary()

  private let kind: MarkKind
  private let places: PlaceReader
  private var doubts = RowDoubts()

  /// A number that more rows share is a placeholder.
  private static let mostNamesakes = 3
  static let cutShort = "\(StatusReader.notUnderstood), as its row is cut short"
  /// A water source that came from a list of hydrants has this field, by which the next import finds it again.
  static let suctionField = "water_supply"

  static func subject(of kind: MarkKind) -> TableSubject {
    let isHydrant = kind.id == MarkKind.hydrant
    let tags = isHydrant ? Extract.waterSupplies : []
    return TableSubject(
      layerWords: isHydrant ? Extract.hydrantWords : [kind.id.squashed],
      geometry: isHydrant ? .points : .any, telltales: AssetNumber.plainNames + ["status"],
      osmFilter: tags.map { "other_tags LIKE '%emergency\"=>\"\($0)\"%'" }.joined(separator: " OR ").nonEmpty)
  }

  /// `area` is the longitudes and latitudes that the binder covers. In a metric binder a bare flow is no gallons.
  init(_ table: Table, kind: MarkKind, options: TableOptions, area: Rect?, usesGallons: Bool) throws {
    self.kind = kind
    places = try PlaceReader(table, options: options, area: area)
    let grounds = table.rows.map(places.place)
    try places.requireSoundPlaces()
    guard let place = grounds.lazy.compactMap({ $0 }).first else { return }
    let columns = try MarkColumns(
      table, kind: kind, options: options, placeColumns: places.usedColumns, place: place, usesGallons: usesGallons)
    var firstRows = [RowIdentity: Int](minimumCapacity: table.rowCount)
    rows.reserveCapacity(table.rowCount)
    for (row, ground) in zip(table.rows, grounds) {
      if let ground {
        if let read = read(row, at: ground, columns: columns) { add(read, from: row, firstRows: &firstRows) }
      } else if case let change = columns.change(in: row, kind: kind), let number = change.ref {
        statusesWithoutPlace[AssetNumber.key(of: number)] =
          columns.statusReader?.verdict(on: row).status ?? change.status ?? ""
      }
    }
    dropSharedNumbers()
    describe(columns)
    account.warnings = places.warnings + doubts.warnings(file: table.file)
    account.skipped = places.skipped.count
  }

  private var isHydrant: Bool { kind.id == MarkKind.hydrant }

  private mutating func read(_ row: Table.Row, at ground: LonLat, columns: MarkColumns) -> MarkRow? {
    if let other = row.text(columns.exportedKind), MarkWords.kind(other) != kind.id {
      places.skip(row, "its kind is \(other), not \(kind.id)")
      return nil
    }
    let read = MarkRow(change: columns.change(in: row, kind: kind), ground: ground, origin: row.origin)
    read.change.place = MarkPlace(ground: ground)
    read.exportedID = row.text(columns.exportedID)
    if read.change.ref.map(AssetNumber.isPlaceholder) == true { read.change.ref = nil }
    if let written = row[columns.time] {
      let readings = TableTime.readings(of: written)
      read.time = readings.count == 1 ? readings[0] : nil
      if read.time == nil { doubts.note(.time, written) }
    }
    if let reader = columns.statusReader { readStatus(of: row, by: reader, into: read) }
    if let flows = columns.flows, !flows.sources.isEmpty { readFlow(of: row, in: flows, into: &read.change) }
    if isHydrant, case (let lon, let lat) = ground.decimals, max(lon, lat) <= 3 { doubts.note(.rounded, row.origin) }
    return read
  }

  private mutating func readStatus(of row: Table.Row, by reader: StatusReader, into read: MarkRow) {
    let verdict = reader.verdict(on: row)
    let condition = kind.statusWords.meaning(of: verdict.status)
    read.change.status = verdict.status
    read.overrules = { reader.overrules($0, in: row) }
    read.isCutShort = verdict.isCutShort && condition == .working
    if read.isCutShort {
      doubts.note(.shortRow, row.origin)
      read.change.status = Self.cutShort
    }
    if reader.hasEndDate { read.change.fields.append((MarkField.until, verdict.end?.text ?? "")) }
    if let suction = verdict.suction, isHydrant {
      read.change.kind = MarkKind.waterSource
      read.change.fields.append((Self.suctionField, suction))
      account.suctionPointCount += 1
    }
    // A water source counts as usable unless its status says that it is not.
    let isInDoubt =
      read.isCutShort || (condition == .notUnderstood && (isHydrant || verdict.status.has(StatusReader.notUnderstood)))
    if read.change.kind == MarkKind.waterSource, isInDoubt {
      read.change.status = "\(StatusColumn.outOfService), \(read.change.status ?? "")"
    }
  }

  private mutating func readFlow(of row: Table.Row, in columns: FlowColumns, into change: inout MarkChange) {
    let found = columns.flow(in: row)
    change.fields.append((Flow.field, found?.text ?? ""))
    if let (column, days) = columns.dates {
      let day = found.flatMap { _ in row[column].flatMap(days.day) }
      // A column of that very name keeps what could not be read.
      if day != nil || MarkWords.field(column.name.text) != MarkField.flowDate {
        change.fields.append((MarkField.flowDate, day ?? ""))
      }
    }
    guard let (text, usual, source) = found else { return }
    change.storeFlow(usual: usual)
    if let flow = Flow(text, usual: usual) {
      account.flowUnits[flow.unit, default: 0] += 1
      if source.isUnitAssumed, !flow.namesItsUnit { account.isFlowUnitAssumed = true }
    } else if MarkWords.number(in: text) != 0 {
      doubts.note(usual == nil && Content.number.fits(text) ? .flowWithoutUnit : .impossibleFlow, text)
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
      number: read.exportedID ?? read.change.ref.map(AssetNumber.key), ground: read.ground.rounded)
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
    if kind.isWarning ? repeated < known : repeated > known, !read.isCutShort {
      rows[first].change.status = read.change.status
      rows[first].isCutShort = false
    }
    if read.change.kind != kind.id {
      rows[first].change.kind = read.change.kind
      rows[first].change.fields += read.change.fields.filter { $0.name == Self.suctionField }
    }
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
    account.placeColumns = places.inWords
    account.idColumn = columns.ref?.name.text
    account.statusColumns = (columns.statusReader?.decidingColumns ?? columns.plainStatuses).map(\.name.text)
    account.flowColumns = columns.flows?.sources.map(\.column.name.text) ?? []
    let condition = { [kind] (row: MarkRow) in kind.condition(of: row.change.status?.nonEmpty) }
    // One of each sort first, since those show most of how the table was read.
    let varied =
      rows.distinct { [$0.change.status, $0.change.kind] }.distinct { "\(condition($0)) \($0.change.kind ?? "")" }
      + rows.prefix(ImportSummary.exampleCount)
    account.examples = varied.distinct(by: \.origin).prefix(ImportSummary.exampleCount).map { row in
      ImportSummary.Example(origin: row.origin, ground: row.ground, change: row.change, condition: condition(row))
    }
    guard !account.statusColumns.isEmpty else { return }
    let counts = rows.map { $0.change.status ?? "" }.tally.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
    account.statuses = counts.map {
      .init(words: $0.key, condition: kind.condition(of: $0.key.nonEmpty), count: $0.value)
    }
  }
}
