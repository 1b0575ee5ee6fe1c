import BoltCore

extension PlacedMark {
  /// Everything but its name and place, on one line.
  package var summary: String {
    let readings = readings
    var parts = [mark.text, mark.status?.uppercased() ?? ""]
    parts += mark.fields.map { field in
      let reading = readings.first { $0.field.name == field.name }
      return "\(field.name) \(field.value)" + (reading.map { " (\($0.inWords))" } ?? "")
    }
    if let heading = mark.heading { parts.append("facing \(heading.whole)°") }
    if mark.photo != nil { parts.append("photo") }
    if mark.commentCount > 0 { parts.append(mark.commentCount.counted("comment")) }
    if mark.kind == MarkKind.vehicle, mark.metersMoved > 0 { parts.append("moved \(mark.metersMoved.whole) m") }
    return parts.filter { !$0.isEmpty }.joined(separator: "; ")
  }
}

extension PlacedMark.Reading {
  fileprivate var inWords: String { [band.name, trend, measured?.age].compactMap { $0 }.joined(separator: ", ") }
}
