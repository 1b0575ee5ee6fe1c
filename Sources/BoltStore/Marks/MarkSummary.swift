import BoltBase
import BoltMarks
import BoltViewModel

extension PlacedMark {
  /// Everything but its name and place, on one line. `isBrief` leaves out a hydrant's fields that the legend does not
  /// name, of which a town's table has dozens. The pages of prose in a feed's alert are always left out.
  package func summary(inFeet: Bool?, isBrief: Bool = false) -> String {
    let readings = readings
    var parts = [mark.text, mark.status?.uppercased() ?? "", statusDoubt ?? "", conflictInWords ?? ""]
    let helpers = Self.helperFields(of: readings)
    let keepsToLegend =
      (isBrief && isHydrant) || (mark.kind == MarkKind.alert && mark.author.hasPrefix(MarkEntry.feedPrefix))
    let fields = mark.fields.filter { !helpers.contains($0.name) && (!keepsToLegend || kind.fields.contains($0.name)) }
    parts += fields.map { field in
      guard let reading = readings.first(where: { $0.field.name == field.name }) else {
        let isInUTC = field.name == MarkField.until && field.value.hasSuffix("Z")
        return "\(field.name) \((isInUTC ? mark.expiry?.local : nil) ?? field.value.lines.joined(separator: ", "))"
      }
      return "\(field.name) \(reading.value(inFeet: inFeet)) (\(reading.inWords(at: .now)))"
    }
    if let heading = mark.heading { parts.append("facing \(heading.whole)°") }
    if mark.photo != nil { parts.append("photo") }
    if mark.commentCount > 0 { parts.append(mark.commentCount.counted("comment")) }
    if mark.kind == MarkKind.vehicle, mark.metersMoved > 0 { parts.append("moved \(mark.metersMoved.whole) m") }
    if mark.kind == MarkKind.vehicle, !mark.place.isNowhere { parts.append("position from \(mark.placed.age)") }
    parts += LevelHistory.all(of: self, at: .now).compactMap(\.outlook)
    return parts.filter { !$0.isEmpty }.joined(separator: "; ")
  }
}
