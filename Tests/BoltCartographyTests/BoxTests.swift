import TestSupport
import Testing

@testable import BoltBase
@testable import BoltCartography

extension Seeded {
  mutating func point(in rect: Rect) -> Point { Point(number(rect.x0...rect.x1), number(rect.y0...rect.y1)) }

  mutating func box(in rect: Rect) -> OrientedBox {
    OrientedBox(center: point(in: rect), axis: Point(degrees: number(0...360)), reach: point(in: Rect(0.5, 0.5, 25, 6)))
  }
}

extension OrientedBox {
  var outline: [Point] {
    Rect(-reach.x, -reach.y, reach.x, reach.y).corners.map { center + axis * $0.x + axis.normal * $0.y }
  }

  /// By its edges and corners, which shares no arithmetic with `overlaps`.
  func meets(_ other: OrientedBox) -> Bool {
    func edges(_ ring: [Point]) -> [(Point, Point)] { ring.indices.map { (ring[$0], ring[($0 + 1) % 4]) } }
    func parts(_ edge: (Point, Point), _ ends: (Point, Point)) -> Bool {
      (edge.1 - edge.0).cross(ends.0 - edge.0) * (edge.1 - edge.0).cross(ends.1 - edge.0) < 0
    }
    return [outline].enclose(other.center) || [other.outline].enclose(center)
      || edges(outline).contains { own in edges(other.outline).contains { parts(own, $0) && parts($0, own) } }
  }
}

struct BoxTests {
  @Test func boxesOverlapWhereTheirOutlinesMeet() {
    var random = Seeded(1)
    let pairs = (0..<2000).map { _ in (random.box(in: Rect(0, 0, 50, 50)), random.box(in: Rect(0, 0, 50, 50))) }
    #expect(pairs.allSatisfy { $0.overlaps($1) == $0.meets($1) })
    #expect((300...1700).contains(pairs.count { $0.overlaps($1) }))
    #expect(pairs.allSatisfy { box, _ in box.outline.allSatisfy(box.bounds.grown(by: 1e-9).contains) })
  }

  @Test func theSpaceFindsAllThatABoxCovers() {
    var random = Seeded(2)
    let frame = Rect(10, 20, 400, 300)
    let space = LabelSpace(frame: frame)
    let boxes = (0..<200).map { _ in random.box(in: frame.grown(by: 20)) }
    let handles = boxes.enumerated().map { space.add($1, as: .text, of: $0) }
    for handle in handles.prefix(50) { space.remove(handle) }
    for _ in 0..<200 {
      let probe = random.box(in: frame)
      var found = Set<Int>()
      _ = space.any(under: probe, of: .solid) { !found.insert($0).inserted && false }
      #expect(found == Set((50..<200).filter { boxes[$0].overlaps(probe) }))
    }
  }

  @Test func textNeverStandsOnItsHead() {
    for degrees in stride(from: -180.0, to: 180, by: 0.7) {
      let upright = Point(degrees: degrees).upright
      #expect(upright.x > -0.18)
      #expect(abs(upright.cross(Point(degrees: degrees))) < 0.01)
    }
  }

  @Test func aRingIsCutAtTheFrame() {
    let parts = GEOS().clipped(ring: Rect(0, 0, 10, 10).corners, to: Rect(5, 5, 20, 20))
    #expect(parts.bounds == Rect(5, 5, 10, 10))
  }
}
