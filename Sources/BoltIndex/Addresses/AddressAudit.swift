import BoltCore
import BoltModel

/// Compares the address points with the numbers that the maps print.
package struct AddressAudit {
  /// Addresses on a sheet that no sheet labels, each at its spot on the sheet that owns it.
  package private(set) var unlabeled: [Hit] = []
  /// Labels with no address point.
  package private(set) var unmatched: [Hit] = []
  package private(set) var outside: [AddressPoint] = []
  /// Every address that lies on a sheet, once.
  package private(set) var mapped: [Hit] = []
  /// Addresses whose sheets cannot be searched, so that nothing is known of their labels.
  package private(set) var uncheckedCount = 0

  /// Meters. A point may mark the driveway and the label the house; but only a label this near can belong to a
  /// point on another street than the map suggests.
  private static let reach = 120.0, closeReach = 15.0

  /// Some sheet could not be read or placed, so an address on no known sheet may be on that one.
  private let hasUnplacedSheets: Bool

  package init(_ gazetteer: Gazetteer, sheetCount: Int) throws {
    hasUnplacedSheets =
      try Set(gazetteer.allPages().filter { $0.facts.georeference != nil || $0.kind != .cell }.map(\.sheet)).count
      < sheetCount
    try gazetteer.reading {
      for key in try gazetteer.numberKeys().naturallySorted { try compare(key, gazetteer) }
    }
    func byStreet(_ a: Hit, _ b: Hit) -> Bool {
      a.street == b.street ? a.text.precedesNaturally(b.text) : (a.street ?? "").precedesNaturally(b.street ?? "")
    }
    unlabeled.sort { $0.sheet == $1.sheet ? byStreet($0, $1) : $0.sheet.precedesNaturally($1.sheet) }
    unmatched.sort { $0.sheet == $1.sheet ? byStreet($0, $1) : $0.sheet.precedesNaturally($1.sheet) }
  }

  private mutating func compare(_ key: String, _ gazetteer: Gazetteer) throws {
    let points = try gazetteer.points(number: key)
    var labeled: [Int] = []
    // Each label goes to the nearest point with its number, and to that one only.
    for label in try gazetteer.numbers(key) {
      var hit = label.page.hit(label.record.text, at: label.record.rect, .possible)
      hit.street = label.record.street
      guard let place = hit.place else { continue }
      let core = label.record.street.map { StreetName($0).core }
      let nearest = points.indices.filter { abs(points[$0].point.place.lat - place.lat) < 0.002 }.map {
        (index: $0, meters: points[$0].point.place.meters(to: place))
      }
      .filter {
        $0.meters < Self.closeReach
          || ($0.meters < Self.reach && (core == nil || core == StreetName(points[$0.index].point.street).core))
      }.least(by: \.meters)
      if let nearest {
        labeled.append(nearest.index)
      } else if !label.record.isWithinRange, try !isCoveredRange(key, place, gazetteer) {
        unmatched.append(hit)
      }
    }
    var told: [String: [LonLat]] = [:]
    for (street, point) in points {
      // The units of one building are one address.
      guard told[street]?.contains(where: { $0.meters(to: point.place) < 500 }) != true else { continue }
      told[street, default: []].append(point.place)
      let pages = try gazetteer.pages(showing: point.place).filter { $0.page.kind != .overview }
      guard let (page, spot) = pages.first else {
        if hasUnplacedSheets { uncheckedCount += 1 } else { outside.append(point) }
        continue
      }
      var hit = page.hit(point.number, at: Rect(around: spot, width: 14, height: 14), .confirmed)
      (hit.street, hit.place) = (point.street, point.place)
      mapped.append(hit)
      guard
        !labeled.contains(where: { points[$0].street == street && points[$0].point.place.meters(to: point.place) < 500 }
        )
      else { continue }
      if page.facts.lettering.isSearchable, page.facts.damage.isEmpty {
        unlabeled.append(hit)
      } else {
        uncheckedCount += 1
      }
    }
  }

  /// Whether a label such as 30-34 stands for a point within its range.
  private func isCoveredRange(_ key: String, _ place: LonLat, _ gazetteer: Gazetteer) throws -> Bool {
    guard let range = HouseNumber(key)?.range else { return false }
    return try range.contains {
      try gazetteer.points(number: String($0)).contains { $0.point.place.meters(to: place) < Self.reach }
    }
  }
}
