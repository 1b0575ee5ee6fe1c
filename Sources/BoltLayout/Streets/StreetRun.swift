import BoltBase

/// The houses of one street in their order along it, so that none has to be compared with all the others.
struct StreetRun<House> {
  private let houses: [House]
  /// For each of them, in rising order.
  private let distances: [Double]
  private let direction: Point

  /// More than a street has on most sheets. Those beyond count for next to nothing.
  private static var mostNeighbors: Int { 200 }

  init(_ houses: [House], center: (House) -> Point) {
    guard houses.count > Self.mostNeighbors else {
      (self.houses, distances, direction) = (houses, [], Point())
      return
    }
    let centers = houses.map(center)
    func farthest(from start: Point) -> Point { centers.least { -$0.distance(to: start) } ?? start }
    let end = farthest(from: centers[0])
    let direction = farthest(from: end) - end
    self.direction = direction
    self.houses = houses.sorted(on: { center($0).dot(direction) }, by: <)
    distances = self.houses.map { center($0).dot(direction) }
  }

  func neighbors(of point: Point) -> ArraySlice<House> {
    guard houses.count > Self.mostNeighbors else { return houses[...] }
    var (low, high) = (0, houses.count)
    while low < high {
      let middle = (low + high) / 2
      if distances[middle] < point.dot(direction) { low = middle + 1 } else { high = middle }
    }
    let first = min(max(0, low - Self.mostNeighbors / 2), houses.count - Self.mostNeighbors)
    return houses[first..<first + Self.mostNeighbors]
  }
}
