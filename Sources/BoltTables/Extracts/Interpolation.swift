import BoltBase
import BoltPlaces

/// A line from one address point to another, which says that the numbers between them lie along it.
struct Interpolation {
  fileprivate let line: [Point]
  fileprivate let step: Int

  /// More numbers between two points come from a slip.
  fileprivate static let mostNumbers = 500

  /// `rule` is the value of `addr:interpolation`.
  init?(_ line: [Point], rule: String?) {
    guard let rule, let step = ["even": 2, "odd": 2, "all": 1][rule] ?? Int(rule), step > 0 else { return nil }
    (self.line, self.step) = (line, step)
  }

  fileprivate func estimates(from first: AddressPoint, to last: AddressPoint, along part: [Point]) -> [AddressPoint] {
    guard first.number.isDigits, last.number.isDigits, let start = Int(first.number), let end = Int(last.number),
      first.street == last.street, (end - start).isMultiple(of: step), abs(end - start) / step <= Self.mostNumbers
    else { return [] }
    // A degree of longitude is the shorter.
    let meters = first.place.metersPerDegree
    let measured = part.map { Point($0.x * meters.x, $0.y * meters.y) }
    return stride(from: start, to: end, by: start < end ? step : -step).dropFirst().map { number in
      let point = measured.point(at: measured.length * Double(number - start) / Double(end - start))
      var estimate = AddressPoint(
        number: String(number), street: first.street, place: LonLat(lon: point.x / meters.x, lat: point.y / meters.y))
      (estimate.towns, estimate.doubt) = (first.towns, .estimated)
      return estimate
    }
  }
}

extension [Interpolation] {
  /// For the numbers that have no point of their own.
  func estimates(between points: [AddressPoint]) -> [AddressPoint] {
    guard !isEmpty else { return [] }
    let byPlace = Dictionary(points.map { ($0.place.asPoint, $0) }) { first, _ in first }
    let known = Set(points.map { [$0.number, $0.street] })
    let all = flatMap { interpolation in
      let line = interpolation.line
      let numbered = line.indices.compactMap { vertex in byPlace[line[vertex]].map { (vertex: vertex, point: $0) } }
      return zip(numbered, numbered.dropFirst()).flatMap {
        interpolation.estimates(from: $0.point, to: $1.point, along: Swift.Array(line[$0.vertex...$1.vertex]))
      }
    }
    return all.filter { !known.contains([$0.number, $0.street]) }
  }
}
