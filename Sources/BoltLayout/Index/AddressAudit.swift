import BoltBase
import BoltPlaces
import BoltSearch

/// Compares the address points with the numbers that the maps print.
package struct AddressAudit {
  /// Addresses on a sheet that no sheet labels, each at its spot on the sheet that owns it.
  package private(set) var unlabeled: [Hit] = []
  /// Labels with no address point.
  package private(set) var unmatched: [Hit] = []
  package private(set) var outside: [AddressPoint] = []
  package private(set) var doubtful: [DoubtfulPoint]
  /// Every address that lies on a sheet, once.
  package private(set) var mapped: [Hit] = []
  /// Addresses whose sheets cannot be searched, so that nothing is known of their labels.
  package private(set) var uncheckedCount = 0

  private static let reach = AddressPoint.longestDrive
  /// Meters. Only a label this near can belong to a point on another street than the map suggests.
  private static let closeReach = 15.0
  /// More than `reach` in degrees of latitude: a quick first test.
  private static let reachInDegrees = 0.002
  /// Meters. Points of one number and street this close are the units of one building.
  private static let widestAddress = 500.0

  private let gazetteer: Gazetteer
  /// Some sheet could not be read or placed, so an address on no known sheet may be on that one.
  private let hasUnplacedSheets: Bool

  /// `numberKeys` are those of all labels and points.
  package init(_ gazetteer: Gazetteer, numberKeys: [String], sheetCount: Int, setAside: [DoubtfulPoint]) {
    self.gazetteer = gazetteer
    doubtful = setAside
    let placed = gazetteer.sheets.allPages().filter { $0.georeference != nil || $0.kind != .cell }
    hasUnplacedSheets = Set(placed.map(\.sheet)).count < sheetCount
    for key in numberKeys.naturallySorted {
      let points = gazetteer.points(KeyMatch(key))
      let labels = gazetteer.labels(KeyMatch(key))
      let labeled = match(labels, to: points)
      let far = farFromTheirLabels(points.filter { $0.point.doubt == nil }, labels: labels, labeled: labeled)
      doubtful += far.map { DoubtfulPoint($0, .farFromLabel) }
      locate(points.filter { !far.contains($0.point) }, labeled: labeled)
    }
    unlabeled.sort(by: Self.precedes)
    unmatched.sort(by: Self.precedes)
  }

  private static func precedes(_ a: Hit, _ b: Hit) -> Bool {
    if a.sheet != b.sheet { return a.sheet.precedesNaturally(b.sheet) }
    if a.street != b.street { return (a.street ?? "").precedesNaturally(b.street ?? "") }
    return a.text.precedesNaturally(b.text)
  }

  /// Each label goes to the nearest point with its number, and to that one only. Returns the points that got one.
  private mutating func match(_ labels: [OnPage<NumberLabel>], to points: [KeyedPoint]) -> [KeyedPoint] {
    var labeled: [KeyedPoint] = []
    for label in labels {
      var hit = label.page.hit(label.item.text, at: label.item.rect, house: label.item.house, .possible)
      hit.street = label.item.street
      guard let place = hit.place else { continue }
      if let point = Self.point(forLabelAt: place, street: hit.street, among: points) {
        labeled.append(point)
      } else if !label.item.isWithinRange, !isCoveredRange(label.item.key, at: place) {
        unmatched.append(hit)
      }
    }
    return labeled
  }

  private func farFromTheirLabels(_ points: [KeyedPoint], labels: [OnPage<NumberLabel>], labeled: [KeyedPoint])
    -> [AddressPoint]
  {
    let sureStreets = Set(labels.compactMap { $0.item.street.map { StreetName($0).key } })
    let suspects = sureStreets.subtracting(labeled.map(\.streetKey)).sorted()
    return suspects.flatMap { street -> [AddressPoint] in
      let listed = points.filter { $0.streetKey == street }
      let gap = AddressPoint.gapToSureLabel(from: listed, among: labels, points: points) {
        $0.candidates.first?.street == street
      }
      return gap == nil ? [] : listed.map(\.point)
    }
  }

  private static func point(forLabelAt place: LonLat, street: String?, among points: [KeyedPoint]) -> KeyedPoint? {
    let core = street.map { StreetName($0).core }
    let fitting = points.filter { keyed in
      guard abs(keyed.point.place.lat - place.lat) < reachInDegrees else { return false }
      let meters = keyed.point.place.meters(to: place)
      if meters < closeReach { return true }
      return meters < reach && (core == nil || core == StreetName(keyed.point.street).core)
    }
    // Two addresses may share a point, as those of a corner house do.
    return fitting.least { $0.point.place.meters(to: place) + ($0.point.street == street ? 0 : 1) }
  }

  /// Whether a label such as 30-34 stands for a point within its range.
  private func isCoveredRange(_ key: String, at place: LonLat) -> Bool {
    guard let range = HouseNumber(key)?.range else { return false }
    return range.contains { number in
      gazetteer.points(KeyMatch(String(number))).contains { $0.point.place.meters(to: place) < Self.reach }
    }
  }

  private mutating func locate(_ points: [KeyedPoint], labeled: [KeyedPoint]) {
    func isNear(_ keyed: KeyedPoint, anyOf others: [KeyedPoint]?) -> Bool {
      others?.contains { $0.point.place.meters(to: keyed.point.place) < Self.widestAddress } == true
    }
    let labeledByStreet = Dictionary(grouping: labeled, by: \.streetKey)
    var seenByStreet: [String: [KeyedPoint]] = [:]
    for keyed in points where !isNear(keyed, anyOf: seenByStreet[keyed.streetKey]) {
      seenByStreet[keyed.streetKey, default: []].append(keyed)
      locate(keyed.point, isLabeled: isNear(keyed, anyOf: labeledByStreet[keyed.streetKey]))
    }
  }

  private mutating func locate(_ point: AddressPoint, isLabeled: Bool) {
    guard let spot = gazetteer.sheets.ownSpot(of: point.place) else {
      if hasUnplacedSheets { uncheckedCount += 1 } else { outside.append(point) }
      return
    }
    var hit = spot.page.hit(point.number, at: Rect(around: spot.item, side: Hit.spotSide), .confirmed)
    hit.street = point.street
    hit.place = point.place
    mapped.append(hit)
    guard !isLabeled, point.doubt != .estimated else { return }
    if spot.page.lettering.isSearchable, !spot.page.isDamaged { unlabeled.append(hit) } else { uncheckedCount += 1 }
  }
}
