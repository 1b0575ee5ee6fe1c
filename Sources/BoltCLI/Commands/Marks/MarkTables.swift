import BoltBase
import BoltMarks
import BoltStore
import BoltSystem

/// Marks as tables. A county has tens of thousands, so they are spelled in batches.
extension [PlacedMark] {
  func printTable(inFeet: Bool?) throws {
    var rows: [[String]] = []
    try inBatches { batch in
      batch.map { [$0.mark.shortID, $0.title, $0.location, $0.mark.updated.local, $0.summary(inFeet: inFeet)] }
    } take: {
      rows += $0
    }
    Console.print(table: rows)
  }

  func printCSV() throws {
    let fields = PlacedMark.fieldNames(of: self)
    Console.print(raw: CSV.header(PlacedMark.columns(with: fields)))
    try inBatches { batch in
      let columns = PlacedMark.columns(with: fields)
      return batch.map { CSV.line($0, columns) }.joined(separator: "\n")
    } take: {
      Console.print(raw: $0)
    }
  }

  func writeCSV(to file: PendingFile) throws {
    let fields = PlacedMark.fieldNames(of: self)
    try file.write([UInt8](CSV.file([], PlacedMark.columns(with: fields)).utf8))
    try inBatches {
      [UInt8](CSV.lines($0, PlacedMark.columns(with: fields)).utf8)
    } take: {
      try file.write($0)
    }
  }

  func writeGeoJSON(to file: PendingFile) throws {
    let fields = PlacedMark.fieldNames(of: self)
    try file.write(GeoJSON.head)
    try inBatches { batch in
      (batch.startIndex == 0 ? [] : [","]) + GeoJSON.list(GeoJSON.points(batch, PlacedMark.columns(with: fields)))
    } take: { (bytes: [UInt8]) in
      try file.write(bytes)
    }
    try file.write(GeoJSON.tail)
  }
}
