import BoltBase
import BoltMarks

/// The rows of a file, and a profile of each column. Only filled cells are kept, so that OpenStreetMap's thousand sparse
/// tags cost no more than their text.
package final class Table {
  package struct Row {
    fileprivate let table: Table
    package let index: Int

    private var record: Record { table.records[index] }

    /// The file with the line or feature, for messages.
    package var origin: String { table.file + (record.isFeature ? ", feature " : ":") + String(record.number) }
    /// Why its cells cannot be trusted.
    var fault: String? { table.faults[index] }
    /// Nil for a row of a CSV, and for a feature without geometry.
    var shape: FeatureShape? {
      let first = index == 0 ? 0 : Int(table.records[index - 1].partsEnd)
      guard first < record.partsEnd else { return nil }
      let parts = (first..<Int(record.partsEnd)).map { part in
        Array(table.vertices[(part == 0 ? 0 : table.partEnds[part - 1])..<table.partEnds[part]])
      }
      return FeatureShape(parts: parts, isArea: record.isArea)
    }

    /// It was cut short, so that this column's cell may be lost rather than empty.
    func endsBefore(_ column: Column) -> Bool { column.position >= record.width && self[column] == nil }

    /// Nil for a missing column or an empty cell.
    package subscript(column: Column?) -> String? {
      column.flatMap { table.text(in: index, at: UInt32($0.position)) }
    }

    /// The cells of some columns, by position, in a form that is equal only for equal cells.
    func bytes(where isWanted: [Bool]) -> [UInt8] { table.bytes(in: index, where: isWanted) }
  }

  private struct Cell { let column: UInt32, end: UInt32 }

  private struct Record {
    let cellsEnd: Int
    let partsEnd: Int32
    /// Of its line or feature.
    let number: Int32
    /// How many columns it reaches.
    let width: Int32
    let isFeature: Bool, isArea: Bool
  }

  package let file: String
  private let belied: ([Column]) -> [Column]
  /// What the user should know of the file as a whole.
  var notes: [String] = []
  /// The file says itself that it is only a part.
  package internal(set) var isPartial = false
  /// The geometry has been converted already, whatever system the file is in.
  var areShapesInDegrees = false
  /// The file's last line has no end, so it may have been cut.
  var endsAbruptly = false

  /// Some cell held all of a feature's tags, so that a column which is missing was empty, and not left out of the export.
  private(set) var hasTags = false

  private var names: [String] = []
  private var positions: [String: Int] = [:]
  private var text: [UInt8] = []
  private var cells: [Cell] = []
  private var records: [Record] = []
  private var vertices: [Point] = []
  private var partEnds: [Int] = []
  private var faults: [Int: String] = [:]
  private var areTagsCutShort = false

  /// In bytes: where a cell ends must fit in 32 bits.
  static let mostText = 2048 * Int.megabyte

  /// `belied` tells which columns' names are not to be believed.
  init(file: String, belied: @escaping ([Column]) -> [Column]) {
    self.file = file
    self.belied = belied
  }

  package struct Rows: RandomAccessCollection {
    fileprivate let table: Table

    package var startIndex: Int { 0 }
    package var endIndex: Int { table.rowCount }
    package subscript(index: Int) -> Row { table.row(index) }
  }

  package var rows: Rows { Rows(table: self) }
  package var rowCount: Int { records.count }
  /// Those that are not cut short.
  private lazy var wholeRowCount = records.count { $0.width == .max }
  var isOfOpenStreetMap: Bool { hasTags || ["@id", "osm_id", "osm_way_id"].contains { positions[$0] != nil } }
  var hasShapes: Bool { !partEnds.isEmpty }
  var isOfFeatures: Bool { records.first?.isFeature ?? false }
  package func row(_ index: Int) -> Row { Row(table: self, index: index) }

  /// Whether a row may have lost a cell of these columns. Some programs leave out empty cells at a line's end, so a short
  /// line was cut only if it ends the file abruptly, or lacks what nearly all others have.
  func isCutShort(_ row: Row, before columns: some Sequence<Column>) -> Bool {
    guard records[row.index].width != .max else { return false }
    let isSurelyCut = isOfFeatures || (endsAbruptly && row.index == rowCount - 1)
    return columns.contains {
      row.endsBefore($0) && (isSurelyCut || (!$0.isEmpty && $0.filledCount * 10 >= wholeRowCount * 9))
    }
  }

  /// At most so many, evenly spread.
  func sample(_ count: Int) -> [Row] { stride(from: 0, to: rowCount, by: 1 + rowCount / count).map(row) }

  private func cells(in row: Int) -> Range<Int> { (row == 0 ? 0 : records[row - 1].cellsEnd)..<records[row].cellsEnd }

  private func span(ofCell cell: Int) -> Range<Int> {
    (cell == 0 ? 0 : Int(cells[cell - 1].end))..<Int(cells[cell].end)
  }

  private func text(in row: Int, at position: UInt32) -> String? {
    let own = cells(in: row)
    guard let cell = cells.withUnsafeBufferPointer({ all in own.first { all[$0].column == position } }) else {
      return nil
    }
    let span = span(ofCell: cell)
    return text.withUnsafeBufferPointer { String(utf8: $0[span]) }
  }

  private func bytes(in row: Int, where isWanted: [Bool]) -> [UInt8] {
    var key: [UInt8] = []
    key.reserveCapacity(64)
    for cell in cells(in: row) {
      guard case let position = Int(cells[cell].column), position < isWanted.count, isWanted[position] else { continue }
      // No cell holds a zero.
      key += text[span(ofCell: cell)]
      key.append(0)
      withUnsafeBytes(of: cells[cell].column) { key += $0 }
    }
    return key
  }

  // MARK: Filling it

  /// A CSV may have two columns of one name.
  func addColumn(_ name: String) -> Int {
    if positions[name] == nil { positions[name] = names.count }
    names.append(name)
    return names.count - 1
  }

  /// A feature may leave out its empty columns, so each is added when it is first seen.
  func position(of name: String) -> Int { positions[name] ?? addColumn(name) }

  /// To the row that `endRow` will end.
  func add(_ cell: String, at position: Int) {
    guard !cell.isEmpty, !cell.isNull else { return }
    guard let packed = PackedCells(cell) else {
      var cell = cell
      cell.withUTF8 { text += $0 }
      return cells.append(Cell(column: UInt32(position), end: UInt32(clamping: text.count)))
    }
    if packed.areTags { hasTags = true }
    for (name, value) in packed.cells { add(value.asCell, at: self.position(of: name)) }
    if packed.isCutShort { areTagsCutShort = true }
  }

  /// A whole row, for one of OpenStreetMap's features.
  func add(tags: some Sequence<(name: String, value: String)>, shape: FeatureShape) {
    hasTags = true
    areShapesInDegrees = true
    for (name, value) in tags { add(value.asCell, at: position(of: name)) }
    endRow(number: rowCount + 1, shape: shape)
  }

  /// `width` is how many cells a line had, if that is fewer than its header.
  func endRow(number: Int, width: Int? = nil, shape: FeatureShape? = nil, fault: String? = nil) {
    for part in shape?.parts ?? [] {
      vertices += part
      partEnds.append(vertices.count)
    }
    faults[records.count] = fault
    records.append(
      Record(
        cellsEnd: cells.count, partsEnd: Int32(partEnds.count), number: Int32(clamping: number),
        width: Int32(clamping: areTagsCutShort ? 0 : width ?? .max), isFeature: shape != nil,
        isArea: shape?.isArea ?? false))
    areTagsCutShort = false
  }

  // MARK: Its columns

  /// Only for a table that has all its rows.
  package private(set) lazy var columns: [Column] = {
    var filledCounts = names.map { _ in 0 }
    for cell in cells { filledCounts[Int(cell.column)] += 1 }
    var tallies = filledCounts.map(ValueTally.init(filledCount:))
    text.withUnsafeBufferPointer { text in
      for cell in cells.indices { tallies[Int(cells[cell].column)].add(text[span(ofCell: cell)]) }
    }
    let columns = names.indices.map { Column(position: $0, name: names[$0], tally: tallies[$0], rowCount: rowCount) }
    // A tag comes with its value, and cannot have slipped.
    for column in isOfOpenStreetMap ? [] : belied(columns) { column.name.disregard() }
    return columns
  }()

  /// By each column's name alone, the surest first.
  package lazy var statusNames: [(column: Column, role: StatusColumn.Role)] = {
    StatusColumn.find(among: columns.map { $0.name.words.isEmpty ? "" : $0.name.text }).map {
      (column: columns[$0.position], role: $0.role)
    }
    .filter { !$0.column.holds(.streetType) }
  }()

  func statusRole(of column: Column) -> StatusColumn.Role? { statusNames.first { $0.column == column }?.role }

  /// The first of `candidates` that is a column, whatever its case, spacing and punctuation.
  package func column(_ candidates: [String]) -> Column? {
    candidates.lazy.compactMap { key in self.columns.first { $0.name.key == key } }.first
  }

  /// The column that the user named.
  package func column(named chosen: String?) throws -> Column? {
    guard let chosen else { return nil }
    guard
      let found = columns.first(where: { $0.name.text == chosen })
        ?? columns.first(where: { ColumnName.key(of: $0.name.text) == ColumnName.key(of: chosen) })
    else {
      throw BoltError(file, "it has no column \"\(chosen)\"", chosen.suggestion(among: names))
    }
    return found
  }

  /// The columns that the user named, with commas between.
  package func columns(named chosen: String?) throws -> [Column] {
    try (chosen ?? "").parts(",").compactMap { try column(named: $0.trimmed) }
  }

  /// For messages.
  var columnNames: String { names.listed(most: 12) }
}

extension String {
  /// As a cell: trimmed, and with a space for each control code, at which other programs would cut it short.
  var asCell: String {
    if utf8.allSatisfy({ $0 > " " && !$0.isWide }) { return self }
    func isStray(_ byte: UInt8) -> Bool { byte < " " && byte != "\n" && byte != "\t" }
    return (utf8.contains(where: isStray) ? String(utf8: utf8.map { isStray($0) ? " " : $0 }) : self).trimmed
  }

  fileprivate var isNull: Bool {
    let mayBe = (utf8.count == 4 && utf8.first.map { $0 == "n" || $0 == "N" } == true) || utf8.first == "<"
    return mayBe && ["<null>", "null"].contains(lowercased())
  }
}
