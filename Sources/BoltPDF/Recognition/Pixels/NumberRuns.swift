import BoltBase
import BoltJobs
import BoltPlaces

/// A misread number seldom fits the run of those beside it along its street.
struct NumberRuns {
  private struct Number {
    let center: Point
    let value: Int
    let length: Int

    /// Numbers of one run differ by less than this.
    private static let widestStep = 40, nextDoor = 6

    func runsOn(into other: Number) -> Bool { abs(value - other.value) <= Self.widestStep }

    /// Whether it would stand next door to the other, but for its first digit or for one before that.
    func endsLike(_ other: Number) -> Bool {
      let digits = String(other.value).count - 1
      let modulus = (0..<digits).reduce(1) { power, _ in power * 10 }
      return digits > 1 && abs(value % modulus - other.value % modulus) <= Self.nextDoor
    }
  }

  private let numbers: [Number?]
  private let grid: SpatialGrid

  /// In font sizes: how far a number's neighbors lie, and how far out of line.
  private static let reach = 14.0, slack = 1.5

  static func withoutOddOnes(_ labels: [Label]) -> [Label] {
    let numbers = labels.map { label in
      HouseNumber(label.text).map { Number(center: label.rect.center, value: $0.value(), length: label.text.count) }
    }
    let runs = NumberRuns(numbers: numbers, grid: SpatialGrid(side: 64, boxes: labels.map(\.rect)))
    return labels.indices.filter { !runs.isOddOneOut($0, size: labels[$0].size) }.map { labels[$0] }
  }

  /// It runs on into no neighbor, though it stands between two that do, or ends like one of them. At a row's end stands a corner house, which
  /// may well be the cross street's, so there it has to have lost a digit too.
  private func isOddOneOut(_ index: Int, size: Double) -> Bool {
    guard let own = numbers[index] else { return false }
    let near = grid.items(near: own.center, within: Self.reach * size).filter { $0 != index }.compactMap { numbers[$0] }
      .filter { $0.center.distance(to: own.center) < Self.reach * size }
    guard !near.contains(where: own.runsOn) else { return false }
    return near.contains { first in
      near.contains { second in
        let step = second.center - first.center
        guard step.length > size, first.runsOn(into: second) else { return false }
        if own.endsLike(first) { return true }
        guard abs((own.center - first.center).cross(step.unit)) < Self.slack * size else { return false }
        let share = (own.center - first.center).dot(step) / step.dot(step)
        return (0...1).contains(share) || ((-2...3).contains(share) && own.length < min(first.length, second.length))
      }
    }
  }
}
