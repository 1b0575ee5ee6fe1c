/// A distance on the ground.
package struct Distance: Sendable {
  package let meters: Double

  package static let metersPerFoot = 0.3048
  private static let metersPerMile = 5280 * metersPerFoot
  package static let metersPerUnit = [
    "ft": metersPerFoot, "feet": metersPerFoot, "foot": metersPerFoot, "'": metersPerFoot, "yd": 3 * metersPerFoot,
    "yds": 3 * metersPerFoot, "yards": 3 * metersPerFoot, "mi": metersPerMile, "mile": metersPerMile,
    "miles": metersPerMile, "m": 1, "meters": 1, "metres": 1, "km": 1000,
  ]

  package init(meters: Double) { self.meters = meters }

  /// From `500ft` or `150 m`.
  package init?(_ text: String) {
    let digits = text.prefix { $0.isNumber || $0 == "." }
    guard let number = Double(decimal: String(digits)), number > 0,
      let unit = Self.metersPerUnit[String(text.dropFirst(digits.count)).trimmed.lowercased()]
    else { return nil }
    meters = number * unit
  }

  package var feet: Int { (meters / Self.metersPerFoot).whole }

  /// 1, 2 or 5 times a power of ten, as a scale bar is long.
  package static func roundNumber(atMost limit: Double) -> Int {
    let all = sequence(first: 1) { $0 < 1_000_000 ? $0 * 10 : nil }.flatMap { [$0, 2 * $0, 5 * $0] }
    return all.last { Double($0) <= limit } ?? 1
  }

  /// As a driver counts: in miles or kilometers once it is long.
  package func inWordsForDriving(inFeet: Bool?) -> String {
    guard meters >= 1000 else { return inWords(inFeet: inFeet) }
    let miles = "\((meters / Self.metersPerMile).rounded(places: 1).plain) mi"
    let kilometers = "\((meters / 1000).rounded(places: 1).plain) km"
    return inFeet.map { $0 ? miles : kilometers } ?? "\(miles) (\(kilometers))"
  }

  /// In both units where none was chosen.
  package func inWords(inFeet: Bool?) -> String {
    switch inFeet {
    case .some(true): "\(feet) ft"
    case .some(false): "\(meters.whole) m"
    case .none: "\(feet) ft (\(meters.whole) m)"
    }
  }
}
