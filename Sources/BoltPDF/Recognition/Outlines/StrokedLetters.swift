import BoltBase

/// CAD programs draw letters as thin strokes. Given some weight, they are pieces like those of any font.
enum StrokedLetters {
  /// Strokes that touch, and are drawn at about the same time.
  private struct Figure {
    var strokes: [PenStroke]
    var box: Rect

    var size: Double { box.diagonal }
    var stepCount: Int { strokes.reduce(0) { $0 + $1.points.count - 1 } }
    /// A house's outline and a dash are neither.
    var isOpenAndBent: Bool {
      stepCount > 1 && !strokes.allSatisfy(\.isLoop)
    }
  }

  /// The bars of an H are joined by the stroke after them.
  private static let lookBack = 3
  /// In points.
  private static let largest = 50.0
  /// As shares of a figure's size: how near strokes touch, and how far the pen reaches to each side.
  private static let touching = 0.03, halfWeight = 0.04
  /// The share by which two drawings of one letter may differ in size.
  private static let sameSize = 0.02
  /// As a share of the letter beside it.
  private static let largestDot = 0.17
  /// A style without so many different figures in rows has no lettering.
  private static let fewestForms = 4
  /// The cosine of the sharpest bend, about 50°, that a stroke takes in one piece.
  private static let sharpestBend = 0.64

  /// The pieces of one style's strokes in the order of drawing, or none if they cannot be single-line letters.
  static func pieces(of strokes: [PenStroke]) -> [Piece] {
    let figures = figures(of: strokes).filter { $0.size < largest }
    let rows = inRows(figures) { ($0.box.center, $0.size) }
    guard Set(rows.filter(\.isOpenAndBent).map(\.stepCount)).count >= fewestForms else { return [] }
    return figures.enumerated().map { path, figure in
      let letterSize = figures[max(0, path - 1)...].prefix(3).map(\.size).max() ?? 0
      let isDot = figure.size < largestDot * letterSize
      let dot = Contour(polygon: Rect(around: figure.box.center, side: 2 * halfWeight * letterSize).corners)
      return Piece(isDot ? [dot] : contours(of: figure), path: path, color: strokes[0].color) { _ in
        figure.strokes[0].isVisible
      }
    }
  }

  /// Where a style draws nothing but loops, those may be the edges of hollow letters.
  static func hollowPieces(of strokes: [PenStroke]) -> [Piece] {
    guard strokes.count(where: \.isLoop) * 10 > strokes.count * 9 else { return [] }
    let hidden = Set(strokes.filter { !$0.isVisible }.map { $0.points[0] })
    return Piece.groups(of: strokes.map { Contour(polygon: $0.points) }).enumerated().map { path, contours in
      Piece(contours, path: path, color: strokes[0].color) { _ in !hidden.contains(contours[0].points[0]) }
    }
  }

  /// Whether they are worth naming, which takes long. Among the many short lines of a small-scale map, a few stand in rows
  /// and look like letters by chance.
  static func mayBeLettering(_ pieces: [Piece]) -> Bool {
    let formedInRows = inRows(pieces) { ($0.center, 2 * $0.radius) }.count { $0.shape != nil }
    return formedInRows * 4 > pieces.count { $0.shape != nil } * 3 || areLettering(pieces)
  }

  /// Whether pieces stand in rows as different shapes that each come again, as only letters do.
  static func areLettering(_ pieces: [Piece]) -> Bool {
    struct Form: Hashable { let shape: ObjectIdentifier, size: Int }
    let forms = inRows(pieces) { ($0.center, 2 * $0.radius) }.compactMap { piece in
      piece.shape.map { Form(shape: ObjectIdentifier($0), size: (piece.turn.length / sameSize).whole) }
    }
    let repeated = forms.tally.values.filter { $0 > 1 }
    return repeated.count > fewestForms && repeated.reduce(0, +) * 2 > forms.count
  }

  private static func figures(of strokes: [PenStroke]) -> [Figure] {
    var figures: [Figure] = []
    for stroke in strokes where stroke.points.count > 1 {
      var own = Figure(strokes: [stroke], box: stroke.box)
      for index in figures.indices.suffix(lookBack).reversed() where touches(stroke, figures[index]) {
        let earlier = figures.remove(at: index)
        own = Figure(strokes: earlier.strokes + own.strokes, box: earlier.box.union(own.box))
      }
      figures.append(own)
    }
    return figures
  }

  private static func touches(_ stroke: PenStroke, _ figure: Figure) -> Bool {
    let reach = touching * max(stroke.box.diagonal, figure.size)
    guard figure.size < largest, stroke.box.grown(by: reach).touches(figure.box) else { return false }
    return figure.strokes.suffix(2 * lookBack * lookBack).contains { other in
      guard stroke.box.grown(by: reach).touches(other.box) else { return false }
      let isNear = [(stroke, other), (other, stroke)].contains { one, other in
        [one.points[0], one.points[one.points.count - 1]].contains { other.points.foot(of: $0).distance < reach }
      }
      return isNear || cross(stroke.points, other.points)
    }
  }

  private static func cross(_ line: [Point], _ other: [Point]) -> Bool {
    zip(line, line.dropFirst()).contains { a, b in
      zip(other, other.dropFirst()).contains { crossing(a, b, $0, $1) != nil }
    }
  }

  /// Those that stand beside the one drawn before or after them, as letters do.
  private static func inRows<Item>(_ items: [Item], extent: (Item) -> (center: Point, size: Double)) -> [Item] {
    let pairs = items.indices.dropFirst().filter { standSideBySide(extent(items[$0 - 1]), extent(items[$0])) }
    return pairs.flatMap { [$0 - 1, $0] }.distinct.map { items[$0] }
  }

  private static func standSideBySide(_ a: (center: Point, size: Double), _ b: (center: Point, size: Double)) -> Bool {
    let larger = max(a.size, b.size)
    return min(a.size, b.size) > 0.6 * larger && (0.3...1.3).contains(a.center.distance(to: b.center) / larger)
  }

  // MARK: Weight

  private static func contours(of figure: Figure) -> [Contour] {
    let points = figure.strokes.flatMap(\.points)
    let mean = points.mean
    let tip = points.least { -$0.distance(to: mean) } ?? mean
    let tail = points.least { -$0.distance(to: tip) } ?? mean
    let half = halfWeight * tip.distance(to: tail)
    let isBar = points.allSatisfy { abs(($0 - tip).cross((tail - tip).unit)) < half / 2 }
    let runs = isBar ? [[tip, tail]] : figure.strokes.flatMap { smoothRuns(of: $0.points) }
    return runs.map { Contour(polygon: outline(of: $0, half: half)) }
  }

  private static func smoothRuns(of line: [Point]) -> [[Point]] {
    let corners = line.indices.dropFirst().dropLast().filter {
      (line[$0] - line[$0 - 1]).unit.dot((line[$0 + 1] - line[$0]).unit) < sharpestBend
    }
    return zip([0] + corners, corners + [line.count - 1]).map { Array(line[$0...$1]) }
  }

  /// Its ends are cut square, a little beyond the line's, so that strokes which meet overlap.
  private static func outline(of line: [Point], half: Double) -> [Point] {
    let last = line.count - 1
    let sides = line.indices.map { index in
      let (before, after) = (line[index] - line[max(index - 1, 0)], line[min(index + 1, last)] - line[index])
      let along = (index == 0 ? after : index == last ? before : before.unit + after.unit).unit
      let middle = line[index] + along * (index == 0 ? -0.9 * half : index == last ? 0.9 * half : 0)
      return (left: middle + along.normal * half, right: middle - along.normal * half)
    }
    return sides.map(\.left) + sides.reversed().map(\.right)
  }
}
