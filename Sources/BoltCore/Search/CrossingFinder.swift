/// Finds where two streets meet.
struct CrossingFinder {
  let gazetteer: Gazetteer

  /// In points: a line that ends this near another meets it.
  private static let touching = 3.0
  /// In points: meetings this close are one crossing, as on the two halves of a divided road.
  private static let sameCrossing = 80.0
  /// In points: the box that marks a crossing.
  private static let side = 20.0

  func result(_ first: StreetChoice, _ second: StreetChoice) -> SearchResult {
    var found: [OnPage<Hit>] = []
    for one in first.best {
      for other in second.best where other.key != one.key { found += crossings(of: one, and: other) }
    }
    found.sort { $0.page.ownership(of: $0.item.rect.center) < $1.page.ownership(of: $1.item.rect.center) }
    guard !found.isEmpty else {
      return SearchResult(message: "\(first.bestInWords) and \(second.bestInWords) do not meet on these maps.")
    }
    var result = SearchResult(hits: found.map { $0.item })
    let meant = result.hits.map { $0.text }.distinct
    if meant.count > 1 {
      result.message = "The crossing could be \(meant.listed(or: true))."
    } else if first.quality != .doubtful, second.quality != .doubtful {
      for index in result.hits.indices { result.hits[index].certainty = .likely }
    }
    return result
  }

  private func crossings(of first: StreetName, and second: StreetName) -> [OnPage<Hit>] {
    let others = gazetteer.stretches(of: second)
    return gazetteer.stretches(of: first).flatMap { own -> [OnPage<Hit>] in
      let page = own.page
      guard let other = others.first(where: { $0.page.isSame(as: page) }) else { return [] }
      return Self.meetings(own.item.lines, other.item.lines).filter(page.shows).map { point in
        var hit = page.hit("\(first.text) & \(second.text)", at: Rect(around: point, side: Self.side), .possible)
        hit.kind = .crossing
        return OnPage(hit, on: page)
      }
    }
  }

  /// Where lines cross, or one ends at the other.
  static func meetings(_ first: [[Point]], _ second: [[Point]]) -> [Point] {
    func segments(_ lines: [[Point]]) -> [(Point, Point)] { lines.flatMap { zip($0, $0.dropFirst()) } }
    func end(of ends: [Point], touching from: Point, _ to: Point) -> Point? {
      ends.first { $0.distance(to: $0.nearest(onSegmentFrom: from, to: to)) < touching }
    }
    let others = segments(second)
    var points: [Point] = []
    for (a, b) in segments(first) {
      for (c, d) in others {
        let meeting = crossing(a, b, c, d) ?? end(of: [a, b], touching: c, d) ?? end(of: [c, d], touching: a, b)
        guard let meeting, !points.contains(where: { $0.distance(to: meeting) < sameCrossing }) else { continue }
        points.append(meeting)
      }
    }
    return points
  }
}
