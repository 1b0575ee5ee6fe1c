import BoltBase

/// How the houses of a row count. One street counts one way, so a row that counts the other way is of another street,
/// whose name the map has left out: the side of a square, most often.
enum Counting {
  case byOne, byTwo

  /// In setbacks: how far apart two houses of a row may stand.
  private static let widestGap = 3.0
  /// The cosine of the sharpest bend in a row, about 37°.
  private static let straight = 0.8

  /// Three houses or more in a line.
  struct Row {
    let counting: Counting
    let direction: Point

    /// A row says nothing of a street that runs across it.
    func counting(along tangent: Point) -> Counting? { abs(direction.dot(tangent)) > straight ? counting : nil }
  }

  /// For each house.
  static func rows(of houses: [HouseSite], on map: RoadMap) -> [Row?] {
    let byValue = Dictionary(grouping: houses.indices) { houses[$0].value }
    func neighbor(of index: Int, by step: Int) -> Int? {
      let here = houses[index].center
      return byValue[houses[index].value + step]?.first {
        houses[$0].center.distance(to: here) < widestGap * map.setback && !map.parts(here, from: houses[$0].center)
      }
    }
    var rows = [Row?](repeating: nil, count: houses.count)
    // Every other house of a row that counts by one counts by two.
    for (counting, step) in [(Counting.byTwo, 2), (.byOne, 1)] {
      for index in houses.indices {
        guard let before = neighbor(of: index, by: -step), let after = neighbor(of: index, by: step) else { continue }
        // Houses that stand back to back may count by one too, but in a zigzag.
        let ways = [before, after].map { (houses[$0].center - houses[index].center).unit }
        guard ways[0].dot(ways[1]) < -straight else { continue }
        for member in [before, index, after] {
          rows[member] = Row(counting: counting, direction: (ways[1] - ways[0]).unit)
        }
      }
    }
    return rows
  }
}
