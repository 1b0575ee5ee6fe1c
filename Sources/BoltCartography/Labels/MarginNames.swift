import BoltBase
import BoltGraphics

/// The names of streets that only graze a frame, set outside it where they cross it.
struct MarginNames {
  private var labels: [(text: PlacedText, tick: [Point])] = []
  private let frame: Rect
  private var taken: [OrientedBox]

  /// In points: from the frame to the middle of a name, and half the room that a neighbor's name takes.
  private static let offset = 6.5, neighborReach = 32.0

  init(frame: Rect) {
    self.frame = frame
    let middles = zip(frame.corners, frame.corners.dropFirst() + [frame.corners[0]]).map { ($0 + $1) * 0.5 }
    taken = middles.map { OrientedBox(center: $0, reach: Point(Self.neighborReach, Self.neighborReach)) }
  }

  /// `lines` are the street's parts within the frame. False if none of them reaches it, or the margin is full there.
  mutating func place(_ name: TextLine, for lines: [[Point]]) -> Bool {
    let reach = name.width / 2
    for end in lines.flatMap({ [$0[0], $0[$0.count - 1]] }) where frame.depth(of: end) < 0.01 {
      let gaps = [
        (Point(-1, 0), end.x - frame.x0), (Point(1, 0), frame.x1 - end.x), (Point(0, -1), end.y - frame.y0),
        (Point(0, 1), frame.y1 - end.y),
      ]
      guard let (outward, _) = gaps.least(by: \.1) else { continue }
      let along = outward.x == 0 ? Point(1, 0) : Point(0, -1)
      for shift in [0, -0.5, 0.5, -1, 1] {
        let text = PlacedText(line: name, center: end + outward * Self.offset + along * (shift * reach), axis: along)
        let room = text.box.grown(by: 1.5)
        guard frame.grown(by: 2 * Self.offset).contains(room.bounds), !taken.contains(where: room.overlaps) else {
          continue
        }
        taken.append(room)
        labels.append((text, [end, end + outward * 3]))
        return true
      }
    }
    return false
  }

  func draw(on canvas: Canvas) {
    canvas.lines(labels.map(\.tick), color: Ink.text, width: 1)
    for label in labels { label.text.draw(on: canvas) }
  }
}
