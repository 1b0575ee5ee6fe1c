import BoltBase
import BoltJobs
import BoltPlaces

/// Sets a name along a street or a stream: in the middle of a block if it can, and again every few inches.
struct LineNames {
  let space: LabelSpace
  let typesetter: Typesetter

  /// One way to set a name. Each in `attempts` asks less of the line than the one before.
  private struct Attempt {
    /// In points: how far the line may stray from straight text.
    var tolerance = 1.2
    var isBetweenJunctions = false
    /// Each word follows the line by itself.
    var isBent = false
    /// It may be longer than the line, and in small type, on two rows or beside the line.
    var overhangs = false, isSmall = false, isOnTwoRows = false
    var offset = 0.0
  }

  private static let attempts = [Attempt(isBetweenJunctions: true), Attempt(), Attempt(tolerance: 1.8, isBent: true)]
  private static let lastResorts = [
    Attempt(tolerance: 3.5), Attempt(tolerance: 3, isSmall: true),
    Attempt(tolerance: 4, overhangs: true, isSmall: true, isOnTwoRows: true),
    Attempt(tolerance: 5, overhangs: true, isSmall: true),
    Attempt(tolerance: 6, overhangs: true, isSmall: true, offset: 7),
    Attempt(tolerance: 6, overhangs: true, isSmall: true, offset: -7),
  ]
  /// In points.
  private static let spacing = 300.0, nearestRepeat = 150.0, step = 5.0, shortestLine = 8.0
  private static let sharpestBend = Point(degrees: 40).x

  /// `owner` is the line's own in the space. `insists` if it has to be named.
  func place(
    _ name: String, _ style: TextStyle, along lines: [[Point]], owner: Int, backing: (Point) -> Int, insists: Bool
  ) -> [MapLabel] {
    let runs = lines.map { (line: $0, length: $0.length) }.filter { $0.length >= Self.shortestLine }.sorted {
      $0.length > $1.length
    }
    let spellings = [name, Self.abbreviated(name)].distinct
    var labels: [MapLabel] = []
    func place(on line: [Point], from start: Double, to end: Double, by attempts: [Attempt]) {
      let middle = (start + end) / 2
      let stops = stride(from: 0, through: (end - start) / 2, by: Self.step).flatMap {
        $0 == 0 ? [middle] : [middle - $0, middle + $0]
      }
      let free = stops.filter { stop in
        labels.isEmpty
          || { point in labels.allSatisfy { $0.texts[0].center.distance(to: point) > Self.nearestRepeat } }(
            line.point(at: stop))
      }
      for attempt in attempts {
        for spelling in spellings {
          guard let texts = set(spelling, style, on: line, at: free, by: attempt, owner: owner) else { continue }
          for text in texts { space.add(Self.room(for: text), as: .text) }
          return labels.append(
            MapLabel(texts: texts, backing: attempt.offset == 0 ? backing(texts[texts.count / 2].center) : Ink.paper)
              .declaring(spelling, as: .street, street: name))
        }
      }
    }
    for (line, length) in runs {
      let count = max(1, (length / Self.spacing).whole)
      for part in 0..<count {
        place(
          on: line, from: length * Double(part) / Double(count), to: length * Double(part + 1) / Double(count),
          by: Self.attempts)
      }
    }
    for attempt in Self.lastResorts where insists {
      for (line, length) in runs where labels.isEmpty { place(on: line, from: 0, to: length, by: [attempt]) }
    }
    return labels
  }

  /// Cedar St for Cedar Street.
  static func abbreviated(_ name: String) -> String {
    var words = name.words
    guard let type = words.indices.dropFirst().last(where: { StreetWords.isEnglishType(words[$0]) }),
      type >= words.count - 2,
      let short = StreetWords.types[words[type].lowercased()], short.count < words[type].count
    else { return name }
    words[type] =
      words[type] == words[type].uppercased() ? short.uppercased() : short.capitalizingFirst
    return words.joined(separator: " ")
  }

  private static func room(for text: PlacedText) -> OrientedBox {
    OrientedBox(center: text.center, axis: text.axis, reach: text.box.reach + Point(1.5, 0.7))
  }

  /// At the first of `stops` where it fits.
  private func set(
    _ name: String, _ given: TextStyle, on line: [Point], at stops: [Double], by attempt: Attempt, owner: Int
  ) -> [PlacedText]? {
    var style = given
    if attempt.isSmall { style.size = min(style.size, 6.5) }
    let whole = typesetter.line(name, style)
    let words = name.words
    guard !(attempt.isBent || attempt.isOnTwoRows) || words.count > 1, !attempt.isBent || whole.runsLeftToRight else {
      return nil
    }
    var block = TextBlock([whole])
    if attempt.isOnTwoRows {
      let rows = (1..<words.count).map { cut in
        [words[..<cut], words[cut...]].map { typesetter.line($0.joined(separator: " "), style) }
      }
      block = rows.map { TextBlock($0) }.least(by: \.reach.x) ?? block
    }
    let length = line.length
    for stop in stops where attempt.overhangs || (stop >= block.reach.x && stop + block.reach.x <= length) {
      let part = line.part(from: stop - block.reach.x, to: stop + block.reach.x)
      let texts =
        attempt.isBent
        ? bent(words.map { typesetter.line($0, style) }, along: part, tolerance: attempt.tolerance)
        : Self.chord(of: part, tolerance: attempt.tolerance).map {
          block.placed(at: $0.center + $0.axis.normal * attempt.offset, along: $0.axis)
        }
      let fits = texts?.map(Self.room).allSatisfy { box in
        space.isFree(box, of: .solid)
          && !(attempt.isBetweenJunctions && space.any(under: box, of: .centerline) { $0 != owner })
      }
      if fits == true { return texts }
    }
    return nil
  }

  /// Where straight text lies on a part of a line. Nil if that is too curved.
  private static func chord(of part: [Point], tolerance: Double) -> (center: Point, axis: Point)? {
    let (start, end) = (part[0], part[part.count - 1])
    let axis = (end - start).unit
    let strays = part.map { ($0 - start).dot(axis.normal) }
    guard let low = strays.min(), let high = strays.max(), high - low <= 2 * tolerance,
      start.distance(to: end) > 0.8 * part.length
    else { return nil }
    return ((start + end) * 0.5 + axis.normal * ((low + high) / 2), axis.upright)
  }

  private func bent(_ words: [TextLine], along part: [Point], tolerance: Double) -> [PlacedText]? {
    let run = part[part.count - 1] - part[0]
    let line = run.dot(run.upright) < 0 ? part.reversed() : part
    // A wide space keeps the words apart on the inside of the bend.
    let gap = 0.55 * words[0].style.size
    var along = (line.length - words.reduce(-gap) { $0 + $1.width + gap }) / 2
    var texts: [PlacedText] = []
    for word in words {
      let under = line.part(from: along, to: along + word.width)
      guard let (center, axis) = Self.chord(of: under, tolerance: tolerance),
        axis.dot(under[under.count - 1] - under[0]) > 0,
        axis.dot(texts.last?.axis ?? run.upright) > Self.sharpestBend
      else { return nil }
      // On one baseline, whichever of them have descenders.
      texts.append(PlacedText(line: word, center: center - axis.normal * (word.descent / 2 - 0.5), axis: axis))
      if texts.count > 1, texts[texts.count - 2].box.grown(by: gap / 4).overlaps(texts[texts.count - 1].box) {
        return nil
      }
      along += word.width + gap
    }
    return texts
  }
}
