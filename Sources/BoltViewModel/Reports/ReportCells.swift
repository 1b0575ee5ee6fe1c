import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// What the columns of a report say of a mark, and of one of its records.
struct ReportCells {
  let map: MarkMap
  /// The one that is due.
  var form: Form?
  var origin: Hit?
  let inFeet: Bool?

  func cells(_ columns: [String], of mark: Mark, record: FormRecord?) -> [String] {
    let placed = map.placed(mark)
    return columns.map { cell($0, of: placed, record: record) ?? "" }
  }

  private func cell(_ column: String, of placed: PlacedMark, record: FormRecord?) -> String? {
    let mark = placed.mark
    // A crew that has only tapped it out of service has left no record.
    let report = mark.isReportedFaulty ? mark.claims.standing.last { $0.source == .person } : nil
    switch column {
    case "number": return mark.shortName
    case "text": return mark.text
    case "place": return place(of: placed)
    case "coordinates": return placed.ground?.inWords
    case "distance":
      let offset = origin.flatMap { map.offset(from: $0, to: mark.place) }
      return offset.map { NearbyMark(placed, offset: $0).directions(inFeet: inFeet) }
    case "status": return mark.status
    case "fault":
      return placed.isAvailable ? nil : mark.failure?.result(inFeet: inFeet) ?? mark.status?.uppercased() ?? "EXPIRED"
    case "reading":
      let readings = placed.readings.map { "\($0.field.name) \($0.value(inFeet: inFeet)) (\($0.inWords(at: map.now)))" }
      return readings.joined(separator: "; ").nonEmpty ?? "no reading"
    case "due": return form.flatMap { Schedule(of: $0, for: mark, at: map.now) }?.inWords
    case "date": return (record?.time ?? report?.time)?.localDay ?? mark[field: MarkField.flowDate]
    case "by": return record?.author ?? report?.author
    case "form": return record.map { map.legend[form: $0.form].name }
    case "result":
      let flow = placed.isHydrant ? placed.readings.first?.value(inFeet: inFeet) : nil
      return record?.result(inFeet: inFeet) ?? "no record" + (flow.map { "; listed at " + $0 } ?? "")
    default: return record?[column] ?? mark[field: column]
    }
  }

  /// "Northeast corner of CEDAR ST and 2ND AVE, A1".
  func place(of placed: PlacedMark) -> String {
    if let carrier = placed.mark.carrier {
      return "On " + carrier + (placed.mark.place.isNowhere ? ", whose place is not known" : "")
    }
    let roadside = map.roads.flatMap { roads in placed.ground.flatMap(roads.plane.point).flatMap(roads.roadside) }
    let sheet = placed.spots.first?.sheet ?? placed.unplacedFrom.map { "UNPLACED, was on " + $0 }
    return [placed.mark.place.address ?? roadside, sheet].compactMap { $0 }.joined(separator: ", ").nonEmpty
      ?? placed.ground?.inWords ?? "NOT PLACED"
  }
}

/// In the order in which it matters.
enum Trend: Int {
  case rising, steady, falling, unknown

  /// An older reading says nothing of now.
  private static let life = 2 * Timestamp.day

  init(of placed: PlacedMark, at now: Timestamp) {
    let trends = placed.readings.filter { now.seconds - $0.field.time.seconds <= Self.life }.map { $0.trend }
    self =
      [("rising", Trend.rising), ("steady", .steady), ("falling", .falling)].first { trends.contains($0.0) }?.1
      ?? .unknown
  }
}
