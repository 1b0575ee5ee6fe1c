import BoltBase
import BoltJobs

/// What one page shows of its styles of line: which carry street names, and how their lines touch one another.
struct StyleEvidence {
  /// A street's name, with the styles of the lines that it may be set on.
  struct Naming {
    let nearest: Set<UInt64>
    let inReach: Set<UInt64>
    /// Those that run on both sides of it and not under it, as the edges of a street between lots do.
    let flanking: Set<UInt64>
    let isTrail: Bool
    let soundsLikeStreet: Bool
    let fontSize: Double
  }

  struct Lines {
    /// One of them.
    let example: Stroke
    var count = 0
    var length = 0.0
    var loopLength = 0.0
    /// Of those that are dashed, or that dashes are drawn over.
    var dashedLength = 0.0
    /// The spots at which they were compared with other lines, and what was found there, by the other's style.
    var sampleCount = 0
    var contacts: [UInt64: Contacts] = [:]

    mutating func add(_ other: Lines) {
      count += other.count
      length += other.length
      loopLength += other.loopLength
      dashedLength += other.dashedLength
      sampleCount += other.sampleCount
      contacts.merge(other.contacts, uniquingKeysWith: +)
    }
  }

  struct Contacts {
    /// One ends at the other: squarely as a side street does, or at a slant as a ramp does.
    var tees = 0, merges = 0
    /// Both run on from a vertex that they share.
    var crossroads = 0
    /// They cross without a shared vertex.
    var bridges = 0
    /// Samples at which one lies on the other, though they are two lines.
    var overlaps = 0

    static func + (a: Contacts, b: Contacts) -> Contacts {
      Contacts(
        tees: a.tees + b.tees, merges: a.merges + b.merges, crossroads: a.crossroads + b.crossroads,
        bridges: a.bridges + b.bridges, overlaps: a.overlaps + b.overlaps)
    }
  }

  private(set) var namings: [Naming] = []
  private(set) var styles: [UInt64: Lines] = [:]

  private static let trailWords: Set = [
    "trl", "trail", "path", "walk", "greenway", "bikeway", "radweg", "fussweg", "sentier",
  ]
  /// Of each style: enough to judge it, and a fixed cost on any page.
  private static let mostStrokes = 24, mostSegmentsOfStroke = 40

  init() {}

  init(_ lines: PageLines, names: [LabelSorter.Name]) {
    namings = names.map { name in
      Naming(
        nearest: Set(name.feet.map(lines.style)), inReach: Set(name.linesAlong.all.map(lines.style)),
        flanking: lines.styles(flanking: name.street.label),
        isTrail: name.street.label.text.folded.words.contains(where: Self.trailWords.contains),
        soundsLikeStreet: name.soundsLikeStreet, fontSize: name.street.label.size)
    }
    let named = Set(namings.flatMap(\.inReach))
    let colors = Set(names.flatMap(\.feet).map { lines.strokes[$0.line].color })
    let dashedCourses = Set(lines.strokes.filter(\.isDashed).map(\.course))
    for (style, members) in Dictionary(grouping: lines.strokes.indices, by: { lines.strokes[$0].style }) {
      let example = lines.strokes[members[0]]
      guard named.contains(style) || colors.contains(example.color) else { continue }
      var found = Lines(
        example: Stroke(
          points: [], width: example.width, style: style, color: example.color, isDashed: example.isDashed))
      for stroke in members.map({ lines.strokes[$0] }) {
        found.count += 1
        found.length += stroke.points.length
        if stroke.isLoop { found.loopLength += stroke.points.length }
        if !dashedCourses.isEmpty, dashedCourses.contains(stroke.course) { found.dashedLength += stroke.points.length }
      }
      for position in stride(from: 0, to: members.count, by: 1 + members.count / Self.mostStrokes) {
        ContactFinder(lines: lines, own: members[position]).count(into: &found, mostSegments: Self.mostSegmentsOfStroke)
      }
      styles[style] = found
    }
  }
}

/// Follows one stroke, and tells how the others touch it.
private struct ContactFinder {
  let lines: PageLines
  let own: Int

  /// In points: lines this near touch, and this near lie on one another.
  private static let touching = 0.3, overlapping = 0.6
  /// In points: how far past a contact a line is looked for, to tell whether it runs on.
  private static let beyond = 1.5
  /// The cosine of the narrowest angle at which a side street joins, 45°.
  private static let square = 0.7
  /// In points: producers cut lines at the frame, and that is no end.
  private static let insideFrame = 2.0

  func count(into found: inout StyleEvidence.Lines, mostSegments: Int) {
    let stroke = lines.strokes[own]
    let course = stroke.course
    let inner = lines.frame.grown(by: -Self.insideFrame)
    let segments = zip(stroke.points, stroke.points.dropFirst()).filter { Rect($0.x, $0.y, $1.x, $1.y).touches(inner) }
    var seen = Set<Int>()
    func note(_ other: Int, at point: Point) {
      guard other != own, inner.contains(point), seen.insert(other).inserted, lines.strokes[other].course != course
      else { return }
      let contact = contact(with: other, at: point)
      found.contacts[lines.strokes[other].style] =
        contact + (found.contacts[lines.strokes[other].style] ?? StyleEvidence.Contacts())
    }
    for end in [stroke.points[0], stroke.points[stroke.points.count - 1]] {
      for foot in lines.index.feet(of: end, within: Self.touching) { note(foot.line, at: end) }
    }
    for (from, to) in segments.prefix(mostSegments) {
      for (other, point) in lines.index.crossings(from: from, to: to) { note(other, at: point) }
      found.sampleCount += 1
      let under = lines.index.feet(of: (from + to) * 0.5, within: Self.overlapping).filter {
        abs($0.tangent.dot((to - from).unit)) > PageLines.parallel && lines.strokes[$0.line].course != course
      }
      for style in under.map(lines.style).distinct {
        found.contacts[style, default: StyleEvidence.Contacts()].overlaps += 1
      }
    }
  }

  private func contact(with other: Int, at point: Point) -> StyleEvidence.Contacts {
    let pair = [lines.strokes[own], lines.strokes[other]]
    if pair.contains(where: { stops($0, at: point) }) {
      let headings = pair.map { stroke in
        let along = stroke.points.foot(of: point).along
        return stroke.points.heading(from: along - Self.beyond, to: along + Self.beyond)
      }
      let isSquare = abs(headings[0].dot(headings[1])) < Self.square
      return isSquare ? StyleEvidence.Contacts(tees: 1) : StyleEvidence.Contacts(merges: 1)
    }
    let isShared = pair.allSatisfy { $0.points.contains { $0.distance(to: point) < Self.touching } }
    return isShared ? StyleEvidence.Contacts(crossroads: 1) : StyleEvidence.Contacts(bridges: 1)
  }

  /// Whether it ends there, and no line of its style runs on from it.
  private func stops(_ stroke: Stroke, at point: Point) -> Bool {
    let ends = Road(points: stroke.points, width: stroke.width).ends
    guard !stroke.isLoop, let end = ends.first(where: { $0.point.distance(to: point) < Self.touching }) else {
      return false
    }
    let onward = lines.strokes(near: end.extended(by: Self.beyond), within: Self.beyond / 2)
    return !onward.contains { $0.style == stroke.style }
  }
}
