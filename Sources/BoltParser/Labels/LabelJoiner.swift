import BoltCore
import BoltModel

/// Turns a page's glyphs into its labels: each one whole, and once.
package enum LabelJoiner {
  /// `zone` says where a point lies; `fontName` makes a label's style the same on every sheet.
  package static func labels(
    from glyphs: [Glyph], fontName: (Int) -> String = { _ in "" }, zone: (Point) -> Label.Zone = { _ in .map }
  ) -> [Label] {
    // A label that the frame cuts stays whole: dropping its hidden digit would make it another house's number.
    let lines = LineJoiner.lines(from: glyphs.withoutRepeats.withTrueWidths).filter {
      $0.glyphs.contains(where: \.isVisible)
    }
    return spread(stacked(withoutDoubles(lines))).map { lines in
      let glyphs = lines.flatMap(\.glyphs)
      let shown = glyphs.filter(\.isVisible)
      var label = Label()
      var style = Fingerprint()
      label.text = lines.dropFirst().reduce(lines[0].text) { $0 + ($0.hasSuffix("-") ? "" : " ") + $1.text }.spelledOut
      label.rect = Rect(enclosing: glyphs.flatMap(\.corners))
      (label.angle, label.size) = (lines[0].direction.degrees, lines[0].size)
      label.zone = zone(shown[shown.count / 2].center)
      label.spine = spine(of: lines)
      style.mix(fontName(glyphs[0].font))
      style.mix((label.size * 4).whole)
      style.mix(Int(glyphs[0].color))
      label.style = style.value
      label.isOnShield = glyphs.contains { $0.backdrop.map { isShield($0, behind: label) } == true }
      return label
    }
  }

  static func isShield(_ shape: Rect, behind label: Label) -> Bool {
    shape.center.distance(to: label.rect.center) < 0.4 * label.size && (1.2...3.5).contains(shape.height / label.size)
      && (0...3).contains((shape.width - label.rect.width) / label.size)
  }

  private static func spine(of lines: [TextLine]) -> [Point] {
    let first = lines[0]
    let lift = first.direction.normal * (0.35 * first.size)
    if lines.count > 1,
      abs((lines[1].middle - first.middle).dot(first.direction)) < first.start.distance(to: first.end) / 2
    {
      let center = lines.reduce(Point()) { $0 + $1.middle } * (1 / Double(lines.count)) + lift
      let half = (first.end - first.start) * 0.5
      return [center - half, center + half]
    }
    let glyphs = lines.flatMap(\.glyphs)
    let isStraight = glyphs.allSatisfy { $0.direction.dot(first.direction) > 0.999 }
    return isStraight ? [first.start + lift, lines[lines.count - 1].end + lift] : glyphs.map(\.center)
  }

  /// Halos made of repeated text, and layers that both draw a label, leave only the copy on top.
  private static func withoutDoubles(_ lines: [TextLine]) -> [TextLine] {
    var grid = SpatialGrid(side: 24)
    var kept: [TextLine] = []
    for line in lines.reversed() {
      let reach = min(0.5 * line.size, 0.7 * line.start.distance(to: line.end))
      let isDouble = grid.items(near: line.middle, within: reach).contains {
        kept[$0].text == line.text && kept[$0].middle.distance(to: line.middle) < reach
      }
      guard !isDouble else { continue }
      grid.insert(kept.count, at: Rect(enclosing: [line.middle]))
      kept.append(line)
    }
    return kept.reversed()
  }

  private static func areAlike(_ a: TextLine, _ b: TextLine) -> Bool {
    abs(a.size - b.size) < 0.05 * a.size && a.glyphs[0].color == b.glyphs[0].color
      && a.glyphs[0].font == b.glyphs[0].font
  }

  private static func hasWord(_ line: TextLine) -> Bool { line.glyphs.count(where: \.isLetter) >= 2 }
  private static func endsInStreetType(_ text: String) -> Bool {
    text.words.count > 1 && StreetWords.isType(text.words.last ?? "")
  }

  /// Groups lines that were drawn one after the other and stand one above the other.
  private static func stacked(_ lines: [TextLine]) -> [[TextLine]] {
    func continues(_ upper: TextLine, _ lower: TextLine) -> Bool {
      let direction = upper.direction
      let size = upper.size
      guard areAlike(upper, lower), direction.dot(lower.direction) > 0.995,
        (0.8...1.6).contains((upper.middle - lower.middle).dot(direction.normal) / size),
        [upper.middle - lower.middle, upper.start - lower.start, upper.end - lower.end].contains(where: {
          abs($0.dot(direction)) < 0.35 * size
        })
      else { return false }
      // Stacked numbers are separate houses, and two whole street names are two streets.
      if StreetWords.references.contains(upper.text.words.last?.lowercased() ?? "") { return true }
      return hasWord(upper) && hasWord(lower) && !(endsInStreetType(upper.text) && endsInStreetType(lower.text))
        && upper.text != lower.text
    }
    return lines.reduce(into: []) { groups, line in
      guard let group = groups.last, group.count < 4 else { return groups.append([line]) }
      if continues(group[group.count - 1], line) {
        groups[groups.count - 1].append(line)
      } else if continues(line, group[0]) {
        groups[groups.count - 1].insert(line, at: 0)
      } else {
        groups.append([line])
      }
    }
  }

  /// Joins a street type that stands alone ("ROAD") to the words set before it along the same line.
  private static func spread(_ groups: [[TextLine]]) -> [[TextLine]] {
    var groups = groups
    let grid = SpatialGrid(side: 100, boxes: groups.map { Rect(enclosing: [$0[0].end]) })
    func gap(_ before: TextLine, _ after: TextLine) -> Double? {
      let offset = after.start - before.end
      let along = (before.direction + after.direction).unit
      let gap = offset.dot(along) / after.size
      let isInLine =
        before.direction.dot(after.direction) > 0.94 && abs(offset.cross(along)) / after.size < 0.5 + 0.06 * gap
      return areAlike(before, after) && isInLine && gap > 0 ? gap : nil
    }
    for index in groups.indices where groups[index].count == 1 && StreetWords.isType(groups[index][0].text) {
      var reach = 40.0
      var previous = index
      for round in 0..<3 {
        let first = groups[index][0]
        let candidates = grid.items(near: first.start, within: reach * first.size).filter {
          $0 != index && groups[$0].count == 1
        }
        .compactMap { other in gap(groups[other][0], first).map { (index: other, gap: $0) } }
        guard let nearest = candidates.least(by: \.gap), nearest.gap <= reach,
          round == 0 || abs(nearest.index - previous) == 1
        else { break }
        let words = groups[nearest.index][0]
        guard words.glyphs.contains(where: \.isLetter), !endsInStreetType(words.text),
          round == 0 || !StreetWords.isType(words.text)
        else { break }
        groups[index].insert(words, at: 0)
        groups[nearest.index] = []
        (reach, previous) = (1.6 * nearest.gap, nearest.index)
      }
    }
    return groups.filter { !$0.isEmpty }
  }
}

extension String {
  /// With ligatures as their letters, and accents joined to theirs.
  fileprivate var spelledOut: String {
    guard utf8.contains(where: { $0 > 127 }) else { return self }
    return unicodeScalars.map {
      (0xFB00...0xFB06).contains($0.value) ? String($0).decomposed : $0 == "\u{AD}" ? "-" : String($0)
    }.joined().composed
  }
}
