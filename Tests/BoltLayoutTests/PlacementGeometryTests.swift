import TestSupport
import Testing

@testable import BoltBase
@testable import BoltLayout

extension Seeded {
  mutating func point(within side: Double) -> Point { Point(number(0...side), number(0...side)) }

  mutating func similarity(scale: ClosedRange<Double>) -> Transform {
    let along = Point(degrees: number(0...360)) * number(scale)
    return Transform(along.x, along.y, -along.y, along.x, number(-500...500), number(-500...500))
  }
}

struct GeometryTests {
  private let page = Rect(0, 0, 600, 600)

  @Test(arguments: 0..<20) func aSimilarityIsFoundAgainFromItsTiePoints(seed: Int) throws {
    var random = Seeded(seed)
    let truth = random.similarity(scale: 0.05...20)
    let tiePoints = (0..<2 + seed).map { _ in random.point(within: 600) }.map { TiePoint(from: $0, to: truth($0)) }
    #expect(try #require(tiePoints.similarity).gap(to: truth, over: page) < 1e-6)
    #expect([tiePoints[0], tiePoints[0]].similarity == nil)
  }

  @Test(arguments: 0..<20) func theLocalPlaneKeepsShapesAndComesBack(seed: Int) {
    var random = Seeded(seed)
    let origin = LonLat(
      lon: seed == 0 ? 179.99 : random.number(-179...179), lat: seed == 1 ? 0 : random.number(-70...70))
    let plane = LocalPlane(around: origin)
    let spot = random.point(within: 40_000) - Point(20_000, 20_000)
    let here = plane.place(of: spot)
    #expect(plane.point(of: here).distance(to: spot) < 0.001)
    let east = here.offset(to: plane.place(of: spot + Point(100, 0)))
    let north = here.offset(to: plane.place(of: spot + Point(0, -100)))
    #expect(abs(east.length - 100) < 0.01)
    #expect(abs(north.length - 100) < 0.01)
    #expect(abs(east.dot(north)) < 1)
    #expect(east.x > 99)
    #expect(north.y > 99)
  }

  @Test(arguments: 0..<10) func thePointIndexAgreesWithLookingAtEach(seed: Int) {
    var random = Seeded(seed)
    let points = (0..<seed * 30).map { _ in random.point(within: 100) }
    let index = PointIndex(points)
    for _ in 0..<20 {
      let spot = random.point(within: 100)
      let box = Rect(around: spot, side: 30)
      #expect(index.points(in: box).sorted() == points.indices.filter { box.contains(points[$0]) })
      let near = points.indices.filter { points[$0].distance(to: spot) <= 5 }
      #expect(index.nearest(to: spot, within: 5) == near.least { points[$0].distance(to: spot) })
    }
  }

  @Test(arguments: 0..<20) func aPatternIsLookedUpAtAnyScaleAndTurn(seed: Int) throws {
    var random = Seeded(seed)
    let points = (0..<4).map { Point(Double($0) * 40, 0) + random.point(within: 25) }
    let move = random.similarity(scale: 0.2...5)
    let own = try #require(VertexPattern(points))
    let moved = try #require(VertexPattern(points.reversed().map { move($0) }))
    #expect(own.reversed.nearKeys().contains(moved.key()))
    #expect(try #require(own.reversed.transform(onto: moved)).gap(to: move, over: page) < 1e-6)
  }

  @Test(arguments: 0..<10) func aThirdOfWrongCorrespondencesDoesNotMoveTheFit(seed: Int) throws {
    var random = Seeded(seed)
    let truth = random.similarity(scale: 0.5...4)
    let correspondences = (0..<45).map { index in
      let point = random.point(within: 600)
      let target =
        index % 3 == 0 ? random.point(within: 3000) : truth(point) + random.point(within: 1) - Point(0.5, 0.5)
      return Correspondence(sheet: 0, point: point, targets: [target], tolerance: 15)
    }
    #expect(try #require(Consensus(correspondences)).transform.gap(to: truth, over: page) < 1)
  }

  @Test func twoTownsWithTheSameAddressesGiveNoPlace() {
    var random = Seeded(1)
    let correspondences = (0..<30).map { _ in random.point(within: 600) }.map {
      Correspondence(sheet: 0, point: $0, targets: [$0, $0 + Point(9000, 0)], tolerance: 15)
    }
    #expect(Consensus(correspondences) == nil)
  }

  @Test func aStretchedMapIsFittedAsOne() throws {
    var random = Seeded(2)
    let truth = Transform(1, 0, 0, 1.3, 10, 20)
    let correspondences = (0..<8).map { _ in random.point(within: 600) }.map {
      Correspondence(sheet: 0, point: $0, targets: [truth($0)], tolerance: 5)
    }
    #expect(try #require(Consensus(correspondences)).transform.gap(to: truth, over: page) < 0.01)
  }
}
