import BoltBase
import BoltGraphics
import BoltJobs

/// A line of text at its place on the map.
struct PlacedText {
  let line: TextLine
  /// Of its letters.
  let center: Point
  let axis: Point

  var box: OrientedBox { OrientedBox(center: center, axis: axis, reach: Point(line.width, line.height) * 0.5) }

  func draw(on canvas: Canvas) {
    line.draw(
      on: canvas, from: center - axis * (line.width / 2) - axis.normal * ((line.ascent - line.descent) / 2), along: axis
    )
  }
}

/// Lines of text that are placed as one, in rows and perhaps in columns.
struct TextBlock {
  let lines: [TextLine]
  /// Half its size, with the room that it needs around it.
  let reach: Point
  private let rows: Int
  /// From one column to the next, and one row to the next.
  private let pitch: Point

  /// In ems. With less than twice the first between them, 12 and 14 would read as 1214.
  private static let padding = Point(0.17, 0.09)

  init(_ lines: [TextLine], mostRows: Int = .max) {
    self.lines = lines
    let columns = (lines.count - 1) / mostRows + 1
    rows = (lines.count - 1) / columns + 1
    let size = lines[0].style.size
    let largest = Point(lines.map(\.width).max() ?? 0, lines.map(\.height).max() ?? 0)
    pitch = largest + Point(0.6, 0.28) * size
    reach = (largest + Point(Double(columns - 1) * pitch.x, Double(rows - 1) * pitch.y)) * 0.5 + Self.padding * size
  }

  /// From its middle to that of its farthest line.
  var spread: Double { offset(of: 0).length }

  private func offset(of index: Int) -> Point {
    let lastColumn = (lines.count - 1) / rows
    return Point(
      (Double(index / rows) - Double(lastColumn) / 2) * pitch.x, (Double(index % rows) - Double(rows - 1) / 2) * pitch.y
    )
  }

  func placed(at center: Point, along axis: Point) -> [PlacedText] {
    lines.enumerated().map { index, line in
      PlacedText(
        line: line, center: center + axis * offset(of: index).x - axis.normal * offset(of: index).y, axis: axis)
    }
  }
}

/// A name or some numbers, with all that is drawn for them.
struct MapLabel {
  var texts: [PlacedText]
  var leader: (start: Point, end: Point)?
  /// The color that hides the lines under it, if there are any. That is far cheaper to draw than a halo.
  var backing: Int?
  var declared: [DeclaredMap.Text] = []

  var bounds: Rect { texts.dropFirst().reduce(texts[0].box.bounds) { $0.union($1.box.bounds) } }

  /// As one text, however many lines or words it is set in.
  func declaring(_ text: String, as role: DeclaredMap.Text.Role, street: String = "") -> MapLabel {
    var declared = DeclaredMap.Text(texts[texts.count / 2], as: role)
    (declared.text, declared.rect, declared.street) = (text, bounds, street)
    var label = self
    label.declared = [declared]
    return label
  }
}

extension DeclaredMap.Text {
  init(_ placed: PlacedText, as role: Role) {
    self.init()
    (self.role, text, rect) = (role, placed.line.text, placed.box.bounds)
    (angle, size) = (placed.axis.degrees, placed.line.style.size)
  }
}

extension MapLabel {
  init(_ block: TextBlock, at candidate: Candidate, in space: LabelSpace) {
    self.init(
      texts: block.placed(at: candidate.box.center, along: candidate.box.axis), leader: candidate.leader,
      backing: space.any(under: candidate.box, of: .line) ? Ink.paper : nil)
  }
}

extension LabelSpace {
  func add(_ candidate: Candidate) {
    add(candidate.box, as: .text)
    if let leader = candidate.leaderBox { add(leader, as: .leader) }
  }

  /// Level candidates around a point, starting `clearance` from it. Those of the first rank have no leader.
  func request(for block: TextBlock, around point: Point, clearance: Double, alwaysOnLeader: Bool = false)
    -> LabelPlacer.Request
  {
    { rank in
      let gaps: [Double] =
        switch rank {
        case .beside: alwaysOnLeader ? [] : clearance > 0 ? [0.3, 2] : [-1, 0, 4, 9]
        case .shortLeader: [6, 10]
        case .longLeader: [15, 21, 28]
        case .lastResort: [6, 10, 15, 21, 28, 36, 46]
        }
      let turns = rank == .beside ? [0, 180, 90, 270, 40, 140, 220, 320] : Array(stride(from: 0.0, to: 360, by: 20))
      let spots = gaps.flatMap { gap in turns.prefix(gap < 0 ? 1 : .max).map { (gap: gap, way: Point(degrees: $0)) } }
      // Clear of every line if that can be.
      let all = (rank == .lastResort ? [[]] : [Kind.line, .centerline]).lazy.flatMap { avoided in
        spots.lazy.compactMap { gap, way -> Candidate? in
          let edge = point + way * (clearance + gap)
          let lean = way * (1 / max(abs(way.x), abs(way.y)))
          let box = OrientedBox(
            center: gap < 0 ? point : edge + Point(lean.x * block.reach.x, lean.y * block.reach.y), reach: block.reach)
          let candidate = Candidate(box: box, leader: rank == .beside ? nil : (point + way * clearance, edge))
          guard self.isFree(box, of: Kind.solid.union(avoided)) else { return nil }
          return candidate.leaderBox.map { self.any(under: $0, of: [.text, .site, .leader]) } == true ? nil : candidate
        }
      }
      return AnyIterator(all.makeIterator())
    }
  }
}
