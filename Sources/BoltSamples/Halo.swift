import BoltBase
import Glibc

/// What makes a QGIS export slow: some two dozen tiny curves for each glyph, with saved states that draw nothing.
enum Halo {
  private static let idleState = "q\n1 0 0 1 188.976377 165.354330 cm\n0 0 0 SCN\n1 w 2 J 2 j []0  d\nQ\n"
  private static let idleStates = 6
  /// The text size that `outlines` fit.
  private static let outlineSize = 6.0
  private static let curvesPerLoop = 13
  private static let pointsPerCurve = 3

  static func draw(behind digits: String, center: Point, size: Double, degrees: Double, on page: inout PageDraft) {
    let along = Point(degrees: degrees)
    let turn = [along.x, -along.y, along.y, along.x].spelled(places: 9)
    let whitePen = "1 1 1 RG 0.85 w 1 j"
    page.draw(String(repeating: idleState, count: idleStates) + "q \(turn) \(page.spelled(center)) cm \(whitePen)")
    let scale = (size / outlineSize).rounded(places: 4).plain
    for (position, digit) in digits.utf8.enumerated() {
      let placesFromMiddle = Double(position) - Double(digits.count - 1) / 2
      let shift = (placesFromMiddle * Helvetica.digitWidth * size).rounded(places: 6).plain
      page.draw("q \(scale) 0 0 \(scale) \(shift) 0 cm")
      page.content += outlines[Int(digit) % outlines.count]
    }
    page.draw("Q")
  }

  /// Ten wavy rings that stand in for the digits. Each ends by stroking itself and restoring the state.
  private static let outlines: [[UInt8]] = (0..<10).map { variant in
    let waves = 2 + variant % 3
    let outer = loop(radius: 1, waves: waves)
    let inner = loop(radius: 0.62, waves: waves)
    return Array((outer + inner + "S Q\n").utf8)
  }

  private static func loop(radius: Double, waves: Int) -> String {
    let waveHeight = 0.16
    let halfWidth = 1.3
    let halfHeight = 2.0
    func point(_ step: Int) -> String {
      let angle = Double(step) / Double(curvesPerLoop * pointsPerCurve) * 2 * .pi
      let swell = radius * (1 + waveHeight * sin(angle * Double(waves)))
      return [halfWidth * swell * cos(angle), halfHeight * swell * sin(angle)].spelled(places: 8)
    }
    let curves = (0..<curvesPerLoop).map { curve in
      (1...pointsPerCurve).map { point(pointsPerCurve * curve + $0) }.joined(separator: " ") + " c\n"
    }
    return "\(point(0)) m\n" + curves.joined() + "h\n"
  }
}
