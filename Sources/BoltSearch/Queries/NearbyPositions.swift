import BoltBase

extension Query {
  /// In degrees.
  private static let farthestAngle = 1.0

  /// The coordinates near a known place. Near it, a number can only be its latitude or its longitude, so neither their
  /// order, their signs nor the words between them matter.
  func positions(around place: LonLat) -> [LonLat] {
    func angles(near own: Double) -> [Double] {
      let near = words.indices.compactMap { angle(at: $0, near: abs(own)) }
      return near.map { own < 0 ? -$0 : $0 }
    }
    let latitudes = angles(near: place.lat)
    // Where the two are alike, each would be read as the other too.
    guard !latitudes.isEmpty, abs(abs(place.lat) - abs(place.lon)) > 2 * Self.farthestAngle else { return [] }
    return zip(latitudes, angles(near: place.lon)).map { LonLat(lon: $1, lat: $0) }
  }

  /// 40.0451, 40,0451, 40045123, 40 02.707 or 40:02:42.4, if it lies near `own`.
  private func angle(at start: Int, near own: Double) -> Double? {
    guard words[start].isDigits, words[start].sign != "." || self[start - 1]?.isDigits != true,
      let whole = Double(decimal: words[start].text)
    else { return nil }
    func ifNear(_ angle: Double) -> Double? { abs(angle - own) < Self.farthestAngle ? angle : nil }
    guard abs(whole - own) < Self.farthestAngle + 1 else { return whole > 1e6 ? ifNear(whole / 1e6) : nil }
    var (angle, parts) = (whole, 1.0)
    for next in words[(start + 1)...].prefix(3).prefix(while: { $0.isDigits }) {
      guard let value = Double(decimal: next.text) else { return nil }
      if next.sign == "." || (next.sign == "," && next.length > 3) {
        let hasDecimals = parts > 1 || next.length >= 2
        return hasDecimals ? Double(decimal: "0." + next.text).flatMap { ifNear(angle + $0 / parts) } : nil
      }
      guard value < 60 else { return nil }
      parts *= 60
      angle += value / parts
    }
    return nil
  }
}
