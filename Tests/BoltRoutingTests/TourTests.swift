import TestSupport
import Testing

@testable import BoltBase
@testable import BoltRouting

struct TourTests {
  @Test(arguments: [0, 1, 2, 3, 40, 900]) func aTourVisitsEachOnceAndIsShort(count: Int) {
    var random = Seeded(count)
    let points = (0..<count).map { _ in Point(random.number(0...1000), random.number(0...1000)) }
    let order = Tour.order(of: points)
    #expect(order.sorted() == Array(0..<count))
    let length = zip(order, order.dropFirst()).map { points[$0].distance(to: points[$1]) }.reduce(0, +)
    // The best tour of many random points in a square is about 0.71 √(count × area).
    #expect(length <= 900 * Double(count).squareRoot())
  }

  @Test func pointsOnOneSpotAreAllVisited() {
    #expect(Tour.order(of: Array(repeating: Point(5, 5), count: 4)) == [0, 1, 2, 3])
  }
}
