import TestSupport
import Testing

@testable import BoltBase

struct PolylineTests {
  private func line(_ random: inout Seeded) -> [Point] {
    (0..<6).map { _ in Point(random.number(0...100), random.number(0...100)) }
  }

  @Test func aPartIsAsLongAsItsEndsAreApart() {
    var random = Seeded(18)
    for _ in 0..<200 {
      let line = line(&random)
      let from = random.number(0...line.length)
      let to = random.number(0...line.length)
      let part = line.part(from: from, to: to)
      #expect(abs(part.length - abs(to - from)) < 1e-6)
      #expect(part[0] == line.point(at: from))
    }
  }

  @Test func noPointOfALineIsNearerThanTheFoot() {
    var random = Seeded(19)
    for _ in 0..<200 {
      let line = line(&random)
      let point = Point(random.number(-50...150), random.number(-50...150))
      let foot = line.foot(of: point)
      #expect(line.point(at: foot.along).distance(to: foot.point) < 1e-6)
      #expect(foot.distance <= line.point(at: random.number(0...line.length)).distance(to: point) + 1e-6)
    }
  }

  @Test func whatIsInAHoleAndWhatIsAroundItAddUp() {
    var random = Seeded(20)
    let frame = Rect(10, 10, 90, 90)
    let hole = Rect(30, 40, 60, 70)
    for _ in 0..<200 {
      let line = line(&random)
      let parts = line.clipped(to: frame, without: [hole]) + line.clipped(to: hole)
      #expect(abs(parts.map(\.length).reduce(0, +) - line.clipped(to: frame).map(\.length).reduce(0, +)) < 1e-6)
    }
  }
}
