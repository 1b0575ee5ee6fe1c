import BoltBase
import BoltKit
import BoltLayout
import BoltPlaces
import BoltSystem

struct AuditOutput: Encodable {
  struct Group {
    let key: String
    let title: String
    let rows: [AuditRow]
  }

  let unlabeled: [AuditRow]
  let unmatched: [AuditRow]
  let outside: [AuditRow]
  let doubtful: [AuditRow]
  let corrections: [AuditRow]
  /// Only if it was asked for.
  var farFromHydrant: [AuditRow]?
  var uncovered: [UncoveredRow]?
  let unread: [String]
  let uncheckedCount: Int

  func groups(hydrantDistance: String, byRoad: Bool) -> [Group] {
    let far = "Farther than \(hydrantDistance) from any working hydrant, \(byRoad ? "by road" : "in a straight line")"
    return [
      Group(key: "unlabeled", title: "On a sheet, but not labeled", rows: unlabeled),
      Group(key: "unmatched", title: "Labeled, but not in the address file", rows: unmatched),
      Group(key: "outside", title: "Outside every sheet", rows: outside),
      Group(key: "doubtful", title: "In the address file, but confirming nothing", rows: doubtful),
      corrections.nonEmpty.map { Group(key: "corrections", title: "Placed by an address mark", rows: $0) },
      farFromHydrant.map { Group(key: "far_from_hydrant", title: far, rows: $0) },
    ].compactMap { $0 }
  }
}

struct AuditRow: Encodable {
  let number: String
  @Nullable var street: String?
  @Nullable var lon: Double?
  @Nullable var lat: Double?
  // Only on a sheet.
  var sheet: String?, page: Int?, rect: [Double]?, text: String?
  // Only far from a hydrant.
  var meters: Double?, distance: String?
  // Only if doubtful, or a correction.
  var reason: String?
  // Only for a correction.
  var mark: String?, remark: String?
  var doubt: DoubtfulPoint.Reason? { reason.flatMap(DoubtfulPoint.Reason.init) }

  init(_ doubtful: DoubtfulPoint) {
    self.init(doubtful.point)
    reason = doubtful.reason.rawValue
  }

  init(_ correction: AddressCorrection) {
    let (placed, spot) = (correction.placed, correction.placed.spots.first)
    number = correction.number
    street = correction.street
    lon = placed.ground?.lon
    lat = placed.ground?.lat
    sheet = spot?.sheet
    page = spot?.page
    rect = spot?.point.map { Rect(around: $0, side: Hit.spotSide).roundedNumbers }
    meters = correction.meters?.rounded(places: 1)
    reason = correction.state.rawValue
    mark = placed.mark.id
    remark = correction.inWords
  }

  /// A road without cover, at its middle.
  init(_ road: UncoveredRow) {
    let middle = road.gap.places.isEmpty ? nil : road.gap.places[road.gap.places.count / 2].rounded
    number = ""
    street = road.street
    lon = middle?.lon
    lat = middle?.lat
    sheet = road.sheet
    meters = road.meters
  }

  init(_ point: AddressPoint) {
    number = point.number
    street = point.street
    lon = point.place.lon
    lat = point.place.lat
  }

  init(_ hit: Hit, gap: Distance? = nil, inFeet: Bool? = nil) {
    number = hit.text
    street = hit.street
    lon = hit.place?.rounded.lon
    lat = hit.place?.rounded.lat
    sheet = hit.sheet
    page = hit.page
    rect = hit.rect.roundedNumbers
    text = hit.text
    meters = gap.flatMap { $0.meters.isFinite ? $0.meters.rounded(places: 1) : nil }
    distance = gap.map { $0.meters.isFinite ? $0.inWords(inFeet: inFeet) : "none can be reached" }
  }
}
