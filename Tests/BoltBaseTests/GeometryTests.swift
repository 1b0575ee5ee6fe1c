import TestSupport
import Testing

@testable import BoltBase

struct GeometryTests {
  @Test func transformsInvertAndFit() throws {
    var random = Seeded(1)
    for _ in 0..<200 {
      let along = Point(degrees: random.number(0...360)) * random.number(0.1...9)
      let transform = Transform(
        along.x, along.y, -along.y * 2, along.x * 2, random.number(-999...999), random.number(-999...999))
      let corners = Rect(0, 0, random.number(5...900), random.number(5...900)).corners
      let point = Point(random.number(0...500), 7)
      let back = transform.inverse(transform(point))
      #expect(back.distance(to: point) < 1e-6)
      let fitted = try #require(Transform(fitting: corners, to: corners.map { transform($0) }))
      let error = fitted(point).distance(to: transform(point))
      #expect(error < 1e-6)
    }
    #expect(
      Transform(fitting: [Point(0, 0), Point(1, 1), Point(2, 2)], to: [Point(0, 0), Point(1, 0), Point(0, 1)]) == nil)
  }

  @Test func spatialGridMissesNothing() {
    var random = Seeded(2)
    let boxes = (0..<300).map { _ in
      Rect(
        around: Point(random.number(-500...500), random.number(-500...500)),
        width: random.number(0...1) > 0.97 ? 9e9 : 30, height: 20)
    }
    let grid = SpatialGrid(side: 25, boxes: boxes)
    for probe in boxes {
      #expect(Set(grid.items(near: probe)).isSuperset(of: boxes.indices.filter { boxes[$0].touches(probe) }))
    }
  }

  @Test func aSheetMayCrossTheDateLine() throws {
    let places = [(179.99, -16.0), (-179.99, -16.0), (-179.99, -16.01), (179.99, -16.01)].map {
      LonLat(lon: $0.0, lat: $0.1)
    }
    let fitted = try #require(Georeference(points: Rect(0, 0, 200, 100).corners, places: places, isGeographic: false))
    #expect(abs(fitted.point(of: LonLat(lon: -179.995, lat: -16.005)).x - 150) < 0.1)
  }
}
