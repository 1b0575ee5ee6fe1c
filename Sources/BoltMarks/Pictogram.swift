import BoltBase

/// A figure that stands for a survey's sign, in a square of 24 units.
package struct Pictogram {
  package let dots: [Point]
  package let lines: [[Point]]

  package static let side = 24.0, dotRadius = 2.3, lineWidth = 2.2

  /// Each list is x, y, x, y and so on.
  private init(dots: [Double], _ lines: [Double]..., wheels: [Double] = []) {
    func points(_ list: [Double]) -> [Point] {
      stride(from: 0, to: list.count, by: 2).map { Point(list[$0], list[$0 + 1]) }
    }
    self.dots = points(dots)
    self.lines =
      lines.map(points) + points(wheels).map { hub in (0...12).map { hub + Point(degrees: Double($0) * 30) * 3.3 } }
  }

  /// Nil for a sign that is its own character.
  package init?(sign: String) {
    switch sign {
    case "🧍": self.init(dots: [12, 4], [8.5, 14, 9, 8.5, 15, 8.5, 15.5, 14], [10.3, 21.5, 12, 9, 13.7, 21.5])
    case "🪑":
      self.init(
        dots: [11, 4], [11, 8, 11, 14, 17, 14, 17, 21], [11, 9.5, 16, 10.5], [6.5, 9, 6.5, 21], [6.5, 17.5, 13, 17.5])
    case "🚶":
      self.init(
        dots: [13, 4], [12.5, 8, 11.5, 14, 14.5, 17, 15.5, 21.5], [11.5, 14, 8, 21.5],
        [7.5, 13, 9, 10, 12.5, 8.5, 14.5, 12, 17, 13])
    case "🗣":
      self.init(
        dots: [8, 6], [8, 10, 8, 15], [6.3, 21, 8, 15, 9.7, 21], [8, 11, 12.5, 13.5], [13.5, 4.5, 14.3, 6.3, 13.5, 8],
        [17.3, 3.5, 18.7, 6.3, 17.3, 9.5])
    case "🤸":
      self.init(dots: [10, 4.5, 19, 17], [4.5, 6, 10, 9.5, 15.5, 6], [10, 9, 10, 14.5], [7, 21, 10, 14.5, 14.5, 18])
    case "🛌": self.init(dots: [4.5, 12], [8.5, 13, 14.5, 13, 17.5, 9.5, 21, 13.5], [3, 17.5, 21, 17.5])
    case "🏃":
      self.init(
        dots: [15.5, 4.5], [14, 8, 11, 13.5, 15, 16, 14, 21], [11, 13.5, 9, 17, 4, 17],
        [7, 10, 9.5, 7.5, 14, 8.5, 16.5, 11.5, 20, 11])
    case "🚴":
      self.init(dots: [15, 4], [17.5, 11, 13.5, 7.5, 9.5, 11, 12.3, 13.5, 12, 17], wheels: [5.5, 16.5, 18.5, 16.5])
    default: return nil
    }
  }
}
